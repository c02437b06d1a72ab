"""The log that the learners read. Its records are small, and carry no photo files.

The log is replayed after an upgrade, so these are stored formats.
"""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from wirelens.models.captioning.draft import Drafts
from wirelens.models.photo import EditorWords, Photo
from wirelens.models.text.article import Article
from wirelens.models.vision.look import Look
from wirelens.models.vision.metadata import Metadata
from wirelens.models.watch import Watch
from wirelens.streams.records.story import Status


class Logged(BaseModel):
    format: Literal[1] = 1
    origin: str
    desk: str
    arrived: datetime


class PhotoFeatures(BaseModel):
    look: Look | None
    metadata: Metadata
    editor: EditorWords | None
    warnings: list[str]


class Features(Logged):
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

    def as_shown(self) -> "Features":
        """A story that is held counts as withheld."""
        hidden = {"status": "withheld", "article": Article(), "drafts": Drafts(), "photos": []}
        return self.model_copy(update=hidden) if self.held else self

    @property
    def time(self) -> datetime:
        """When this version happened."""
        return self.updated or self.published or self.arrived

    def blind_photos(self) -> list[Photo]:
        """As the models see them: without the editor's words."""
        story = ((self.published or self.time).date(), self.article, self.drafts)
        about = (self.source, self.category, self.keywords)
        return [
            Photo(self.story_id, index, *story, photo.look, photo.metadata, *about)
            for index, photo in enumerate(self.photos)
        ]


class FeedbackFeatures(Logged):
    kind: Literal["feedback"] = "feedback"
    story_id: str
    photo: int
    editor: EditorWords


class Tick(Logged):
    """A live feed has had no story for this long."""

    kind: Literal["tick"] = "tick"
    quiet_seconds: float = Field(ge=0, le=10**9)


class Release(Logged):
    """The time is `arrived`, so embargoes up to then have passed."""

    kind: Literal["release"] = "release"


class WatchChange(Logged):
    kind: Literal["watch"] = "watch"
    watch: Watch
    remove: bool = False


LogRecord = Features | FeedbackFeatures | Tick | Release | WatchChange
LOG_RECORD: TypeAdapter[LogRecord] = TypeAdapter(Annotated[LogRecord, Field(discriminator="kind")])
