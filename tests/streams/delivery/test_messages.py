"""Who gets which message, and when."""

import threading
from datetime import UTC, datetime, timedelta

import pytest

from tests.commands import wait_for
from tests.streams.delivery.receivers import (
    BROKEN,
    INVALID,
    OK,
    SECRET,
    dispatching,
    ended,
    report,
    surge,
)
from wirelens.streams.delivery import status
from wirelens.streams.delivery.choosing import repeats, wants
from wirelens.streams.delivery.roster import roster
from wirelens.streams.errors import UsageError
from wirelens.streams.settings import keyword_settings
from wirelens.streams.settings.receiver import Receiver

BID = report("Arle Steel makes bid for Dunmore", story="bid", act="acquire planned", thread_id="t")
ALERTS = {
    "high": report("Arle to merge", act="merge"),
    "medium": surge("Tariffs rise", ["Norland", "Sudria"], severity="medium", desk="World"),
    "watched": report("Marsh quits", ["Helen Marsh"], kind="watch", severity="low", act="resign"),
}


def titles_after(hook, *steps, folder=None):
    with dispatching(folder, hook.address) as dispatcher:
        for step in steps:
            dispatcher.take(step if isinstance(step, list) else [step])
            assert dispatcher.drain() == 0
    return hook.titles()


@pytest.mark.parametrize(
    ("entry", "wanted"),
    [
        ({}, "high watched"),
        ({"desk": "world"}, ""),
        ({"Desk": ["world", "sport"], "severity": "low"}, "medium"),
        ({"severity": "Medium"}, "high medium"),
        ({"severity": ["medium", "LOW"]}, "medium watched"),
        ({"watch": True}, "watched"),
        ({"watch": "no"}, "high medium"),
        ({"watch": ["marsh", "tariff"]}, "medium watched"),
        ({"action": "Acquire, resign"}, "high watched"),
        ({"action": ["resign"], "severity": "high"}, ""),
        ({"brief": "7am"}, ""),
    ],
)
def test_a_filter(entry, wanted):
    receiver = Receiver.model_validate({"url": "json://host"} | entry)
    assert [name for name, alert in ALERTS.items() if wants(receiver, alert)] == wanted.split()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"url": f"slak://T/B/{SECRET}"}, "notify.1.url: Apprise cannot use it"),
        ({"url": f"slack://{SECRET}"}, "notify.1.url: Apprise cannot use it"),
        ({"url": f"https://wire.example/{SECRET}"}, "write json://"),
        ({"url": "json://host/first"}, "repeats an earlier entry"),
        ({"severty": "high"}, "unknown key severty"),
        ({f"json://host/{SECRET}": 1}, "unknown key. The keys are"),
        ({"severity": "urgent"}, "'low', 'medium' or 'high'"),
        ({"name": f"json://{SECRET}"}, "notify.1.name"),
        ({"name": "Webhook"}, "is taken"),
        ({"digest": 60}, "give a length"),
        ({"brief": "25:00"}, "give a time of day"),
        ({"brief": "07:00", "timezone": "Mars"}, "name of a time zone"),
        ({"brief": "07:00", "digest": "1h"}, "an entry of their own"),
    ],
)
def test_a_bad_entry_is_named_and_its_url_is_not(entry, cause):
    notify = ["json://host/first", {"url": f"json://host/{SECRET}"} | entry]
    with pytest.raises(UsageError, match=cause) as raised:
        roster(keyword_settings({"notify": notify}))
    assert SECRET.lower() not in str(raised.value).lower()


def test_a_python_caller_gets_no_receiver_from_the_environment(monkeypatch):
    monkeypatch.setenv("WIRELENS_NOTIFY", '[{"url": "json://host"}]')
    assert keyword_settings({}).notify == []


@pytest.mark.parametrize(
    ("alert", "is_repeat"),
    [
        (surge("Other words", ["Arle Steel Corp", "Norland"], story="bid"), True),
        (surge("Dunmore is sought", ["Dunmore", "Arle Steel"], act="acquire planned"), True),
        (surge("Arle makes a new bid"), True),
        (surge("Shares jump", also=["bid"]), True),
        (surge("Arle's bid", ["Arle Steel", "DF"], act="acquire planned", thread_id="t"), True),
        (surge("Arle completes its bid", act="acquire done", also=["bid"]), False),
        (surge("Dunmore rejects bid", act="reject", thread_id="t"), False),
        (surge("Bonds are sold", also=["bid"], thread_id="other"), False),
        (surge("Strike halts a joint plant"), False),
        (surge("Arle makes bid", ["Arle Steel", "Elsing Motors"], act="acquire planned"), False),
        (report("Arle raises its bid", kind="new_stage", act="acquire planned"), False),
    ],
)
def test_what_repeats_a_bid(alert, is_repeat):
    assert repeats(alert, BID) == is_repeat


def test_both_streams_give_one_message_and_one_retraction_in_any_order(hook):
    twin = surge("Arle, Dunmore: deal", story="bid", quote=BID.evidence[0].sentence)
    expected = [BID.headline, f"RETRACTED: {BID.headline}"]
    for steps in (
        [[twin, BID], ended(twin, "resolved"), [ended(twin), ended(BID)]],
        [BID, twin, ended(twin), ended(BID)],
        [BID, ended(BID), twin, ended(twin)],
    ):
        hook.taken.clear()
        assert titles_after(hook, *steps) == expected
    assert BID.evidence[0].sentence not in hook.taken[1]["message"]


def test_a_raised_bid_is_a_new_message_whichever_stream_told_the_first(hook):
    twin = surge("Arle bids", story="bid", act="acquire planned")
    raised = report("Arle raises its bid", kind="watch", act="acquire planned")
    assert titles_after(hook, BID, twin, raised) == [BID.headline, raised.headline]
    assert titles_after(hook, twin, BID, raised)[2:] == [twin.headline, raised.headline]


def test_a_story_that_is_withheld_and_released_is_told_again(hook):
    again = BID.model_copy(update={"alert_id": "again"}).stamped(1)
    assert titles_after(hook, BID, ended(BID), again)[2:] == [BID.headline]


def test_the_kill_of_a_repeat_is_told_as_that_and_the_first_can_still_be_retracted(hook):
    later = surge("Arle makes a bid", also=["bid"])
    titles = titles_after(hook, BID, later, ended(later), ended(BID))
    assert titles[1:] == [f"Retracted in part: {BID.headline}", f"RETRACTED: {BID.headline}"]


def test_a_repeat_from_another_story_is_sent_when_the_first_is_killed(hook):
    later = surge("Arle makes a bid")
    assert titles_after(hook, BID, later, ended(BID))[2:] == [later.headline]


def test_no_retraction_follows_what_was_not_sent(hook, tmp_path):
    unwanted, refused, waiting = report("Low", severity="low"), report("Refused"), report("Waits")
    hook.script += [INVALID, BROKEN]
    with dispatching(tmp_path, hook.address) as dispatcher:
        dispatcher.take([unwanted, refused, waiting])
        assert dispatcher.drain() == 1
        dispatcher._senders[0].close()
        dispatcher.take(map(ended, [unwanted, refused, waiting]))
        assert status.deliveries(dispatcher.outbox).receivers[0].summary() == "nothing is waiting"


@pytest.mark.parametrize(("reply", "count"), [(OK, 2), (INVALID, 0)])
def test_a_kill_while_its_message_is_on_the_way(hook, reply, count):
    asked, killed = threading.Event(), threading.Event()
    hook.script.append(lambda: (asked.set(), killed.wait(60)) and reply)
    with dispatching(None, hook.address) as dispatcher:
        dispatcher.take([BID])
        assert asked.wait(60)
        dispatcher.take([ended(BID)])
        killed.set()
        assert dispatcher.drain() == 0
    assert hook.titles() == [BID.headline, f"RETRACTED: {BID.headline}"][:count]


def test_a_digest_waits_across_a_restart_and_loses_a_retracted_line(hook, tmp_path):
    entry = {"url": hook.address, "digest": "7 days"}
    kept, killed, last = report("Kept"), report("Killed"), report("Last")
    with dispatching(tmp_path, entry) as dispatcher:
        dispatcher.take([kept, killed])
        assert dispatcher.drain() == 0
        assert dispatcher.sample("wirelens_lag_records", {"stage": "delivery"}) == 0
    with dispatching(tmp_path, entry) as dispatcher:
        dispatcher.take([ended(killed), last])
        assert (hook.taken, dispatcher.remarks()) == ([], ["json: 2 in the next digest."])
        with dispatcher.outbox.transaction() as db:
            db.execute("UPDATE outbox SET due = due - 7 * 86400")
        wait_for(lambda: hook.taken)
        dispatcher.take([ended(last)])
        dispatcher.drain()
    assert hook.titles() == ["Digest: 2 alerts", "RETRACTED: Last"]
    headings = [block.partition("\n")[0] for block in hook.taken[0]["message"].split("\n\n")]
    assert headings == ["Kept", "Last"]


def test_a_long_digest_is_several_messages_and_a_run_with_no_state_sends_it(hook):
    hook.pages["/hooks/key"] = hook.pages["/hook"]
    entry = {"url": f"{hook.url.replace('http', 'mmost')}/key", "digest": "7d"}
    with dispatching(None, entry) as dispatcher:
        dispatcher.take([report(f"News {n}.", quote="word " * 100) for n in range(20)])
        dispatcher.drain()
    texts = [one["text"] for one in hook.taken]
    assert len(texts) > 2
    assert max(map(len, texts)) <= 4000
    assert ["".join(texts).count(f"News {n}.") for n in range(20)] == [1] * 20


def test_an_archive_is_held_back_until_it_is_asked_for(hook, tmp_path, caplog):
    now = datetime.now(UTC)
    old, killed = (report(name, time=now - timedelta(days=3)) for name in ("Old", "Killed"))
    fresh = [report(f"{days} days", time=now + timedelta(days=days)) for days in (-1, 900)]
    assert (
        titles_after(hook, [old, killed, *fresh], ended(killed), folder=tmp_path)[1] == "900 days"
    )
    assert "2 alerts or briefings were held back" in caplog.text
    for _ in range(2):
        with dispatching(tmp_path, hook.address, notify_archive=True) as dispatcher:
            dispatcher.drain()
    assert hook.titles()[2:] == ["Old"]
