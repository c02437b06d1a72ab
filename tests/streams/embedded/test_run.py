import json
import signal
import subprocess
import time

from tests.commands import WIRELENS, contents, records, running, wait_for, wirelens, write_lines
from tests.stories import BRIDGE, arrive
from wirelens.streams.embedded.runner import Runner
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings


def test_the_demo_wire_gives_each_photo_a_caption_and_each_storyline_an_alert(demo_wire, demo_out):
    with_photo = [s["id"] for s in records(demo_wire) if "image" in s and s.get("body")]
    captions = records(demo_out / "captions.jsonl")
    assert [caption["story_id"] for caption in captions if caption["caption"]] == with_photo
    fired = [a["entities"] for a in records(demo_out / "alerts.jsonl") if a["status"] == "firing"]
    leads = ["Ruth Kendrick", "Belmarck Holdings", "Gerald Whitlock", "Clara Jennings"]
    assert all(lead in entities for lead, entities in zip(leads, fired, strict=True))


def test_a_run_broken_by_a_signal_and_a_crash_leaves_identical_files(demo_wire, demo_out, tmp_path):
    out = tmp_path / "out"
    command = ["run", demo_wire, "--out", out, "--state", tmp_path / "state"]
    for captions, number in ((10, signal.SIGTERM), (35, signal.SIGKILL)):
        env = {"WIRELENS_CHECKPOINT_SECONDS": "1"}
        with running(WIRELENS, *command, log=tmp_path / "log", env=env) as process:
            wait_for(lambda n=captions: contents(out).get("captions.jsonl", b"").count(b"\n") > n)
            process.send_signal(number)
            assert process.wait() in (143, -9)
    with (out / "captions.jsonl").open("a") as file:
        file.write('{"torn": ')
    wirelens(*command)
    assert contents(out) == contents(demo_out)


def test_bad_input_is_reported_once_and_the_run_goes_on(tmp_path):
    stories = [
        {"headline": 5},
        BRIDGE | {"id": "secret", "credit": "Wire", "embargoed_until": "2290-01-01"},
        BRIDGE | {"image": "absent.jpg"},
    ]
    wire, out = write_lines(tmp_path / "wire.jsonl", stories), tmp_path / "out"
    command = ["run", wire, "--out", out, "--state", tmp_path / "state"]
    done = wirelens(*command)
    assert f"{wire}:1: rejected: headline" in done.stderr
    assert f"{wire}:3: warning: photo 0 (absent.jpg)" in done.stderr
    assert "1 rejected" in done.stdout
    assert "1 stories are held under embargo" in done.stdout
    before = contents(out)
    assert len(before) == 8
    assert b"secret" not in b"".join(before.values())

    with wire.open("a") as file:
        file.write(json.dumps(BRIDGE | {"id": "next", "credit": "Wire"}))
    wirelens(*command)
    assert contents(out)["rejected.jsonl"] == before["rejected.jsonl"]
    assert [c["story_id"] for c in records(out / "captions.jsonl")] == ["bridge", "next"]


def test_standard_input_is_captioned_as_it_comes_and_ctrl_c_ends_the_wait(tmp_path):
    command = [WIRELENS, "run", "-", "--out", tmp_path]
    with running(*command, log=tmp_path / "log", stdin=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(BRIDGE | {"credit": "Wire"}).encode() + b"\n")
        process.stdin.flush()
        assert b"Helen Marsh" in wait_for(lambda: contents(tmp_path).get("captions.jsonl"))
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_a_mistake_in_the_command_leaves_earlier_outputs_alone(tmp_path):
    captions = write_lines(tmp_path / "captions.jsonl", [BRIDGE])
    assert "does not exist" in wirelens("run", "absent", "--out", tmp_path, status=2).stderr
    assert "input and an output" in wirelens("run", captions, "--out", tmp_path, status=2).stderr
    assert records(captions) == [BRIDGE]


def test_a_failed_download_is_an_error_not_a_weaker_model(demo_wire, tmp_path):
    env = {"WIRELENS_MODELS_DIR": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    done = wirelens("run", demo_wire, "--out", tmp_path / "out", status=1, env=env)
    assert "could not download resnet18" in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_watchlist_and_an_alias_file_from_the_settings(tmp_path):
    (tmp_path / "names.toml").write_text('"Alden City" = ["Port Alden"]')
    (tmp_path / "wirelens.toml").write_text(
        'aliases = "names.toml"\n[[watch]]\nentity = "Helen Marsh"'
    )
    wirelens("run", write_lines(tmp_path / "w.jsonl", [BRIDGE]), "--out", "out", cwd=tmp_path)
    (alert,) = records(tmp_path / "out/alerts.jsonl")
    assert (alert["kind"], alert["entities"]) == ("watch", ["Alden City", "Helen Marsh"])


def test_a_quiet_feed_resolves_its_alert(analyzer, tmp_path, monkeypatch):
    settings = Settings(watch=[{"entity": "Helen Marsh"}])
    with Runner(tmp_path, settings, analyzer, Metrics()) as runner:
        runner.process(arrive(BRIDGE))
        runner.idle()
        later = time.monotonic() + 5 * 86_400
        monkeypatch.setattr(time, "monotonic", lambda: later)
        runner.idle()
    alerts = [(a["status"], a["time"][:10]) for a in records(tmp_path / "alerts.jsonl")]
    assert alerts == [("firing", "2031-05-01"), ("resolved", "2031-05-06")]
