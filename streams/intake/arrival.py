"""One piece of input, with where and when it came: a story, feedback, or a rejection."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import ValidationError

from wirelens.streams.errors import explain
from wirelens.streams.records.feedback import Feedback, is_feedback
from wirelens.streams.records.outputs import Rejected
from wirelens.streams.records.story import Story

MAX_RECORD_BYTES = 64 * 2**20
_MAX_PAYLOAD_BYTES = 256 * 2**10


@dataclass(frozen=True)
class Origin:
    place: str
    arrived: datetime
    folder: Path | None = None
    """Where photo paths start from. None for input that must not read this machine's files."""

    def reject(self, reason: str, payload: bytes | None = None) -> Rejected:
        small = payload is not None and len(payload) <= _MAX_PAYLOAD_BYTES
        text = payload.decode(errors="backslashreplace") if payload and small else None
        return Rejected(time=self.arrived, origin=self.place, reason=reason, payload=text).stamped(
            0
        )


@dataclass(frozen=True)
class Arrival:
    story: Story
    origin: Origin

    def embargo(self) -> Rejected | None:
        """The rejection of a story that may not be shown yet. It quotes nothing of the story."""
        until = self.story.embargoed_until
        if until and until > datetime.now(UTC) and self.story.status == "usable":
            return self.origin.reject(f"embargoed until {until.isoformat()}; send it again then")
        return None


@dataclass(frozen=True)
class FeedbackArrival:
    feedback: Feedback
    origin: Origin


Item = Arrival | FeedbackArrival | Rejected


def parse_record(payload: bytes, origin: Origin, *, feedback: bool = False) -> Item:
    """A story, unless it has the shape of feedback or `feedback` says that it must be."""
    if len(payload) > MAX_RECORD_BYTES:
        return origin.reject(f"the record is larger than {MAX_RECORD_BYTES >> 20} MB")
    try:
        fields = json.loads(payload.decode("utf-8-sig"), strict=False)
    except UnicodeDecodeError as error:
        return origin.reject(f"not UTF-8 text at byte {error.start + 1}; save as UTF-8", payload)
    except json.JSONDecodeError as error:
        return origin.reject(f"broken JSON at character {error.pos + 1}: {error.msg}", payload)
    except (RecursionError, ValueError):
        return origin.reject("the JSON nests too deeply or has too long a number", payload)
    if not isinstance(fields, dict):
        return origin.reject("expected one JSON object, the story, on each line", payload)
    try:
        if feedback or is_feedback(fields):
            return FeedbackArrival(Feedback.model_validate(fields), origin)
        return Arrival(Story.model_validate(fields), origin)
    except ValidationError as error:
        return origin.reject(explain(error), payload)
