"""The photos that wait for the writer. They are part of a learner's fold, and so of its checkpoint.

1. A photo that carries a picture is assigned as its default caption goes out.
2. Any later version of its story, or an editor's caption, withdraws the assignment.
3. The writer's answer comes through the log. It counts only while the assignment stands.
"""

from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Protocol, runtime_checkable

from wirelens.models.bounds import remember
from wirelens.models.vision.features import PictureFeatures
from wirelens.models.writing.brief import Brief
from wirelens.models.writing.confidence import WriterRecord
from wirelens.streams.records.features import Written
from wirelens.streams.records.outputs import Alternative, Caption, CaptionSource
from wirelens.streams.stages.loans import IsWithdrawn, without

MAX_WAITING = 300
METHOD = "written"
_REMEMBERED = 1000
_NO_CAPTION = "the writer gave no caption: "


@dataclass(frozen=True, eq=False)
class Assignment:
    """One photo of one version of a story, with all that its writing needs."""

    digest: str
    versions: int
    arrived: datetime
    default: Caption
    brief: Brief
    picture: str
    look: PictureFeatures
    own_caption: str | None
    """To score the answer by, afterwards. The writer never gets it."""

    @property
    def key(self) -> tuple[str, str, str, int]:
        return self.default.desk, self.default.story_id, self.digest, self.default.photo


@runtime_checkable
class Assigning(Protocol):
    """A learner that has work for the writer."""

    def assigned(self) -> Iterator[Assignment]:
        """Oldest first, each with only what may leave the machine now."""


@dataclass(eq=False)
class Assignments:
    """One desk's queue for the writer, and how its captions have fared."""

    waiting: list[Assignment] = field(default_factory=list)
    shown: OrderedDict[str, dict[int, str]] = field(default_factory=OrderedDict)
    """The written captions of the latest stories, until their editors' come."""
    record: WriterRecord = field(default_factory=WriterRecord)

    def is_full(self) -> bool:
        return len(self.waiting) >= MAX_WAITING

    def withdraw(self, story_id: str) -> None:
        self.waiting = [one for one in self.waiting if one.default.story_id != story_id]
        self.shown.pop(story_id, None)

    def recall(self, is_withdrawn: IsWithdrawn) -> None:
        """An answer must not bring back a default caption that has been taken back."""
        self.waiting = [
            replace(one, default=without(one.default, is_withdrawn)) for one in self.waiting
        ]

    def hear_editor(self, story_id: str, photo: int, caption: str) -> None:
        self.waiting = [
            one
            for one in self.waiting
            if (one.default.story_id, one.default.photo) != (story_id, photo)
        ]
        if written := self.shown.get(story_id, {}).get(photo):
            self.record.learn_one(story_id, photo, written, caption)

    def answer(self, answer: Written) -> Caption | None:
        """The photo's further record; None if the answer is a repeat, or has come too late."""
        assignment = next((one for one in self.waiting if one.key == answer.key), None)
        if assignment is None:
            return None
        self.waiting.remove(assignment)
        caption = assignment.default.model_copy(deep=True, update={"id": ""})
        if answer.caption:
            self._lead_with(answer.caption, answer, caption)
            if assignment.own_caption:
                self.record.learn_one(
                    answer.story_id, answer.photo, answer.caption, assignment.own_caption
                )
        else:
            caption.warnings.append(f"{_NO_CAPTION}{answer.fault}")
        return caption.stamped(assignment.versions)

    def _lead_with(self, text: str, answer: Written, caption: Caption) -> None:
        if caption.caption:
            default = caption.model_dump(include=set(Alternative.model_fields))
            caption.alternatives.insert(0, Alternative(**default))
        caption.caption, caption.method = text, METHOD
        caption.confidence = round(self.record.predict_one(answer.story_id, caption.confidence), 3)
        caption.evidence = [
            CaptionSource(story_id=source.story_id, sentence=source.text, part=source.part)
            for source in answer.sources
        ]
        photos = self.shown.get(answer.story_id, {}) | {answer.photo: text}
        remember(self.shown, answer.story_id, photos, _REMEMBERED)


def is_from_writer(caption: Caption) -> bool:
    """Whether it follows a default caption, and so says nothing new of the story."""
    return caption.method == METHOD or any(w.startswith(_NO_CAPTION) for w in caption.warnings)
