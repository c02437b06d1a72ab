"""What analysis hands to the learners. It is small, and carries no pixels."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from wirelens.models.picture_desk import EditorWords
from wirelens.models.text.article import Article
from wirelens.models.vision.look import Look
from wirelens.streams.records.story import Status


class PhotoFeatures(BaseModel):
    look: Look | None
    caption: str | None
    editor: EditorWords | None
    warnings: list[str]


class Features(BaseModel):
    """The features topic is replayed after an upgrade, so this is a stored format."""

    format: Literal[1] = 1
    origin: str
    digest: str
    """Equal for two deliveries of the same version of a story."""
    story_id: str
    desk: str
    status: Status
    published: datetime | None
    updated: datetime | None
    arrived: datetime
    category: str | None
    keywords: list[str]
    source: str | None
    article: Article
    photos: list[PhotoFeatures]

    @property
    def time(self) -> datetime:
        """When this version happened."""
        return self.updated or self.published or self.arrived
