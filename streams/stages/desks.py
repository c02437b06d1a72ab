"""One kind of learner, once for each desk. Both runners drive the learners through this."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any, ClassVar, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError

from wirelens.streams.errors import StateError, explain
from wirelens.streams.intake.arrival import Origin
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.monitoring.photos import RecentPhotos
from wirelens.streams.monitoring.readings import Readings
from wirelens.streams.records.features import Features, LogRecord, Release
from wirelens.streams.records.outputs import Output
from wirelens.streams.settings import Settings
from wirelens.streams.stages.captioner import Captioner
from wirelens.streams.stages.ledger import MAX_HELD, Ledger
from wirelens.streams.stages.relations import Relations

MAX_DESKS = 100


class Learner(Protocol):
    """A deterministic fold over the features log, and a dataclass whose fields are its state."""

    name: ClassVar[str]
    ledger: Ledger

    def process(self, record: LogRecord, settings: Settings) -> list[Output] | None:
        """None for a repeat or an outdated version, which changes nothing."""

    def readings(self, desk: str, settings: Settings) -> Readings: ...


LEARNERS: tuple[type[Learner], ...] = (Captioner, Relations)


L = TypeVar("L", bound=Learner)
_codec = cache(TypeAdapter[Any])


def restore(kind: type[L], state: bytes) -> L:
    try:
        learner: L = _codec(kind).validate_json(state)
    except ValidationError as error:
        raise StateError(f"the {kind.name} checkpoint is damaged: {explain(error)}") from error
    return learner


class Desks:
    def __init__(
        self, kind: type[Learner], saved: Mapping[str, bytes], settings: Settings, metrics: Metrics
    ) -> None:
        self.name = kind.name
        self._settings = settings
        self._kind = kind
        self._metrics = metrics
        self._changed: set[str] = set()
        self.learners = {desk: restore(kind, state) for desk, state in saved.items()}
        self._photos: defaultdict[str, RecentPhotos] = defaultdict(RecentPhotos)
        self._unreported = set(self.learners)

    def process(self, record: LogRecord) -> list[Output] | None:
        if isinstance(record, Release):
            learner = self.learners.get(record.desk)
            due = learner.ledger.due(record.arrived) if learner else []
            return [output for story in due for output in self._release(story)]
        if record.desk not in self.learners:
            if len(self.learners) >= MAX_DESKS:
                reason = f"desk: {record.desk!r} is new, and there are already {MAX_DESKS} desks"
                return [Origin(record.origin, record.arrived).reject(reason)]
            self.learners[record.desk] = self._kind()
        held = self.learners[record.desk].ledger.held
        if (
            isinstance(record, Features)
            and record.held
            and len(held) >= MAX_HELD
            and record.story_id not in held
        ):
            reason = f"the desk already holds {MAX_HELD:,} stories under embargo; send it later"
            return [Origin(record.origin, record.arrived).reject(reason, cause="embargoed")]
        with self._metrics.timing(self.name):
            outputs = self.learners[record.desk].process(record, self._settings)
        if outputs is not None:
            self._changed.add(record.desk)
            self._unreported.add(record.desk)
            self._photos[record.desk].update(record, outputs)
        return outputs

    def releases(self, now: datetime) -> list[Release]:
        """Records for the log, so that a replay lifts each embargo at the same place."""
        due = (desk for desk, learner in self.learners.items() if learner.ledger.due(now))
        return [Release(origin="clock", desk=desk, arrived=now) for desk in due]

    def held(self) -> list[Features]:
        return [story for each in self.learners.values() for story in each.ledger.held.values()]

    def _release(self, story: Features) -> list[Output]:
        del self.learners[story.desk].ledger.held[story.story_id]
        self._changed.add(story.desk)
        return self.process(story) or []

    def take_changes(self) -> dict[str, bytes]:
        """The state of each desk that has changed since the last call."""
        changed, self._changed = self._changed, set()
        codec = _codec(self._kind)
        return {desk: codec.dump_json(self.learners[desk]) for desk in sorted(changed)}

    def report(self) -> None:
        while self._unreported:
            desk = self._unreported.pop()
            readings = self.learners[desk].readings(desk, self._settings)
            self._metrics.desks.report(self.name, desk, readings | self._photos[desk].readings())

    def withdraw_reports(self) -> None:
        """Another worker has these desks now."""
        for desk in self.learners:
            self._metrics.desks.report(self.name, desk, {})
