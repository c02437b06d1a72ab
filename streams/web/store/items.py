"""What is stored beside the output records. These are stored formats."""

import json
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from wirelens.models.photos.editions import picture_id
from wirelens.streams.journal.entries import Fired
from wirelens.streams.records.outputs import Alert, Annotation, Breaking, Caption


class PhotoDetails(BaseModel):
    """What came with a photo."""

    caption: str | None = Field(description="The one that came with the photo")
    credit: str | None
    tags: list[str]
    pixels: str | None = Field(description="A digest of the file; null if there is none")
    usage_terms: str | None = None
    digital_source_type: str | None = None
    picture: str | None = Field(default=None, description="Its id; null in a story's first version")


class KeptStory(BaseModel):
    """A killed or withheld story keeps its last text, so that editors know what to pull."""

    desk: str
    story_id: str
    status: Literal["usable", "withheld", "canceled"]
    time: datetime
    dated: datetime | None = Field(description="The latest date of any version")
    versions: list[str] = Field(description="Digests of the latest versions")
    is_revised: bool = Field(default=True, description="Some version had an `updated`")
    headline: str = ""
    body: str = ""
    source: str | None = None
    url: str | None = None
    photos: list[PhotoDetails] = []
    usable_until: datetime | None = Field(default=None, description="It is canceled then")
    version: str = Field(default="", description="The digest of the one that gave this text")

    def pictures(self) -> list[str]:
        """Their ids, which stay the same through the story's versions."""
        return [one.picture or picture_id(self.version, at) for at, one in enumerate(self.photos)]

    def caption_of(self, picture: str) -> str:
        """The one that came with it, if any."""
        photos = dict(zip(self.pictures(), self.photos, strict=True))
        return (photos[picture].caption if picture in photos else None) or ""

    def words(self) -> tuple[list[str], list[str]]:
        return self.headline.split(), self.body.split()


class KeptPhoto(BaseModel):
    """A photo's latest records."""

    desk: str
    story_id: str
    photo: int
    suggestion: Caption | None = None
    annotation: Annotation | None = None


class Save(BaseModel):
    """One step in the history of a picture: what an editor said of it, or an undo."""

    save_id: str
    time: datetime
    saved_by: str | None = None
    version: str | None = Field(description="The story's; null if this came before the story")
    photo: int = Field(description="The photo's index in that version")
    story_version: str | None = Field(default=None, description="As the feedback named it")
    caption: str | None = None
    alt_text: str | None = None
    tags: list[str] = []
    wrong_tags: list[str] = []
    undo: str | None = Field(default=None, description="The save that this takes back")
    is_guessed: bool = Field(default=False, description="The log has yet to give its version")
    was_outdated: bool = Field(default=False, description="Already when its store was upgraded")


class Handled(Fired):
    """What editors have done about an alert."""

    acknowledged: bool = False
    is_useful: bool | None = Field(default=None, description="The last verdict, if there is one")


class KeptAlert(Handled, Alert):
    """The latest record of an alert of the stream `alerts`."""


class KeptBreaking(Handled, Breaking):
    """The latest record of an alert of the stream `breaking`."""


KeptNotice = KeptAlert | KeptBreaking
KEPT_NOTICES: dict[str, type[KeptNotice]] = {"alerts": KeptAlert, "breaking": KeptBreaking}


def key_of(*parts: str | int) -> str:
    """As SQLite writes JSON, which turns a photo's key into its story's."""
    return json.dumps(parts, separators=(",", ":"))
