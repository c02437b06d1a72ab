"""The package as it is installed elsewhere. Its dependencies are borrowed from this environment."""

import json
import os
import subprocess
import sys
import sysconfig

import pytest

from tests.commands import ROOT, records, write_lines
from tests.stories import BRIDGE

EXAMPLE = """
import json
from wirelens import Pipeline, read

with Pipeline(state="state") as wire:
    for story in read("wire.jsonl"):
        for record in wire.process(story):
            print(json.dumps([record.stream, record.model_dump(mode="json")]))
"""


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    call("git", "init", folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    git += [f"--git-dir={folder}/.git", f"--work-tree={ROOT}"]
    call(*git, "add", "api", "models", "streams", "pyproject.toml", "README.md", cwd=ROOT)
    call(*git, "commit", "-m", "Copy", cwd=ROOT)
    call("git", "checkout", ".", cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_outside_the_checkout(repository, tmp_path, source):
    pip, venv = [sys.executable, "-m", "pip"], tmp_path / "venv"
    target = f"git+{repository.as_uri()}"
    if source == "wheel":
        call(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        (target,) = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    call(*pip, "--python", venv, "install", "--no-deps", "--no-compile", target)
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert not (packages / "models").exists()

    options = {"cwd": tmp_path, "env": os.environ | {"COLUMNS": "200"}}
    if source == "wheel":
        shown = call(venv / "bin/wirelens", "demo", **options)
        assert all(text in shown for text in ("fictional", "Captions", "network", "Alerts"))
    write_lines(tmp_path / "wire.jsonl", [BRIDGE | {"credit": "Wire"}])
    call(venv / "bin/wirelens", "run", "wire.jsonl", "--out", "out", **options)
    assert "Helen Marsh" in records(tmp_path / "out/captions.jsonl")[0]["caption"]
    printed = call(venv / "bin/python", "-c", EXAMPLE, **options).splitlines()
    assert [json.loads(line) for line in printed] == [
        [stream, *records(tmp_path / f"out/{stream}.jsonl")]
        for stream in ("annotations", "captions", "threads")
    ]
    assert (packages / "wirelens/py.typed").exists()
