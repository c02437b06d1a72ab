"""How each source has fared: its last success, story, rejection and fault, across restarts."""

import hashlib
import logging
import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from pydantic import BaseModel

from wirelens.streams.errors import StateError
from wirelens.streams.intake.live.rhythm import KEPT_SLOTS, quiet_from, slot_of
from wirelens.streams.intake.live.source import Check, Source, SourceKind
from wirelens.streams.records.arrival import Arrival, Item
from wirelens.streams.records.outputs import Rejected
from wirelens.streams.state.database import Database

log = logging.getLogger(__name__)
LOG_NAME = "source-log.sqlite"
Condition = Literal["fault", "quiet", "waiting", "ok"]
_SAVE_SECONDS, _FORGET_SECONDS, _POSTS_MISSED_SECONDS = 30, 90 * 86_400, 7 * 86_400
_MAX_REASON, _UNFINISHED_NAMED = 500, 10
_TABLES = """
CREATE TABLE sources (key TEXT PRIMARY KEY, saved REAL NOT NULL, json TEXT NOT NULL);
CREATE TABLE busy (key TEXT, slot INTEGER, PRIMARY KEY (key, slot)) WITHOUT ROWID
"""


class Mishap(BaseModel):
    """A fault and when it began, or a rejection and when it was made."""

    time: datetime
    reason: str


class LastStory(BaseModel):
    """Its text is not kept here, where no kill would reach it."""

    time: datetime
    desk: str
    story_id: str


class Past(BaseModel):
    """What is kept of a source. This is a stored format."""

    success: datetime | None = None
    story: LastStory | None = None
    fault: Mishap | None = None
    rejection: Mishap | None = None


class SourceHistory:
    """One source's past. Reading it takes no lock, so a slow disk holds up no page."""

    def __init__(
        self, db: Database, kind: SourceKind, name: str, address: str, clock: Callable[[], float]
    ) -> None:
        self.kind, self.name = kind, name
        self.unfinished: tuple[str, ...] = ()
        self._db, self._clock, self._lock = db, clock, threading.Lock()
        self._key = hashlib.sha256(address.encode(errors="replace")).hexdigest()[:24]
        kept = db.rows("SELECT json FROM sources WHERE key = ?", self._key)
        self.past = Past.model_validate_json(kept[0][0]) if kept else Past()
        slots = db.rows("SELECT slot FROM busy WHERE key = ? ORDER BY slot", self._key)
        self._busy = [slot for (slot,) in slots]
        self._quiet_from, self._saved = quiet_from(self._busy), -math.inf
        self._is_checked = kind == "http"

    def checked(self, check: Check) -> None:
        fault, now = self.past.fault, self._now()
        self.unfinished, self._is_checked = check.unfinished[:_UNFINISHED_NAMED], True
        if check.fault:
            self._change(fault=Mishap(time=fault.time if fault else now, reason=check.fault))
        else:
            self._change(fault=None, success=now)

    def gave(self, items: Sequence[Item]) -> None:
        """Once the backend has them. A story under embargo is a sign of life, and no more."""
        now = self._now()
        stories = [item.story for item in items if isinstance(item, Arrival)]
        if stories:
            self._mark_busy(slot_of(now.timestamp()))
        for story in [one for one in stories if not one.is_embargoed(now)][-1:]:
            self._change(story=LastStory(time=now, desk=story.desk, story_id=story.id))
        for record in [item for item in items if isinstance(item, Rejected)][-1:]:
            place = record.origin.removeprefix(self.name).lstrip("/\\,: ")
            self.refused(f"{place}: {record.reason}" if place else record.reason)

    def refused(self, reason: str) -> None:
        self._change(rejection=Mishap(time=self._now(), reason=reason[:_MAX_REASON]))

    def fault(self) -> str | None:
        fault = self.past.fault
        return fault.reason if fault else None

    def is_quiet(self) -> bool:
        """A sender of posts cannot be taken off the list, so it is missed for a week only."""
        late = self._clock() - self._quiet_from
        longest = _POSTS_MISSED_SECONDS if self.kind == "http" else math.inf
        return self._is_checked and 0 <= late < longest

    def condition(self) -> Condition:
        if self.past.fault:
            return "fault"
        if self.is_quiet():
            return "quiet"
        return "ok" if self._is_checked and self.past.success else "waiting"

    def quiet_from(self) -> datetime | None:
        """When it is quiet if no story comes. None while too little of its past is known."""
        is_known = math.isfinite(self._quiet_from)
        return datetime.fromtimestamp(self._quiet_from, UTC) if is_known else None

    def _now(self) -> datetime:
        return datetime.fromtimestamp(self._clock(), UTC)

    def _mark_busy(self, slot: int) -> None:
        with self._lock:
            if self._busy[-1:] == [slot]:
                return
            oldest = slot - KEPT_SLOTS  # and later ones go too, from a clock that was wrong
            self._busy = [*(one for one in self._busy if oldest <= one < slot), slot]
            self._quiet_from = quiet_from(self._busy)
            with self._saving() as db:
                kept = [self._key, oldest, slot]
                db.execute("DELETE FROM busy WHERE key = ? AND slot NOT BETWEEN ? AND ?", kept)
                db.execute("REPLACE INTO busy VALUES (?, ?)", [self._key, slot])

    def _change(self, **fields: object) -> None:
        """A folder succeeds every second, which alone is not worth a write."""
        with self._lock:
            before, self.past = self.past, self.past.model_copy(update=fields)
            is_routine = before.model_copy(update={"success": self.past.success}) == self.past
            if not is_routine or abs(self._clock() - self._saved) >= _SAVE_SECONDS:
                self._saved = self._clock()
                with self._saving() as db:
                    row = [self._key, self._saved, self.past.model_dump_json()]
                    db.execute("REPLACE INTO sources VALUES (?, ?, ?)", row)

    @contextmanager
    def _saving(self) -> Iterator[Connection]:
        """The stories have been taken, so a fault here must not look like their refusal."""
        try:
            with self._db.transaction() as db:
                yield db
        except StateError as error:
            log.warning("%s", error)


class SourceLog(Database):
    """The histories of the sources that the server follows, and of the stories posted to it."""

    def __init__(
        self, path: Path | None, sources: Sequence[Source], clock: Callable[[], float] = time.time
    ) -> None:
        super().__init__(path, [_TABLES], durable=False)
        with self.transaction() as db:
            db.execute("DELETE FROM sources WHERE saved < ?", [clock() - _FORGET_SECONDS])
            db.execute("DELETE FROM busy WHERE key NOT IN (SELECT key FROM sources)")
        self.followed: list[tuple[Source, SourceHistory]] = []
        names: Counter[str] = Counter()
        for one in sources:  # two feeds may differ only in the query, which is not shown
            names[one.name] += 1
            name = one.name if names[one.name] == 1 else f"{one.name} ({names[one.name]})"
            self.followed.append((one, SourceHistory(self, one.kind, name, one.address, clock)))
        self.posts = SourceHistory(self, "http", "POST /v1/stories", "", clock)
        self.histories = [*(history for _, history in self.followed), self.posts]
