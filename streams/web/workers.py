"""Whether the Kafka workers keep up. Without them the server is well, and its page is stale."""

import logging
import threading
from contextlib import ExitStack, closing

from wirelens.streams.broker.cluster import Cluster, lag_of, partitions_of
from wirelens.streams.broker.roles import READS
from wirelens.streams.errors import BrokerError
from wirelens.streams.monitoring.health import Health
from wirelens.streams.settings import Settings

log = logging.getLogger(__name__)
_LOOK_SECONDS = 10


def watch_workers(settings: Settings, health: Health, stop: threading.Event) -> None:
    """A role shows life by committing, or by having nothing that waits for it."""
    cluster, seconds = Cluster(settings), min(_LOOK_SECONDS, settings.stall_seconds / 4)
    committed: dict[str, list[int | None]] = {}

    def look() -> None:
        with cluster.explained(), ExitStack() as stack:
            consumers = {
                role: stack.enter_context(closing(cluster.consumer(cluster.prefix + role)))
                for role in READS
            }
            while not stop.is_set():
                for role, consumer in consumers.items():
                    topic = cluster.prefix + READS[role]
                    offsets = [consumer.committed(one) for one in partitions_of(consumer, topic)]
                    # A learner that has never run may have been left out on purpose.
                    is_unused = READS[role] == "features" and not any(offsets)
                    is_idle = not any(lag_of(consumer, topic).values())
                    if is_unused or is_idle or offsets != committed.get(role):
                        health.beat(f"the worker for {role}")
                    committed[role] = offsets
                stop.wait(seconds)

    while not stop.is_set():
        try:
            look()
        except BrokerError as error:
            log.warning("cannot tell whether the workers keep up: %s", error)
            stop.wait(seconds)
