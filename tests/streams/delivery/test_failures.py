"""Whatever a receiver answers, nothing is lost and nothing is stuck."""

import logging
import lzma
import sqlite3
import time
from contextlib import closing
from email.utils import formatdate
from pathlib import Path

import pytest
from apprise.plugins.slack import NotifySlack

from tests.commands import wait_for
from tests.servers import free_port
from tests.streams.delivery.receivers import (
    ARCHIVED,
    BROKEN,
    INVALID,
    OK,
    SECRET,
    SLACK_URL,
    Mailbox,
    dispatching,
    ended,
    limited,
    report,
    surge,
)
from wirelens.streams.delivery import outbox, status
from wirelens.streams.delivery.letters import TEST
from wirelens.streams.delivery.sinks.failure import of_http
from wirelens.streams.delivery.sinks.service import Service


def state_of(dispatcher):
    (only,) = status.deliveries(dispatcher.outbox).receivers
    return only


def deliver(dispatcher, *alerts):
    dispatcher.take(alerts)
    return dispatcher.drain()


def test_slack_gets_everything_through_a_429_a_400_an_outage_and_a_restart(
    slack, tmp_path, monkeypatch, caplog
):
    caplog.set_level(logging.DEBUG)
    alerts = [report(f"News {number}") for number in range(5)]
    slack.script += [limited(1), OK, INVALID]
    with dispatching(tmp_path, SLACK_URL) as first:
        assert deliver(first, *alerts[:3]) == 0
        assert slack.times[1] - slack.times[0] >= 1
        assert slack.titles() == ["News 0", "News 2"]
        monkeypatch.setattr(NotifySlack, "webhook_url", f"http://127.0.0.1:{free_port()}")
        assert deliver(first, *alerts[3:]) == 2
        assert state_of(first).cause == "the connection failed: Connection refused"
    monkeypatch.setattr(NotifySlack, "webhook_url", f"{slack.url}/services")
    with dispatching(tmp_path, SLACK_URL) as second:
        assert deliver(second, *alerts) == 0  # as after a crash, they all come again
        (refused,) = state_of(second).refusals
        assert (refused.title, refused.cause) == ("News 1", "it answered 400 invalid_payload")
        assert second.sample("wirelens_receiver_set_aside", {"receiver": "slack"}) == 1
        assert second.sample("wirelens_receiver_healthy", {"receiver": "slack"}) == 0
        assert status.send_again(second.outbox, "slack") == 1
        assert deliver(second) == 0
        assert second.sample("wirelens_receiver_healthy", {"receiver": "slack"}) == 1
    assert slack.titles() == [f"News {number}" for number in (0, 2, 3, 4, 1)]
    assert "400 invalid_payload; it is set aside" in caplog.text
    assert SECRET not in caplog.text
    assert not any(SECRET.encode() in file.read_bytes() for file in tmp_path.iterdir())


def test_a_pause_holds_across_a_restart_but_not_for_a_new_url(hook, tmp_path):
    hook.script.append(limited(formatdate(time.time() + 3600, usegmt=True)))
    with dispatching(tmp_path, hook.address) as first:
        assert deliver(first, report("Held up")) == 1
    with dispatching(tmp_path, hook.address) as second:
        assert second._senders[0].step() > 0
        assert 3400 < state_of(second).not_before.timestamp() - time.time() <= 3600
    assert len(hook.times) == 1
    with dispatching(tmp_path, f"{hook.address}?+X-Key=new") as third:
        assert deliver(third) == 0
    assert hook.titles() == ["Held up"]


def test_a_run_with_no_state_outlasts_a_short_fault(hook):
    hook.script.append(BROKEN)
    with dispatching(None, hook.address) as dispatcher:
        assert deliver(dispatcher, report("Only chance")) == 0
    assert hook.titles() == ["Only chance"]


def test_a_long_failure_does_not_look_healthy(hook, tmp_path, monkeypatch):
    hook.script += [BROKEN] * 99
    with dispatching(tmp_path, hook.address) as dispatcher:
        deliver(dispatcher, report("Stuck"))
        assert state_of(dispatcher).state == "retrying"
        monkeypatch.setattr(status, "LONG_SECONDS", 0)
        assert dispatcher.sample("wirelens_receiver_healthy", {"receiver": "json"}) == 0
        assert "500 rollup_error" in dispatcher.remarks()[0]


@pytest.mark.parametrize(
    ("reply", "cause", "is_permanent"),
    [
        (ARCHIVED, "410 channel_is_archived", True),
        ((404, {}, f"No such hook: /{SECRET}".encode()), "404", True),
        ((401, {}, b"quiet_word"), "401", True),
        ((302, {"Location": "/login"}, b""), "302, a redirect", True),
        ((200, {}, b'{"ok": false, "error": "not_in_channel"}'), "200 not_in_channel", True),
        ((200, {}, b'{"ok": false, "error": "ratelimited"}'), "200 ratelimited", False),
        ((403, {"Retry-After": "5"}, b""), "403", False),
        ((408, {}, b"[]"), "408", False),
        ((503, {"Retry-After": "soon"}, b"\xff"), "503", False),
    ],
)
def test_what_an_answer_means(reply, cause, is_permanent):
    failure = of_http(*reply, f"json://host/{SECRET}?key=quiet_word")
    assert (failure.cause, failure.is_permanent) == (f"it answered {cause}", is_permanent)


def test_a_redirect_is_no_success_and_a_plugin_does_not_retry_by_itself(hook, monkeypatch):
    hook.pages["/login"] = OK
    hook.script.append((302, {"Location": "/login"}, b""))
    assert Service(hook.address).send(TEST).is_permanent
    discord = Service("discord://1234/abcd?retry=3")
    monkeypatch.setattr(discord._plugin, "notify_url", hook.url)
    hook.pages["/1234/abcd"], hook.requests[:] = limited(40), []
    assert (discord.send(TEST).wait_seconds, len(hook.requests)) == (40, 1)


def test_mail_arrives_after_an_outage_a_4xx_and_a_5xx_and_nobody_gets_it_twice(tmp_path):
    box = Mailbox()
    url = box.url("ann@wire.example,bob@wire.example")
    with dispatching(tmp_path, url) as dispatcher:
        assert deliver(dispatcher, report("First")) == 1
    box.refusals["bob@wire.example"] = ["451 4.7.1 Greylisted"]
    with box.open(), dispatching(tmp_path, url) as dispatcher:
        wait_for(lambda: state_of(dispatcher).last_sent)
        box.refusals["ann@wire.example"] = ["550 5.1.1 <ann@wire.example> is unknown"]
        deliver(dispatcher, report("Second"))
        assert state_of(dispatcher).refusals[0].cause == "it answered 550 5.1.1 … is unknown"
        status.send_again(dispatcher.outbox, "mailto")
        deliver(dispatcher)
    got = sorted(f"{mail['Subject']} {mail['To'][:3]}" for mail in box.mails)
    assert got == ["First ann", "First bob", "Second ann", "Second bob"]


def test_a_webhooks_refusal_blocks_nothing_and_its_alert_still_ends_in_order(
    hook, tmp_path, caplog
):
    caplog.set_level(logging.DEBUG)
    alert, other = surge("Refused"), surge("Next")
    hook.pages[f"/{SECRET}"] = hook.pages["/hook"]
    hook.script.append(INVALID)
    with dispatching(tmp_path, webhook=f"{hook.url}/{SECRET}") as dispatcher:
        assert deliver(dispatcher, alert, report("Not for it"), other, ended(alert)) == 0
        assert state_of(dispatcher).refusals[0].title == "Retracted: Refused"
        status.send_again(dispatcher.outbox, "webhook")
        deliver(dispatcher)
        assert dispatcher.outbox.rows("SELECT json FROM outbox WHERE json NOT NULL") == []
    expected = [other, ended(alert), alert, ended(alert)]
    assert hook.taken == [one.model_dump(mode="json") for one in expected]
    assert SECRET not in caplog.text


def test_what_is_set_aside_is_bounded_and_can_be_given_up(hook, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(outbox, "MAX_SET_ASIDE", 2)
    hook.script += [INVALID] * 3
    with dispatching(tmp_path, hook.address) as dispatcher:
        deliver(dispatcher, *(report(f"News {number}") for number in range(3)))
        newest, _ = state_of(dispatcher).refusals
        assert "dropped, to make room" in caplog.text
        assert status.discard(dispatcher.outbox, "json", newest.number) == 1
        assert [one.title for one in state_of(dispatcher).refusals] == ["News 1"]


def test_what_waits_follows_a_receiver_that_is_moved_mended_or_renamed(hook, tmp_path):
    wrong, grave = f"{hook.address}-wrong", {"severity": "high"}
    with dispatching(tmp_path, wrong, {"url": f"{wrong}-too"} | grave) as dispatcher:
        deliver(dispatcher, report("Refused twice"))

    def set_aside(*notify):
        with dispatching(tmp_path, *notify) as dispatcher:
            found = status.deliveries(dispatcher.outbox).receivers
            return [(one.name[:4], one.state, one.set_aside) for one in found]

    assert set_aside({"url": f"{wrong}-too"} | grave, hook.address) == [("json", "refused", 1)] * 2
    named = {"url": hook.address, "name": "desk", "watch": True}
    assert set_aside(named) == [("desk", "refused", 1), ("json", "removed", 1)]
    other = {"url": f"{wrong}-else", "name": "else", "watch": True}
    assert set_aside(other)[:2] == [("desk", "removed", 1), ("else", "ok", 0)]


def test_an_outbox_of_format_1_is_read_unchanged_and_then_migrated_and_delivered(hook, tmp_path):
    path, old = tmp_path / "outbox.sqlite", Path(__file__).parents[1] / "formats/1/outbox.sqlite.xz"
    path.write_bytes(lzma.decompress(old.read_bytes()))
    done = surge("Delivered before the upgrade")
    with closing(sqlite3.connect(path)) as db, db:
        ((owed,),) = db.execute("SELECT id FROM outbox WHERE receiver = 'webhook'")
        db.execute("INSERT INTO outbox VALUES (NULL, 'webhook', ?, NULL)", [done.id])
    with status.copy_of(path) as copy, closing(sqlite3.connect(path)) as db:
        assert [one.owed for one in status.deliveries(copy).receivers] == [1]
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    with dispatching(tmp_path, webhook=f"{hook.url}/hook") as dispatcher:
        assert deliver(dispatcher, done) == 0
        assert dispatcher.outbox.rows("PRAGMA user_version") == [(2,)]
    assert [record["id"] for record in hook.taken] == [owed]
