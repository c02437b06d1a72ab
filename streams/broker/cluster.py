"""The Kafka cluster through kafka-python: its topics, a producer, and reads by offset."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.errors import KafkaError

from wirelens.streams.broker.security import Security
from wirelens.streams.errors import BrokerError, UsageError
from wirelens.streams.records.outputs import STREAMS
from wirelens.streams.settings import Settings

TOPICS = ("stories", "features", "feedback", *STREAMS)
MAX_MESSAGE_BYTES = 16 * 2**20
MAX_VALUE_BYTES = MAX_MESSAGE_BYTES - 2**16
_ADDRESS = re.compile(r"(?:kafka://)?([\w.-]+|\[[\da-fA-F:]+\])(?::(\d{1,5}))?/?")
_PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class Record:
    """One Kafka message, with its place in the log."""

    topic: str
    partition: int
    offset: int
    timestamp_ms: int
    value: bytes

    @classmethod
    def of(cls, message: Any) -> Self:
        """From either client's message. A tombstone is an empty record."""
        stamp = message.timestamp
        milliseconds = stamp if isinstance(stamp, int) else round(1000 * stamp)
        where = (message.topic, message.partition, message.offset)
        return cls(*where, milliseconds, bytes(message.value or b""))


class Cluster:
    """The brokers that the settings name, and wirelens's topics on them."""

    def __init__(self, settings: Settings) -> None:
        if not settings.broker:
            raise UsageError("name the broker with --broker kafka://HOST:PORT or WIRELENS_BROKER")
        self.servers = [_server(address) for address in re.split("[,;]", settings.broker)]
        self.prefix = settings.topic_prefix
        self._partitions = settings.partitions
        self.security = Security(settings)
        self._connection = self.security.for_kafka_python() | {
            "bootstrap_servers": self.servers,
            "bootstrap_timeout_ms": 1000 * _PATIENCE_SECONDS,
        }

    def create_topics(self) -> None:
        """Those that are missing, with the cluster's own replication factor and retention."""
        options = {
            "num_partitions": self._partitions,
            "configs": {"max.message.bytes": str(MAX_MESSAGE_BYTES)},
        }
        with self.admin() as admin:
            missing = {self.prefix + name for name in TOPICS} - set(admin.list_topics())
            if not missing:
                return
            # Another worker may be creating them too, so only the end result is checked.
            answer = admin.create_topics(dict.fromkeys(missing, options), raise_errors=False)
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while missing - set(admin.list_topics()):
                if time.monotonic() > deadline:
                    causes = {topic["error_message"] for topic in answer["topics"]} - {None}
                    raise BrokerError(f"cannot create the topics: {'; '.join(sorted(causes))}")
                time.sleep(0.1)

    def state_folder(self, root: Path) -> Path:
        """Offsets mean something only in the log that they came from, so it is named after that."""
        features = f"{self.prefix}features"
        with self.admin() as admin:
            return root / f"{features}-{admin.describe_topics([features])[0]['topic_id']}"

    @contextmanager
    def admin(self) -> Iterator[KafkaAdminClient]:
        with self.explained(), closing(KafkaAdminClient(**self._connection)) as admin:
            yield admin

    def producer(self) -> KafkaProducer:
        with self.explained():
            return KafkaProducer(
                **self._connection,
                acks="all",
                max_request_size=MAX_MESSAGE_BYTES,
                max_block_ms=1000 * _PATIENCE_SECONDS,
            )

    def offsets(self, group: str, topic: str, partition: int) -> tuple[int, int | None]:
        """The oldest offset that the log still holds, and the group's committed offset."""
        where = TopicPartition(topic, partition)
        with self.explained(), closing(self.consumer(group)) as consumer:
            return consumer.beginning_offsets([where])[where], consumer.committed(where)

    def end(self, topic: str, partition: int) -> int:
        where = TopicPartition(topic, partition)
        with self.explained(), closing(self.consumer(None)) as consumer:
            return int(consumer.end_offsets([where])[where])

    def read(self, topic: str, partition: int, offsets: range) -> Iterator[Record]:
        where = TopicPartition(topic, partition)
        with self.explained(), closing(self.consumer(None)) as consumer:
            consumer.assign([where])
            consumer.seek(where, offsets.start)
            while consumer.position(where) < offsets.stop:
                for message in consumer.poll(timeout_ms=500).get(where, []):
                    if message.offset in offsets:
                        yield Record.of(message)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except KafkaError as error:
            # The client reports a refused login as a time-out, like a broker that is down.
            causes = "the address, and the settings for TLS and authentication"
            advice = f"; check {causes}" if "bootstrap" in str(error) else ""
            raise BrokerError(f"Kafka at {', '.join(self.servers)}: {error}{advice}") from error

    def consumer(self, group: str | None, reset: str = "none", **more: int) -> KafkaConsumer:
        options = self._connection | more
        return KafkaConsumer(
            **options, group_id=group, enable_auto_commit=False, auto_offset_reset=reset
        )


def partitions_of(consumer: KafkaConsumer, topic: str) -> list[TopicPartition]:
    if not (numbers := consumer.partitions_for_topic(topic)):
        raise BrokerError(f"there is no topic {topic}; a worker creates it")
    return [TopicPartition(topic, number) for number in sorted(numbers)]


def lag_of(consumer: KafkaConsumer, topic: str) -> dict[int, int]:
    """For each partition, the records that the consumer's group has not committed."""
    partitions = partitions_of(consumer, topic)
    oldest, ends = consumer.beginning_offsets(partitions), consumer.end_offsets(partitions)
    return {
        where.partition: max(ends[where] - max(consumer.committed(where) or 0, oldest[where]), 0)
        for where in partitions
    }


def _server(address: str) -> str:
    match = _ADDRESS.fullmatch(address.strip())
    if not match:
        raise UsageError("the broker must look like kafka://HOST:PORT, with commas between several")
    return f"{match[1]}:{match[2] or 9092}"
