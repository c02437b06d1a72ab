"""Reads whole topics without a consumer group. Whoever follows keeps the offsets."""

from collections.abc import Iterator, Mapping, Sequence

from kafka import TopicPartition

from wirelens.streams.broker.cluster import Cluster, Record, partitions_of

_WAIT_MS, _BATCH = 200, 20


class Following:
    """A reader of several topics, which knows how far behind it is."""

    def __init__(
        self,
        cluster: Cluster,
        names: Sequence[str],
        offsets: Mapping[str, int],
        *,
        from_end: bool = False,
    ) -> None:
        """A partition with no offset is read from its oldest record, or from its end."""
        self.offsets, self.behind = dict(offsets), 0
        self._cluster = cluster
        with cluster.explained():
            consumer = self._consumer = cluster.consumer(None, reset="earliest")
            self._partitions = [
                where for name in names for where in partitions_of(consumer, cluster.prefix + name)
            ]
            consumer.assign(self._partitions)
            ends = consumer.end_offsets(self._partitions)
            for where in self._partitions:
                start = offsets.get(_name(where), ends[where] if from_end else None)
                if start is not None:
                    consumer.seek(where, start)
                    self.offsets[_name(where)] = start
        self.behind = sum(end - self.offsets.get(_name(where), 0) for where, end in ends.items())

    def poll(self) -> Iterator[tuple[str, Record]]:
        """What has come, each with its topic's short name. Offsets move on after each record."""
        with self._cluster.explained():
            batches = self._consumer.poll(timeout_ms=_WAIT_MS, max_records=_BATCH)
        for where, messages in batches.items():
            for message in messages:
                yield where.topic.removeprefix(self._cluster.prefix), Record.of(message)
                self.offsets[_name(where)] = message.offset + 1
        ends = {where: self._consumer.highwater(where) for where in self._partitions}
        if None not in ends.values():
            self.behind = sum(
                max(end - self._consumer.position(where), 0) for where, end in ends.items()
            )

    def close(self) -> None:
        self._consumer.close()


def _name(where: TopicPartition) -> str:
    return f"{where.topic}:{where.partition}"
