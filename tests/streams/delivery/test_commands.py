"""`run`, `deliveries` and `doctor`, as an operator uses them."""

import json
from datetime import UTC, datetime

from tests.commands import wirelens, write_lines
from tests.streams.delivery.receivers import ARCHIVED, SECRET, SLACK_URL
from wirelens.streams.cli import doctor
from wirelens.streams.settings import Settings

FLASHES = [
    {"headline": "Arle Steel Corp files for bankruptcy", "published": "2001-05-01T09:00Z"},
    {"headline": "Elsing Motors Inc sues Fenwick Paper Corp", "url": "https://wire.example/2"},
]


def test_a_refusal_from_run_to_doctor_to_a_mended_url(hook, mailbox, tmp_path, monkeypatch, capsys):
    stories = [{"urgency": 1, "published": datetime.now(UTC).isoformat()} | one for one in FLASHES]
    notify = [{"url": f"{hook.address}/{SECRET}"}, {"url": mailbox.url()}]
    env = {"WIRELENS_NOTIFY": json.dumps(notify), "WIRELENS_STATE": str(tmp_path)}
    wire = write_lines(tmp_path / "wire.jsonl", stories)
    told = wirelens("run", wire, "--out", tmp_path / "out", env=env).stderr
    assert "1 alert or briefing was held back" in told
    assert "json: 1 set aside: it answered 404" in told
    (mail,) = mailbox.mails
    assert mail["Subject"] == FLASHES[1]["headline"]
    assert "https://wire.example/2" in mail.get_content()

    monkeypatch.setattr(doctor, "_models", lambda _: iter(()))
    assert doctor.examine(Settings(state=tmp_path, notify=notify)) == 1
    advice = capsys.readouterr().out
    assert "FIX  outbox: json: 1 set aside" in advice

    env["WIRELENS_NOTIFY"] = json.dumps([notify[1], {"url": hook.address}])
    listed = wirelens("deliveries", "--resend", "JSON", env=env).stdout
    assert "1 queued again" in listed
    assert hook.titles() == [FLASHES[1]["headline"]]
    assert SECRET not in told + advice + listed
    assert doctor.examine(Settings(state=tmp_path, notify=notify)) == 0


def test_doctor_sends_a_test_only_when_asked(slack, mailbox, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(doctor, "_models", lambda _: iter(()))
    settings = Settings(state=tmp_path, notify=[SLACK_URL, mailbox.url()])
    assert (doctor.examine(settings), slack.requests, mailbox.mails) == (0, [], [])
    assert doctor.examine(settings, send_test=True) == 0
    assert slack.titles() == [mailbox.mails[0]["Subject"]] == ["A test from wirelens"]
    slack.script.append(ARCHIVED)
    assert doctor.examine(settings, send_test=True) == 1
    assert "did not take the test message: it answered 410" in capsys.readouterr().out
