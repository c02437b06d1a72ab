"""An editor's final caption for a photo, sent at any time."""

import json
from operator import not_
from typing import Any, Self

from pydantic import BaseModel, Field, model_validator

from wirelens.streams.records.fields import Label, Text, Words, tidy_keys
from wirelens.streams.records.story import DEFAULT_DESK, MAX_CAPTION, MAX_PHOTOS

MAX_ALT_TEXT = 2_000
MAX_NAME = 100
_STORY_FIELDS = frozenset({"headline", "body", "image", "photos"})


class Feedback(BaseModel):
    """An editor's final caption, tags or alt text for one photo."""

    story_id: Label
    photo: int = Field(0, ge=0, lt=MAX_PHOTOS, description="The photo's index in its story")
    caption: Text | None = Field(None, max_length=MAX_CAPTION)
    tags: Words = []
    alt_text: Text | None = Field(
        None, max_length=MAX_ALT_TEXT, description="An empty text withdraws the suggested one"
    )
    desk: Label = Field(DEFAULT_DESK, description="The story's desk")
    wrong_tags: Words = Field([], description="Keywords that must not be used", exclude_if=not_)
    story_version: Label | None = Field(
        None, description="The `story_version` of the photo as its editor saw it"
    )
    last_save: Label | None = Field(None, description="With that, the photo's `last_save`")
    saved_by: Label | None = Field(None, max_length=MAX_NAME, description="The editor's name")
    save_id: Label | None = Field(
        None, max_length=MAX_NAME, description="Sent twice, a save counts once"
    )
    undo: Label | None = Field(None, description="The `save_id` of a save to take back")

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return ({"alt_text": ""} if fields.get("alt_text") == "" else {}) | tidy_keys(fields)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        has_words = bool(self.caption or self.tags or self.wrong_tags) or self.alt_text is not None
        if has_words and self.undo:
            raise ValueError("undo: it takes no caption, tags or alt text")
        if not has_words and not self.undo:
            raise ValueError("feedback needs a caption, tags or alt text")
        return self

    def to_line(self) -> str:
        return json.dumps(self.model_dump(mode="json", exclude_none=True), ensure_ascii=False)


def digest_in(version: str) -> str:
    """A version begins with its story's digest. What follows, such as a release, leaves that."""
    return version.partition(" ")[0]


def is_feedback(fields: dict[str, Any]) -> bool:
    """Feedback may stand among story lines: it names a story, and has no text or photo itself."""
    names = tidy_keys(fields).keys()
    return "story_id" in names and _STORY_FIELDS.isdisjoint(names)
