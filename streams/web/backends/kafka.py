"""The routes over Kafka. Workers do the work, and the server follows their topics.

It also folds the features log itself, in silence, to have models to try a photo on and a network to
draw. Its offsets are saved with those models, after the store has what they cover.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from wirelens.streams.broker.cluster import Cluster, Record
from wirelens.streams.broker.following import Following
from wirelens.streams.broker.publish import Publisher
from wirelens.streams.broker.roles import log_record, origin_of
from wirelens.streams.intake.checking import parse_record
from wirelens.streams.journal.tables import JOURNAL_NAME, Tables
from wirelens.streams.journal.writer import JournalWriter
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.records.arrival import Arrival
from wirelens.streams.records.features import Verdict
from wirelens.streams.records.outputs import OUTPUTS, Rejected
from wirelens.streams.search.indexer import INDEX_NAME, Indexer
from wirelens.streams.settings import Settings
from wirelens.streams.stages.desks import Desks
from wirelens.streams.stages.inheritance import saved_states
from wirelens.streams.stages.learners import LEARNERS
from wirelens.streams.state.checkpoint import Checkpoint, next_due
from wirelens.streams.web.backends.backend import Backend, Submitted, TooLargeError
from wirelens.streams.web.store.writer import StoreWriter

_OUTPUTS = {output.stream: output for output in OUTPUTS}


class KafkaBackend(Backend):
    """Publishes the server's input, and follows the workers' topics."""

    def __init__(
        self,
        state: Path,
        cluster: Cluster,
        writer: StoreWriter,
        settings: Settings,
        metrics: Metrics,
    ) -> None:
        self._store = Checkpoint(state / "follower.sqlite", can_rebuild=True)
        super().__init__(writer, settings, metrics)
        self._publisher = Publisher(cluster, settings)
        unseen = Metrics()  # the workers report on the models
        self.indexer = Indexer(state / INDEX_NAME)
        self.tables = Tables(state / JOURNAL_NAME)
        keepers = self.indexer, JournalWriter(self.tables)
        self.desks = {
            kind.name: Desks(kind, saved_states(kind, self._store), settings, unseen, *keepers)
            for kind in LEARNERS
        }
        offsets = self._store.position().get("offsets", {})
        self._following = Following(cluster, ["stories", "features", *_OUTPUTS], offsets)
        self._saved, self._due = dict(offsets), 0.0

    def submit(self, items: Sequence[Submitted], *, can_wait: bool = False) -> None:
        messages = [self._publisher.pack(item) for item in items]
        for item, message in zip(items, messages, strict=True):
            if isinstance(message.item, Rejected) and message.item is not item and not can_wait:
                raise TooLargeError(message.item.reason)
        self._publisher.send_now(messages)

    def waiting(self) -> int:
        return self._following.behind

    def step(self) -> None:
        for name, record in self._following.poll():
            self._take(name, record)
        self.metrics.set_lag("desk", self.waiting())
        if time.monotonic() >= self._due and self._following.offsets != self._saved:
            self._checkpoint()

    def finish(self) -> None:
        self._checkpoint()
        self._store.close()

    def _take(self, name: str, record: Record) -> None:
        if name == "stories":
            for item in parse_record(record.value, origin_of(record)):
                if isinstance(item, Arrival):
                    self.writer.add_story(item)
        elif name != "features":
            with suppress(ValidationError):  # only a stray writer can have put it there
                self.writer.add_outputs([_OUTPUTS[name].model_validate_json(record.value)])
        elif not isinstance(logged := log_record(record), Rejected):
            with self.lock:
                results = [desks.process(logged) for desks in self.desks.values()]
            taken = [result for result in results if result is not None]
            is_refused = any(isinstance(one, Rejected) for result in taken for one in result)
            if isinstance(logged, Verdict) or (taken and not is_refused):
                self.keep_record(logged)

    def _checkpoint(self) -> None:
        started, self._saved = time.monotonic(), dict(self._following.offsets)
        states = {name: desks.take_changes() for name, desks in self.desks.items()}
        self._store.save(states, {"offsets": self._saved})
        self._due = next_due(started, self.settings.checkpoint_seconds)
