"""One piece of input, with where and when it came: a story, feedback, or a rejection."""

import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from wirelens.streams.errors import explain
from wirelens.streams.intake.formats.entry import Entry, FormatError
from wirelens.streams.intake.formats.json_document import read_json
from wirelens.streams.intake.formats.markup import html_text, looks_like_html
from wirelens.streams.records.feedback import Feedback, is_feedback
from wirelens.streams.records.fields import tidy_keys
from wirelens.streams.records.outputs import Cause, Rejected
from wirelens.streams.records.story import Story

MAX_RECORD_BYTES = 64 * 2**20
_MAX_PAYLOAD_BYTES = 256 * 2**10
_SECRET = re.compile(rb'(?i)(?:embargo[a-z_ -]{0,9}\\?"\s*:\s*\\?"[^"\\]|"withheld\\?")')


@dataclass(frozen=True)
class Origin:
    place: str
    arrived: datetime
    folder: Path | None = None
    """Where photo paths start from. None for input that must not read this machine's files."""
    root: Path | None = None
    """Input that others have put in this folder reads nothing outside it."""

    def reject(
        self, reason: str, payload: bytes | None = None, cause: Cause = "invalid"
    ) -> Rejected:
        """A payload that may be under embargo is left where it came from."""
        shown = payload and len(payload) <= _MAX_PAYLOAD_BYTES and not _SECRET.search(payload)
        text = payload.decode(errors="backslashreplace") if payload and shown else None
        reason = reason.encode(errors="replace").decode()
        about = {"origin": self.place, "cause": cause, "reason": reason, "payload": text}
        return Rejected.model_validate({"time": self.arrived, **about}).stamped(0)


@dataclass(frozen=True)
class Arrival:
    story: Story
    origin: Origin
    loaded: dict[str, bytes | Exception] = field(default_factory=dict, compare=False, repr=False)
    """The photos that have been read, by address, so that every step sees the same bytes."""


@dataclass(frozen=True)
class FeedbackArrival:
    feedback: Feedback
    origin: Origin


Item = Arrival | FeedbackArrival | Rejected


def parse_record(payload: bytes, origin: Origin, *, feedback: bool = False) -> list[Item]:
    """A line or a Kafka value: mostly one story, but ninjs and lists may hold several."""
    if len(payload) > MAX_RECORD_BYTES:
        return [
            origin.reject(
                f"the record is larger than {MAX_RECORD_BYTES >> 20} MB", cause="too_large"
            )
        ]
    try:
        entries = read_json(payload)
    except FormatError as error:
        return [origin.reject(str(error), payload, "unreadable")]
    whole = payload if len(entries) == 1 else None
    return [checked(entry, origin, whole, feedback=feedback) for entry in entries]


def checked(
    entry: Entry, origin: Origin, payload: bytes | None = None, *, feedback: bool = False
) -> Item:
    """A story, unless it has the shape of feedback or `feedback` says that it must be."""
    reason = entry.fault
    if entry.role == "feed":
        origin = Origin(origin.place, origin.arrived)
    try:
        if not reason and (feedback or is_feedback(entry.fields)):
            return FeedbackArrival(Feedback.model_validate(entry.fields), origin)
        if not reason:
            fields = tidy_keys(entry.fields)
            body = fields.get("body")
            if entry.role == "line" and isinstance(body, str) and looks_like_html(body):
                fields["body"] = html_text(body)
            return Arrival(Story.model_validate(fields), origin)
    except ValidationError as error:
        reason = explain(error)
    except FormatError as error:
        reason = f"body: {error}"
    # As a story line, whatever its format was, so that it can be mended and sent again.
    mendable = entry.fields and json.dumps(entry.fields, ensure_ascii=False)
    return origin.reject(reason, payload or (mendable or "").encode(errors="replace"))
