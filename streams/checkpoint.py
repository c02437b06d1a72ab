"""A checkpoint: the learners' state and how far the input was read, in one SQLite transaction."""

import json
import sqlite3
import time
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from wirelens.streams.errors import StateError

FORMAT = 1
MAX_SEEN = 5_000_000
_WORK_PER_SAVE = 15
_BUSY_SECONDS = 60
_TABLES = f"""
BEGIN;
CREATE TABLE learners (learner TEXT, desk TEXT, state BLOB NOT NULL, PRIMARY KEY (learner, desk));
CREATE TABLE position (json TEXT NOT NULL);
CREATE TABLE seen (number INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE);
INSERT INTO position VALUES ('{{}}');
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def next_due(started: float, interval_seconds: float) -> float:
    """When to save again, by the monotonic clock. A large state waits longer than it was asked."""
    now = time.monotonic()
    return now + max(interval_seconds, _WORK_PER_SAVE * (now - started) * bool(interval_seconds))


class Checkpoint:
    """One process writes it at a time, until `close`. Others may read it meanwhile."""

    def __init__(self, path: Path, wait_seconds: float = 0, *, read_only: bool = False) -> None:
        self.path = path
        self._lock = FileLock(f"{path}.lock", timeout=wait_seconds, thread_local=False)
        with self._explained():
            if not read_only:
                path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
            self._db = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            if found == 0 and not read_only:
                self._db.executescript(_TABLES)
            elif found > FORMAT:
                self.close()
                raise StateError(f"{path} has format {found}, from a newer wirelens; upgrade")

    def position(self) -> dict[str, Any]:
        with self._explained():
            return dict(json.loads(self._db.execute("SELECT json FROM position").fetchone()[0]))

    def states(self, learner: str) -> dict[str, bytes]:
        """Each desk's state, as JSON."""
        with self._explained():
            rows = self._db.execute("SELECT desk, state FROM learners WHERE learner = ?", [learner])
            return {desk: zlib.decompress(state) for desk, state in rows}

    def has_seen(self, digest: str) -> bool:
        with self._explained():
            return bool(
                self._db.execute("SELECT 1 FROM seen WHERE digest = ?", [digest]).fetchall()
            )

    def save(
        self,
        states: Mapping[str, Mapping[str, bytes]],
        position: Mapping[str, object],
        seen: Collection[str] = (),
    ) -> None:
        """`states` holds, by learner and desk, only what has changed."""
        rows = (
            (learner, desk, zlib.compress(state, 1))
            for learner, desks in states.items()
            for desk, state in desks.items()
        )
        with self._explained(), self._db as db:
            db.executemany("REPLACE INTO learners VALUES (?, ?, ?)", rows)
            db.execute("UPDATE position SET json = ?", [json.dumps(position)])
            db.executemany("INSERT OR IGNORE INTO seen (digest) VALUES (?)", ([d] for d in seen))
            db.execute(
                "DELETE FROM seen WHERE number <= (SELECT max(number) FROM seen) - ?", [MAX_SEEN]
            )

    def close(self) -> None:
        self._db.close()
        self._lock.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Timeout as error:
            raise StateError(f"{self.path} is in use by another wirelens") from error
        except (sqlite3.Error, zlib.error, OSError) as error:
            raise StateError(f"cannot use the checkpoint {self.path}: {error}") from error
