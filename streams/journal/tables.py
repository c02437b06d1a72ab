"""The journal's file: the latest record of each story, statement, relation and alert."""

import time
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from filelock import FileLock

from wirelens.streams.state.database import Database

JOURNAL_NAME = "journal.sqlite"
ENDED = "ended"
"""In place of the stream, for a relation's last record."""
MAX_STORIES, MAX_RECORDS, MAX_PHOTOS = 100_000, 400_000, 10_000
_IN_MEMORY_SHARE = 10
_TABLES = """
CREATE TABLE stories (
    number INTEGER PRIMARY KEY AUTOINCREMENT, desk TEXT NOT NULL, story_id TEXT NOT NULL,
    stored REAL NOT NULL, time REAL NOT NULL, stands INTEGER NOT NULL, thread_id TEXT, thread TEXT,
    json TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (desk, story_id));
CREATE INDEX stories_in_time ON stories (desk, stands, time, thread_id);
CREATE INDEX stories_in_threads ON stories (desk, thread_id, time);
CREATE TABLE records (
    number INTEGER PRIMARY KEY AUTOINCREMENT, desk TEXT NOT NULL, stream TEXT NOT NULL,
    key TEXT NOT NULL, stored REAL NOT NULL, time REAL NOT NULL, story_id TEXT, json TEXT NOT NULL,
    UNIQUE (desk, stream, key));
CREATE INDEX records_in_time ON records (desk, stream, time);
CREATE INDEX records_of_stories ON records (desk, story_id, stream);
CREATE TABLE photos (
    number INTEGER PRIMARY KEY AUTOINCREMENT, desk TEXT NOT NULL, story_id TEXT NOT NULL,
    stored REAL NOT NULL, photo INTEGER NOT NULL, caption TEXT, by TEXT NOT NULL, alt_text TEXT,
    jpeg BLOB, saved TEXT, saved_alt_text TEXT, UNIQUE (desk, story_id));
CREATE TABLE moves (
    number INTEGER PRIMARY KEY AUTOINCREMENT, desk TEXT NOT NULL, thread_id TEXT NOT NULL,
    stored REAL NOT NULL, story_id TEXT NOT NULL, UNIQUE (desk, thread_id));
CREATE VIRTUAL TABLE stories_named USING fts5(handles, detail = none, tokenize = ascii);
CREATE VIRTUAL TABLE records_named USING fts5(handles, detail = none, tokenize = ascii);
CREATE TRIGGER forget_story AFTER DELETE ON stories BEGIN
    DELETE FROM stories_named WHERE rowid = old.number; END;
CREATE TRIGGER forget_record AFTER DELETE ON records BEGIN
    DELETE FROM records_named WHERE rowid = old.number; END
"""
"""`moves` has, for a thread that a story has left, that story: it leads on after a merger.

In `photos` an editor's words stand beside the photo's own, which return after an undo.
"""
_LIMITS = {
    "stories": MAX_STORIES,
    "records": MAX_RECORDS,
    "photos": MAX_PHOTOS,
    "moves": MAX_STORIES,
}


class Tables(Database):
    """A changed row is written anew, so a higher number is a later change."""

    def __init__(self, path: Path | None) -> None:
        """A worker's roles share one file, and must not both make it."""
        with FileLock(f"{path}.lock") if path else nullcontext():
            super().__init__(path, [_TABLES], durable=False)

    def desks(self) -> list[str]:
        return [desk for (desk,) in self.rows("SELECT DISTINCT desk FROM stories WHERE stands")]

    def sync(self, retention_days: float) -> None:
        """Drop what is past its bounds, and make the rest durable. Relations stay till they end."""
        oldest = time.time() - retention_days * 86_400
        with self.transaction() as db:
            for table, limit in _LIMITS.items():
                limit //= 1 if self.path else _IN_MEMORY_SHARE
                aging = "stream != 'relations'" if table == "records" else "1"
                kept = f"SELECT number FROM {table} WHERE stored > ?1 ORDER BY number LIMIT 1"
                last = f"(SELECT max(number) FROM {table})"
                first = f"max(coalesce(({kept}), {last} + 1), {last} - ?2 + 1)"
                query = f"DELETE FROM {table} WHERE number < {first} AND {aging}"
                db.execute(query, [oldest, limit])
        self.rows("PRAGMA wal_checkpoint(FULL)")


def phrase_of(handles: Iterable[str]) -> str:
    """An index query for any of them."""
    return " OR ".join(f'"{handle}"' for handle in sorted(handles) if handle) or '""'
