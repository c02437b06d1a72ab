"""The log that the learners read. Its records are small, and carry no full-size photos.

The log is replayed after an upgrade, so these are stored formats.
"""

import hashlib
from datetime import datetime
from operator import not_
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from wirelens.models.drafting.draft import Drafts
from wirelens.models.photos.captions.candidate import Source
from wirelens.models.photos.photo import EditorWords, Photo
from wirelens.models.statement import Statement
from wirelens.models.text.article import Article
from wirelens.models.vision.features import PictureFeatures
from wirelens.models.vision.metadata import Metadata
from wirelens.models.watch import Watch
from wirelens.streams.records.story import Status


class Logged(BaseModel):
    """What every record of the features log has."""

    format: Literal[1, 2, 3] = 3
    """Each only adds fields and kinds, which a release that knows the one before would lose."""
    origin: str
    desk: str
    arrived: datetime


class PhotoFeatures(BaseModel):
    """One photo after analysis."""

    look: PictureFeatures | None
    metadata: Metadata
    editor: EditorWords | None
    warnings: list[str]
    picture: str | None = None
    """A small JPEG in base64, only where a writer is to see it."""
    thumbnail: str | None = None
    """A smaller one, for the briefing. Only a story's first photo with pixels has it."""


class Features(Logged):
    """One version of a story after analysis."""

    kind: Literal["story"] = "story"
    digest: str
    """Equal for two deliveries of the same version of a story."""
    story_id: str
    status: Status
    published: datetime | None
    updated: datetime | None
    category: str | None
    keywords: list[str]
    source: str | None
    article: Article
    drafts: Drafts
    photos: list[PhotoFeatures]
    embargoed_until: datetime | None = None
    held: bool = False
    """The embargo had not passed when the story was analyzed."""
    foreign: str | None = None
    """The story's language, if that is not the pipeline's. Then it has no article."""
    warnings: list[str] = []
    """What intake could not read. Each photo repeats them."""
    is_latest: bool = False
    usable_until: datetime | None = None
    headline: str = ""
    """With its case restored, and without tickers."""
    statements: list[Statement] = []
    url: str | None = None
    urgency: int | None = None

    def as_shown(self) -> "Features":
        """A story that is held counts as withheld."""
        hidden = {"status": "withheld", "article": Article(), "drafts": Drafts(), "photos": []}
        hidden |= {"headline": "", "statements": []}
        return self.model_copy(update=hidden) if self.held else self

    @property
    def time(self) -> datetime:
        """When this version happened."""
        return self.updated or self.published or self.arrived

    @property
    def public_since(self) -> datetime:
        """When the story came out: not before its embargo ends."""
        return max(filter(None, (self.published or self.time, self.embargoed_until)))

    def blind_photos(self) -> list[Photo]:
        """As the models see them: without the editor's words."""
        return [
            Photo(
                story_id=self.story_id,
                index=index,
                day=(self.published or self.time).date(),
                article=self.article,
                drafts=self.drafts,
                look=photo.look,
                metadata=photo.metadata,
                source=self.source,
                category=self.category,
                keywords=self.keywords,
            )
            for index, photo in enumerate(self.photos)
        ]


class FeedbackFeatures(Logged):
    """Feedback after analysis."""

    kind: Literal["feedback"] = "feedback"
    story_id: str
    photo: int
    editor: EditorWords | None
    """None where only the alt text was edited."""
    alt_text: str | None = None
    # Absent when empty, so that a record of an earlier format has the digest that it had then.
    tags: list[str] = Field(default=[], exclude_if=not_)
    wrong_tags: list[str] = Field(default=[], exclude_if=not_)
    story_version: str | None = Field(default=None, exclude_if=not_)
    saved_by: str | None = Field(default=None, exclude_if=not_)
    save_id: str | None = Field(default=None, exclude_if=not_)
    undo: str | None = Field(default=None, exclude_if=not_)

    @property
    def caption(self) -> str | None:
        return self.editor.caption if self.editor else None

    @property
    def id(self) -> str:
        """Its `save_id`, or else one that every delivery of this record has."""
        said = self.model_dump_json(include={"origin", "arrived", "photo", "alt_text", "tags"})
        return self.save_id or hashlib.sha256(f"{said}{self.caption}".encode()).hexdigest()[:32]


class Tick(Logged):
    """A live feed has had no story for this long."""

    kind: Literal["tick"] = "tick"
    quiet_seconds: float = Field(ge=0, le=10**9)


class Release(Logged):
    """The time is `arrived`, so embargoes up to then have passed."""

    kind: Literal["release"] = "release"


class WatchChange(Logged):
    """A watch that was added or removed while the wire ran."""

    kind: Literal["watch"] = "watch"
    watch: Watch
    remove: bool = False


class Verdict(Logged):
    """An editor found an alert of either stream useful, or not."""

    kind: Literal["verdict"] = "verdict"
    alert_id: str
    is_useful: bool


class Written(Logged):
    """The writer's checked caption for a photo, or why there is none."""

    kind: Literal["written"] = "written"
    story_id: str
    digest: str
    """Of the version of the story that the writer was given."""
    photo: int
    caption: str | None = None
    sources: list[Source] = []
    fault: str | None = None

    @property
    def key(self) -> tuple[str, str, str, int]:
        return self.desk, self.story_id, self.digest, self.photo


LogRecord = Features | FeedbackFeatures | Tick | Release | WatchChange | Verdict | Written
LOG_RECORD: TypeAdapter[LogRecord] = TypeAdapter(Annotated[LogRecord, Field(discriminator="kind")])
