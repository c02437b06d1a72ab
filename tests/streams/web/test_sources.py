"""What the server keeps of its sources and tells of them, on a clock that the test moves."""

import re
import threading
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from fastapi import FastAPI, HTTPException
from fastapi.testclient import TestClient
from kafka import OffsetAndMetadata, TopicPartition
from prometheus_client import CollectorRegistry

from tests.commands import wait_for
from tests.stories import arrive
from tests.streams.broker.newsroom import Newsroom
from wirelens.streams.intake.known_items import KnownItems
from wirelens.streams.intake.live.feeds import Feed
from wirelens.streams.intake.live.source import Check
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings
from wirelens.streams.web import refusals
from wirelens.streams.web.changes import ChangeFeed
from wirelens.streams.web.pulse import PulseTaker, Trouble
from wirelens.streams.web.source_log import SourceLog
from wirelens.streams.web.source_metrics import SourceGauges
from wirelens.streams.web.store.sqlite import Query, Row, Store

NAME, HOUR = "https://wire.example/***/rss", 3600
URL = "https://ann:s3same@wire.example/9f86d081884c7d65/rss?topic="


@pytest.fixture
def clock():
    return SimpleNamespace(now=datetime(2031, 5, 1, tzinfo=UTC).timestamp())


@pytest.fixture
def start(tmp_path, clock):
    """Each call is a start of the server after a crash."""

    def start(*topics):
        feeds = [Feed(URL + topic, Settings(), KnownItems(None)) for topic in topics]
        return SourceLog(tmp_path / "log.sqlite", feeds, lambda: clock.now)

    return start


def gauge(log, name, source=NAME):
    (registry := CollectorRegistry()).register(SourceGauges(log))
    return registry.get_sample_value(f"wirelens_source_{name}", {"source": source, "kind": "feed"})


def be_busy(history, clock):
    for _ in range(48):
        clock.now += HOUR / 6
        history.gave([arrive({"headline": "Ferry sails"})])
        history.checked(Check())


def test_a_sources_past_survives_a_restart_and_a_fault_keeps_its_beginning(start, clock):
    (feed, _), began = start("world").histories, clock.now
    feed.gave([arrive({"id": "1", "headline": "Ferry sails"})])
    feed.checked(Check())
    for fault in ("the answer is empty", "the server answered 500"):
        clock.now += HOUR
        feed.checked(Check(fault))
    log = start("sport", "world")
    new, old, _ = log.histories
    assert (new.name, new.condition(), old.name) == (NAME, "waiting", f"{NAME} (2)")
    assert (old.fault(), old.past.fault.time.hour) == ("the server answered 500", 1)
    for name, value in [("up", 0), ("last_success_timestamp_seconds", began)]:
        assert gauge(log, name, old.name) == value
    assert old.past.story.story_id == "1"
    old.checked(Check())
    assert start("world").histories[0].fault() is None


def test_a_quiet_source_says_so_in_the_metrics_until_its_next_story(start, clock):
    be_busy(start("world").histories[0], clock)
    clock.now += 2 * HOUR
    feed, _ = (log := start("world")).histories
    assert feed.condition() == "waiting"  # the server was off, and has not asked yet
    feed.checked(Check())
    assert (feed.condition(), gauge(log, "quiet"), gauge(log, "up")) == ("quiet", 1, 1)
    feed.gave([arrive({"headline": "Ferry is back"})])
    assert (feed.condition(), gauge(log, "quiet")) == ("ok", 0)
    assert gauge(log, "last_story_timestamp_seconds") == clock.now


def test_posts_are_missed_for_a_week(start, clock):
    be_busy(posts := start().posts, clock)
    clock.now += 6 * 24 * HOUR
    assert posts.is_quiet()
    clock.now += 2 * 24 * HOUR
    assert not posts.is_quiet()


def test_a_story_under_embargo_is_not_the_last_story(start):
    posts, held = start().posts, {"headline": "Prize", "embargoed_until": "2031-06-01T09:00:00Z"}
    posts.gave([arrive({"id": "public", "headline": "Ferry sails"}), arrive(held)])
    assert posts.past.story.story_id == "public"


def test_the_pulse_tells_of_a_stalled_pipeline_and_of_a_failing_source(start):
    metrics, log = Metrics(stall_seconds=-1), start("world")
    backend = SimpleNamespace(settings=Settings(), metrics=metrics, waiting=lambda: 3)
    taker = PulseTaker(backend, log, threading.Event())
    assert (taker.take().stalled, taker.take().sources) == (None, [])
    metrics.health.beat("pipeline")
    log.histories[0].checked(Check("the answer is empty"))
    assert "pipeline has made no progress" in taker.take().stalled
    assert taker.take().sources == [Trouble(name=NAME, fault="the answer is empty")]


def test_the_pulse_tells_when_no_worker_takes_what_is_on_kafka(start, kafka, tmp_path):
    room, stop = Newsroom(kafka, tmp_path, stall_seconds=1, partitions=1), threading.Event()
    room.cluster.create_topics()
    with closing(room.cluster.producer()) as producer:
        producer.send(f"{room.prefix}stories", b'{"headline": "Ferry sails"}').get(60)
    backend = SimpleNamespace(settings=room.settings, metrics=Metrics(), waiting=lambda: 0)
    taker = PulseTaker(backend, start(), stop)
    try:
        wait_for(lambda: re.fullmatch("the worker for analyze [^;]*", taker.take().stalled or ""))
        with closing(room.cluster.consumer(f"{room.prefix}analyze")) as consumer:
            consumer.commit(
                {TopicPartition(f"{room.prefix}stories", 0): OffsetAndMetadata(1, "", -1)}
            )
        wait_for(lambda: not taker.take().stalled)
    finally:
        stop.set()


def test_refusals_are_bounded_and_push_out_no_other_rejection(start, monkeypatch):
    monkeypatch.setattr(refusals, "KEPT", 3)
    app, posts, store = FastAPI(), start().posts, Store(None)
    app.add_middleware(refusals.Refusals, posts=posts, store=store, changes=ChangeFeed())
    store.put("rejected", "of a file", Row(store.next_number(), "{}"), [])

    @app.post("/v1/stories")
    def refuse(status: int):
        raise HTTPException(status, "not taken")

    for status in (400, 400, 400, 413, 422, 429):
        assert TestClient(app).post(f"/v1/stories?status={status}").status_code == status
    *kept, other = (row.json for row in store.page("rejected", Query()))
    assert [text.split('"cause":"')[1][:7] for text in kept] == ["invalid", "too_lar", "unreada"]
    assert (other, posts.past.rejection.reason) == ("{}", "not taken (429)")


def test_a_refused_post_is_listed_with_its_time_and_without_its_text(client):
    before = datetime.now(UTC)
    cut_short = b'{"headline": "The prize goes to Ann Lee", "embarg'
    assert client.post("/v1/stories", content=cut_short).status_code == 400
    record = next(one for one in client.list("rejected") if one["origin"].startswith("POST"))
    assert (record["cause"], record["payload"]) == ("unreadable", None)
    assert datetime.fromisoformat(record["time"]) >= before
    assert "broken JSON" in client.list("sources")[-1]["rejection"]["reason"]
    assert "Ann Lee" not in f"{record} {client.list('sources')[-1]}"


def test_a_killed_story_is_not_quoted_as_a_sources_last(client):
    story = {"id": "last", "desk": "sources", "headline": "Ferry sinks"}
    for status, headline in [("usable", "Ferry sinks"), ("canceled", None)]:
        client.give("stories", story | {"status": status})
        wait_for(lambda: client.list("stories", desk="sources", status=status))  # noqa: B023
        assert client.list("sources")[-1]["headline"] == headline
