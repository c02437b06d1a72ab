import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
from prometheus_client import generate_latest
from typer.main import get_command

from tests.commands import ROOT, WIRELENS, records, wirelens
from tests.desk import desk
from tests.web_server import web_server
from wirelens import __all__ as public
from wirelens.streams.cli.app import app
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings

PAGES = {path.name: path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
STORIES = [
    "Mayor Helen Marsh signed a ferry contract with Thomas Ashby on Monday.",
    "Councillors questioned Helen Marsh over the contract that Thomas Ashby won.",
    "Thomas Ashby thanked Helen Marsh as the first ferry under the contract sailed.",
]
ITEMS = [
    {"id": n, "content_text": text, "image": "ferry.jpg", "date_published": f"2031-05-0{n}"}
    for n, text in enumerate(STORIES, 1)
]
FEED = json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": ITEMS}).encode()


def lines_of(page, opening):
    blocks = re.findall(r"```sh\n(.*?)```", PAGES[page], re.DOTALL)
    found = [line for block in blocks for line in block.splitlines() if line.startswith(opening)]
    return [line.removeprefix(".venv/bin/") for line in found]


def shell(lines, folder):
    assert lines
    env = os.environ | {"PATH": f"{WIRELENS.parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-ec", "\n".join(lines)], cwd=folder, env=env, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def test_the_readme_and_the_export_run_as_written(tmp_path):
    lines = lines_of("README.md", ("echo", "wirelens")) + lines_of("intake.md", "wirelens export")
    assert "1 ninjs items" in shell(lines, tmp_path)
    assert "Helen Marsh" in records(tmp_path / "out/captions.jsonl")[0]["caption"]


def test_the_network_commands_run_as_written(demo_out, tmp_path):
    shutil.copytree(demo_out / "state", tmp_path / "state")
    assert "Related stories" in shell(lines_of("relations.md", "wirelens"), tmp_path)
    assert (tmp_path / "network.png").exists()


def test_the_first_request_to_the_desk_runs_as_written(tmp_path):
    with desk(tmp_path) as client:
        (line,) = lines_of("desk.md", "curl")
        shell([line.replace("8470", str(client.base_url.port)) + " --noproxy 127.0.0.1"], tmp_path)
        assert "Helen Marsh" in client.caption("1")["caption"]


def test_the_python_tutorial_runs_as_written(tmp_path, monkeypatch, capsys):
    code = "".join(re.findall(r"```python\n(.*?)```", PAGES["python.md"], re.DOTALL))
    monkeypatch.chdir(tmp_path)
    with web_server({"/feed.json": (200, {}, FEED)}) as server:
        exec(code.replace("https://news.example", server.url), names := {})
    assert list(names["captions"].columns) == ["story_id", "caption", "confidence"]
    assert all("Helen Marsh" in caption for caption in names["captions"].caption)
    assert len(names["captions"]) == 3
    assert names["relations"][["source", "target"]].values.tolist() == [
        ["Helen Marsh", "Thomas Ashby"]
    ]
    assert "Thomas Ashby" in capsys.readouterr().out


def test_every_command_in_the_manual_parses():
    commands = get_command(app).commands
    lines = [line for page in PAGES for line in lines_of(page, ("wirelens", ".venv/bin/wirelens"))]
    assert len(lines) > 10
    for _, name, *arguments in (shlex.split(line, comments=True) for line in lines):
        commands[name].make_context(name, arguments)
    targets = {t for text in PAGES.values() for t in re.findall(r"(?m)(?:^|`)make (\w+)", text)}
    assert targets <= set(re.findall(r"(?m)^(\w+):", (ROOT / "Makefile").read_text()))


def test_every_command_setting_and_metric_is_in_the_manual():
    commands, settings = (
        re.findall(r"`(.*?)`", " ".join(re.findall(r"(?m)^\| (.*?[^\\])\|", part)))
        for part in PAGES["settings.md"].split("## Settings")
    )
    assert set(settings) == set(Settings.model_fields)
    assert {usage.split()[0] for usage in commands} == set(get_command(app).commands)
    assert {f"`{name}`" for name in public} <= set(re.findall(r"`\w+`", PAGES["python.md"]))
    exposed = generate_latest(Metrics().registry).decode()
    for name in re.findall(r"# HELP wirelens_(\w+)", exposed):
        assert name.endswith("_created") or f"`{name}`" in PAGES["monitoring.md"]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    for file, anchor in re.findall(r"\]\((?!https:)([^)#:]+)#?([^)]*)\)", PAGES[page]):
        assert (folder / file).exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (folder / file).read_text().lower())
            assert anchor in [re.sub(r"[^\w ]", "", h).replace(" ", "-") for h in headings]


def test_help_loads_no_model_or_numeric_library():
    imported = wirelens("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "typer" in imported
    assert not re.search(r"\b(numpy|spacy|sklearn|onnxruntime|faust)\b", imported)
