"""What a worker does with one partition's records: analyze them, or learn from them."""

import logging
import threading
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Protocol

from pydantic import ValidationError

from wirelens.streams.broker.cluster import MAX_VALUE_BYTES, Record
from wirelens.streams.errors import StateError, explain
from wirelens.streams.intake.checking import parse_record
from wirelens.streams.journal.tables import Tables
from wirelens.streams.journal.writer import JournalWriter
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.process import return_free_memory
from wirelens.streams.records.arrival import Item, Origin
from wirelens.streams.records.features import LOG_RECORD, Features, LogRecord
from wirelens.streams.records.outputs import Output, Rejected, foreign_warning
from wirelens.streams.search.indexer import Indexer
from wirelens.streams.settings import Settings
from wirelens.streams.stages.analyze import Analyzer
from wirelens.streams.stages.desks import Desks
from wirelens.streams.stages.inheritance import elder_of, inherited
from wirelens.streams.stages.learners import LEARNERS, Learner
from wirelens.streams.stages.quiet import Quiet
from wirelens.streams.state.checkpoint import Checkpoint
from wirelens.streams.writing.pictures import analyze
from wirelens.streams.writing.queue import WriterQueue
from wirelens.streams.writing.writer import Writer

log = logging.getLogger(__name__)
ROLES = ("analyze", *(kind.name for kind in LEARNERS))
READS = {"analyze": "stories", "feedback": "feedback"} | {k.name: "features" for k in LEARNERS}
"""The topic of each consumer group."""
_EPOCH = datetime.fromtimestamp(0, UTC)
_LATEST_MS = 10**13
_HANDOVER_SECONDS = 30


@dataclass(frozen=True)
class Outgoing:
    """A message that a role wants sent."""

    topic: str
    """Without the prefix."""
    key: str
    value: bytes
    output: Output | None = None


class Role(Protocol):
    """The work that is done on one partition's records."""

    def resume_at(self) -> int | None:
        """The first offset that its state does not cover; None if it keeps no state."""

    def handle(self, record: Record, *, is_replay: bool) -> list[Outgoing]: ...

    def ticks(self) -> list[Outgoing]: ...

    def answers(self) -> list[Outgoing]:
        """What the writer has finished. Asked only once the old log has been read to its end."""

    def checkpoint(self, next_offset: int) -> None: ...

    def close(self) -> None: ...


class Analyzing:
    """The role that turns stories or feedback into features."""

    def __init__(self, analyzer: Analyzer, settings: Settings, *, feedback: bool) -> None:
        self._analyzer, self._settings = analyzer, settings
        self._feedback = feedback

    def resume_at(self) -> None:
        return None

    def handle(self, record: Record, *, is_replay: bool) -> list[Outgoing]:
        origin = origin_of(record)
        items = parse_record(record.value, origin, feedback=self._feedback)
        return [self._analyzed(item, origin) for item in items]

    def _analyzed(self, item: Item, origin: Origin) -> Outgoing:
        story = (
            item if isinstance(item, Rejected) else analyze(self._analyzer, item, self._settings)
        )
        if isinstance(story, Rejected):
            return _outgoing(story)
        if isinstance(story, Features) and story.foreign:
            log.warning("%s: %s", origin.place, foreign_warning(story.foreign))
        for warning in story.warnings if isinstance(story, Features) else ():
            log.warning("%s: %s", origin.place, warning)
        value = story.model_dump_json().encode()
        if len(value) > MAX_VALUE_BYTES:
            return _outgoing(
                origin.reject("its features are too large for Kafka", None, "too_large")
            )
        return Outgoing("features", story.desk, value)

    def ticks(self) -> list[Outgoing]:
        return []

    def answers(self) -> list[Outgoing]:
        return []

    def checkpoint(self, next_offset: int) -> None:
        """The group's committed offset is all the state that analysis has."""

    def close(self) -> None:
        """The analyzer is shared by all partitions."""


class Learning:
    """The role that folds features into one kind of learner, and checkpoints it."""

    def __init__(
        self,
        kind: type[Learner],
        path: Path,
        settings: Settings,
        metrics: Metrics,
        writer: Writer | None = None,
    ) -> None:
        self._store = Checkpoint(path, _HANDOVER_SECONDS, can_rebuild=True)
        self._indexer = Indexer(path.with_name(f"search-{path.name}"))
        self._journal = Tables(path.with_name(path.name.replace(kind.name, "journal", 1)))
        saved, journal = self._store.states(kind.name), JournalWriter(self._journal)
        self._desks = Desks(kind, saved, settings, metrics, self._indexer, journal)
        self._quiet = Quiet(self._desks.learners, settings.tick_seconds)
        self._lock = threading.Lock()
        self._writer_queue = WriterQueue([self._desks], self._lock, writer)
        self._metrics, self._saved = metrics, self.resume_at()
        self._is_new = not self._saved

    def resume_at(self) -> int:
        return int(self._store.position().get("next_offset", 0))

    def handle(self, record: Record, *, is_replay: bool) -> list[Outgoing]:
        if self._is_new and record.offset:
            self._inherit(record.partition)
        self._is_new = False
        logged = log_record(record)
        if isinstance(logged, Rejected):
            return [_outgoing(logged)]
        with self._lock:
            outputs = self._desks.process(logged)
        self._quiet.hear(logged)
        if outputs is not None and not is_replay and isinstance(logged, Features):
            self._metrics.count_story(self._desks.name, logged.arrived)
        return [_outgoing(output) for output in outputs or []]

    def ticks(self) -> list[Outgoing]:
        """They go through the log, so that a replay ages the window at the same places."""
        ticks: list[LogRecord] = [*self._desks.releases(datetime.now(UTC))]
        ticks += self._quiet.ticks() if self._desks.kind.takes_ticks else []
        return [_logged(tick) for tick in ticks]

    def answers(self) -> list[Outgoing]:
        return [_logged(answer) for answer in self._writer_queue.take()]

    def checkpoint(self, next_offset: int) -> None:
        if next_offset != self._saved:
            position = {"next_offset": next_offset}
            self._store.save({self._desks.name: self._desks.take_changes()}, position)
            self._saved = next_offset
            return_free_memory()
        self._desks.report()
        self._metrics.checkpointed(self._desks.name)

    def close(self) -> None:
        self._writer_queue.stop()
        self._desks.withdraw_reports()
        self._indexer.close()
        self._journal.close()
        self._store.close()

    def _inherit(self, partition: int) -> None:
        """Kafka has deleted the start of the log, and with it the watches that were added then."""
        kind = self._desks.kind
        elder = elder_of(kind)
        if elder and (path := checkpoint_path(self._store.path.parent, elder, partition)).exists():
            with closing(Checkpoint(path, read_only=True)) as store, self._lock:
                self._desks.adopt(inherited(kind, store, ["watches"]))


def checkpoint_path(folder: Path, learner: str, partition: int) -> Path:
    return folder / f"{learner}-{partition}.sqlite"


def log_record(record: Record) -> LogRecord | Rejected:
    try:
        return LOG_RECORD.validate_json(record.value)
    except ValidationError as error:
        origin = origin_of(record)
        if any(
            fault["loc"][1:] == ("format",) or fault["type"] == "union_tag_invalid"
            for fault in error.errors()
        ):
            raise StateError(f"{origin.place} is from a newer wirelens; upgrade") from error
        return origin.reject(f"not a features record: {explain(error)}", record.value)


def origin_of(record: Record) -> Origin:
    place = f"topic {record.topic}, partition {record.partition}, offset {record.offset}"
    since_epoch = timedelta(milliseconds=min(max(record.timestamp_ms, 0), _LATEST_MS))
    return Origin(place, _EPOCH + since_epoch)


def _logged(record: LogRecord) -> Outgoing:
    return Outgoing("features", record.desk, record.model_dump_json().encode())


def _outgoing(output: Output) -> Outgoing:
    return Outgoing(output.stream, output.key(), output.model_dump_json().encode(), output)
