"""A photo as it may be shown now: its records, with its story's state and its editors' work."""

import math
from functools import partial
from typing import Literal, TypeVar

from pydantic import Field

from wirelens.models.photos.captions.file_photo import METHOD
from wirelens.streams.records.outputs import Alternative, Annotation, Caption, CaptionSource
from wirelens.streams.stages.loans import borrowed_by, without
from wirelens.streams.web.store.items import KeptPhoto, PhotoDetails, Save, key_of
from wirelens.streams.web.store.sqlite import Mark
from wirelens.streams.web.store.work import Work, Works

R = TypeVar("R", Caption, Annotation)
_OVERTAKEN = "the story has changed, and new suggestions are on their way"


class ShownPhoto(KeptPhoto):
    """A photo as the page shows it, with the state of its story and its editors' work."""

    status: Literal["usable", "withheld", "canceled", "removed"] = Field(
        description="Its story's; removed if a later version of the story has dropped it"
    )
    headline: str = ""
    details: PhotoDetails | None = None
    picture: str | None = Field(default=None, description="The same in each version of its story")
    story_version: str | None = Field(default=None, description="For feedback to name")
    last_save: str | None = Field(default=None, description="For feedback to name")
    final: str | None = Field(default=None, description="The editor's caption, from feedback")
    saved: Save | None = Field(default=None, description="The save that gave that caption")
    is_outdated: bool = Field(default=False, description="The words it rests on have changed")
    reviewed: str | None = Field(
        default=None, description="The suggestion's id, if that caption is for this very version"
    )
    final_alt_text: str | None = Field(default=None, description="The editor's; empty for none")
    tags: list[str] = Field(default=[], description="The keywords that editors have added")
    wrong_tags: list[str] = Field(default=[], description="Those that they have struck out")
    from_wire: list[str] = Field(
        default=[], description="Earlier captions in the evidence that are no editor's"
    )

    def caption(self) -> str | None:
        """The editor's, unless it is outdated."""
        return None if self.is_outdated else self.final

    def marks(self) -> list[Mark]:
        assert self.suggestion
        marks: list[Mark] = [
            ("listed", True),
            ("desk", self.desk),
            ("story_id", self.story_id),
            ("story", key_of(self.desk, self.story_id)),
            ("status", self.suggestion.status),
            ("reviewed", self.reviewed is not None),
        ]
        if self.suggestion.status == "usable":
            above = math.floor(round(100 * self.suggestion.confidence, 6)) // 5 + 1
            marks += [("below", 5 * step) for step in range(above, 21)]
        if found := self.annotation:
            marks += [("scene", found.scene), *(("topic", topic.id) for topic in found.topics)]
        return marks


def shown_photo(kept: KeptPhoto, works: Works) -> ShownPhoto:
    work = works.of(kept.desk, kept.story_id)
    is_retracted = kept.suggestion is None or kept.suggestion.status == "retracted"
    photo = ShownPhoto(**dict(kept), status="withheld" if is_retracted else "usable")
    if story := work.story:
        photo.headline = story.headline
        photo.details = story.photos[kept.photo] if kept.photo < len(story.photos) else None
        if story.status != "usable":
            photo.status = story.status
        elif not photo.details and (is_retracted or story.photos or work.picture_at(kept.photo)):
            photo.status = "removed"
    _check_records(photo, works)
    if story and (story.photos or story.status == "usable"):  # else its text is under embargo
        _add_work(photo, work, file_captions(kept.suggestion))
    return photo


def file_captions(caption: Caption | None) -> list[CaptionSource]:
    choices: list[Caption | Alternative] = [caption, *caption.alternatives] if caption else []
    return [source for one in choices if one.method == METHOD for source in one.evidence]


def _check_records(photo: ShownPhoto, works: Works) -> None:
    """The learners' records may be older than the story, or than one that they quote."""
    if photo.status != "usable":
        photo.suggestion = photo.suggestion and _retracted(photo.suggestion)
        photo.annotation = photo.annotation and _retracted(photo.annotation)
    elif caption := photo.suggestion:
        is_withdrawn = partial(works.is_withdrawn, photo.desk)
        checked = without(caption, lambda one: one.part == "caption" and is_withdrawn(one))
        checked = without(checked, works.of(photo.desk, photo.story_id).is_corrected, _OVERTAKEN)
        photo.suggestion = caption if checked is caption else checked.stamped(0)
        photo.from_wire = [
            source.sentence
            for source in borrowed_by(checked)
            if not works.of(photo.desk, source.story_id).has_saved(source.sentence)
        ]


def _retracted(record: R) -> R:
    if record.status == "retracted":
        return record
    about = record.model_dump(include={"time", "desk", "story_id", "photo"})
    return type(record)(**about, status="retracted").stamped(0)


def _add_work(photo: ShownPhoto, work: Work, offered: list[CaptionSource]) -> None:
    picture, withdrawn = work.picture_at(photo.photo), work.withdrawn(offered)
    photo.picture, photo.story_version = picture, work.version_with(withdrawn)
    photo.last_save = next((save.save_id for save in reversed(work.history(picture))), None)
    holding = work.holding(picture)
    photo.final_alt_text = holding.alt_text
    photo.tags, photo.wrong_tags = holding.tags, holding.wrong_tags
    if save := holding.captioned:
        photo.final, photo.saved = save.caption, save
        photo.is_outdated = work.is_outdated(save, withdrawn)
        is_seen = work.story and save.version == work.story.version and not photo.is_outdated
        if is_seen and photo.status == "usable" and photo.suggestion:
            photo.reviewed = photo.suggestion.id
