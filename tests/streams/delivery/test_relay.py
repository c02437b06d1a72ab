"""Delivery as a consumer on a real broker."""

import threading
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from kafka import OffsetAndMetadata, TopicPartition

from tests.commands import wait_for
from tests.streams.broker.newsroom import Newsroom
from tests.streams.delivery.receivers import chat, dispatching, ended, limited, report, surge
from wirelens.streams.broker.cluster import lag_of
from wirelens.streams.broker.membership import GROUP
from wirelens.streams.broker.relay import Relay, open_group
from wirelens.streams.delivery.archive import count_held_back
from wirelens.streams.monitoring.metrics import Metrics


@pytest.fixture
def room(kafka, tmp_path):
    room = Newsroom(kafka, tmp_path, partitions=2)
    room.cluster.create_topics()
    with closing(room.cluster.producer()) as producer:

        def put(alert, partition=0, **options):
            value = alert.model_dump_json().encode()
            producer.send(room.prefix + alert.stream, value, partition=partition, **options).get(60)

        room.put = put
        yield room


@contextmanager
def relaying(room, folder, *notify):
    stop = threading.Event()
    with dispatching(room.folder / folder, *notify) as dispatcher:
        thread = threading.Thread(
            target=Relay(room.cluster, dispatcher, Metrics()).run, args=[stop]
        )
        thread.start()
        try:
            yield dispatcher
        finally:
            stop.set()
            thread.join()


def lag(room):
    with closing(room.cluster.consumer(room.prefix + GROUP)) as consumer:
        return sum(sum(lag_of(consumer, room.prefix + t).values()) for t in ("alerts", "breaking"))


def test_what_is_owed_survives_a_lost_folder_and_nothing_old_is_sent(room, hook):
    room.put(report("Before the upgrade"))
    open_group(room.cluster)
    bid, week_ago = report("Bid", story="bid"), datetime.now(UTC) - timedelta(days=7)
    room.put(bid)
    open_group(room.cluster)  # a second worker must not move the start
    with chat() as stuck:
        notify = {"url": hook.address, "name": "quick"}, {"url": stuck.address, "name": "stuck"}
        stuck.script.append(limited(3600))
        with relaying(room, "lost", *notify) as first:
            wait_for(lambda: hook.taken and stuck.times)
            room.put(surge("Bid", story="bid"), partition=1)
            wait_for(lambda: len(first.outbox.rows("SELECT 1 FROM told")) == 4)
        assert lag(room) == 2
        room.put(
            report("While nobody read", time=week_ago),
            timestamp_ms=int(week_ago.timestamp() * 1000) + 86_400_000,
        )
        with relaying(room, "new", *notify):
            wait_for(lambda: len(stuck.taken) == 2)
            room.put(ended(bid))
            wait_for(lambda: len(stuck.taken) == len(hook.taken) == 3 and not lag(room))
    assert hook.titles() == stuck.titles() == ["Bid", "While nobody read", "RETRACTED: Bid"]


def test_of_two_workers_one_reads_and_a_log_that_is_read_again_is_an_archive(room, hook):
    room.put(report("Read again"))
    with closing(room.cluster.consumer(room.prefix + GROUP)) as consumer:
        start = TopicPartition(f"{room.prefix}breaking", 0)
        consumer.assign([start])
        consumer.commit({start: OffsetAndMetadata(0, "", -1)})
    with relaying(room, "one", hook.address) as one, relaying(room, "two", hook.address) as two:

        def is_settled():
            with room.cluster.admin() as admin:
                (group,) = admin.describe_groups([room.prefix + GROUP]).values()
            return group["group_state"] == "Stable" and len(group["members"]) == 2

        wait_for(lambda: is_settled() and not lag(room))
        assert count_held_back(one.outbox) + count_held_back(two.outbox)
        room.put(report("Bid", story="bid"), partition=1)
        room.put(surge("Bid", story="bid"))
        room.put(surge("Other", ["Norland", "Sudria"]), partition=1)
        wait_for(lambda: not lag(room))
    assert sorted(hook.titles()) == ["Bid", "Other"]
