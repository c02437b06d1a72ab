"""One kind of learner, once for each desk. Both runners drive the learners through this."""

from collections.abc import Mapping
from typing import ClassVar, Protocol

from pydantic import TypeAdapter, ValidationError

from wirelens.streams.errors import StateError, explain
from wirelens.streams.intake.arrival import Origin
from wirelens.streams.metrics import Metrics
from wirelens.streams.records.features import Features
from wirelens.streams.records.outputs import Output
from wirelens.streams.stages.captioner import Captioner
from wirelens.streams.stages.relations import Relations

MAX_DESKS = 100


class Learner(Protocol):
    """A deterministic fold over the features log, and a dataclass whose fields are its state."""

    name: ClassVar[str]

    def process(self, story: Features) -> list[Output] | None:
        """None for a repeat or an outdated version, which changes nothing."""

    def sizes(self) -> dict[str, int]: ...


LEARNERS: tuple[type[Learner], ...] = (Captioner, Relations)


class Desks:
    def __init__(self, kind: type[Learner], saved: Mapping[str, bytes], metrics: Metrics) -> None:
        self.name = kind.name
        self._kind = kind
        self._codec = TypeAdapter(kind)
        self._metrics = metrics
        self._changed: set[str] = set()
        try:
            self.learners = {desk: self._codec.validate_json(s) for desk, s in saved.items()}
        except ValidationError as error:
            raise StateError(f"the {self.name} checkpoint is damaged: {explain(error)}") from error
        self.report_sizes()

    def process(self, story: Features) -> list[Output] | None:
        if story.desk not in self.learners:
            if len(self.learners) >= MAX_DESKS:
                reason = f"desk: {story.desk!r} is new, and there are already {MAX_DESKS} desks"
                return [Origin(story.origin, story.arrived).reject(reason)]
            self.learners[story.desk] = self._kind()
        with self._metrics.timing(self.name):
            outputs = self.learners[story.desk].process(story)
        if outputs is not None:
            self._changed.add(story.desk)
            self._metrics.compare_captions(story, outputs)
        return outputs

    def take_changes(self) -> dict[str, bytes]:
        """The state of each desk that has changed since the last call."""
        changed, self._changed = self._changed, set()
        return {desk: self._codec.dump_json(self.learners[desk]) for desk in sorted(changed)}

    def total(self, size: str) -> int:
        return sum(learner.sizes()[size] for learner in self.learners.values())

    def report_sizes(self) -> None:
        for desk, learner in self.learners.items():
            self._metrics.set_sizes(desk, learner.sizes())
