"""What is stored beside the output records. These are stored formats."""

import json
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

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


class KeptPhoto(BaseModel):
    """A photo's latest records, and its editor's work."""

    desk: str
    story_id: str
    photo: int
    suggestion: Caption | None = None
    annotation: Annotation | None = None
    final: str | None = Field(default=None, description="The editor's caption, from feedback")
    reviewed: str | None = Field(default=None, description="The suggestion's id at that time")
    final_alt_text: str | None = Field(default=None, description="The editor's; empty for none")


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
