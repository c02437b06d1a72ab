"""A place in delivery's consumer group, which elects the one worker that reads the alerts."""

from collections.abc import Mapping

from kafka import ConsumerRebalanceListener, OffsetAndMetadata, TopicPartition
from kafka.errors import CommitFailedError, RebalanceInProgressError

from wirelens.streams.broker.cluster import Cluster, partitions_of
from wirelens.streams.errors import BrokerError

GROUP = "delivery"
_TIMES = {"session_timeout_ms": 15_000, "heartbeat_interval_ms": 1_000}
_JOIN_MS = 30_000


class Membership(ConsumerRebalanceListener):  # type: ignore[misc]
    """The member that is assigned the first partition of `alerts` leads. It fetches nothing."""

    def __init__(self, cluster: Cluster) -> None:
        self._consumer = cluster.consumer(cluster.prefix + GROUP, "none", **_TIMES)
        self._lead, self._assignments = TopicPartition(f"{cluster.prefix}alerts", 0), 0
        self._is_subscribed = False

    def term(self) -> int | None:
        """None unless it leads. After each election it is another number."""
        if not self._is_subscribed:
            partitions_of(self._consumer, self._lead.topic)  # or the first election finds none
            self._consumer.subscribe([self._lead.topic], listener=self)
            self._is_subscribed = True
        # The public poll has one time limit, and a short one abandons a join that is under way.
        if not self._consumer._coordinator.poll(timeout_ms=_JOIN_MS):
            raise BrokerError(f"cannot join the consumer group {GROUP}")
        return self._assignments if self._lead in self._consumer.assignment() else None

    def commit(self, offsets: Mapping[TopicPartition, OffsetAndMetadata]) -> bool:
        """Kafka refuses it from a member that has missed an election."""
        try:
            self._consumer.commit(offsets, timeout_ms=_JOIN_MS)
        except (CommitFailedError, RebalanceInProgressError):
            return False
        return True

    def close(self) -> None:
        self._consumer.close()

    def on_partitions_assigned(self, assigned: object) -> None:
        self._assignments += 1

    def on_partitions_revoked(self, revoked: object) -> None:
        """Its caller is within `term`, and reads nothing meanwhile."""
