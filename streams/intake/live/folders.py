"""Watches a drop folder, or one file, and reads a file only once its writer has finished."""

import asyncio
import os
import re
import time
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wirelens.streams.intake.documents import kind_of, read_stream
from wirelens.streams.intake.files import FileReader, is_news, news_files
from wirelens.streams.intake.formats.parsed import UNDECLARED, Declared
from wirelens.streams.intake.known_items import KnownItems
from wirelens.streams.intake.live.source import Check, Deliver, Report, SourceKind
from wirelens.streams.records.arrival import Item

SETTLE_SECONDS = 2.0
PATIENCE_SECONDS = 60.0
EMPTY_SECONDS = 15.0
"""A copy begins as an empty file, but seldom stays one for long."""
_BATCH = 50
_ENDS = {
    re.compile(rb"^\xff\xd8"): (b"\xff\xd9",),
    re.compile(rb"^\x89PNG"): (b"iend",),
    re.compile(rb"(?i)^\W*doctype html"): (b"</html>", b"-->"),
    re.compile(rb"^%PDF-"): (b"%%eof",),
    re.compile(rb"^PK\x03\x04"): (b"pk\x05\x06",),
}


@dataclass
class _Seen:
    stamp: tuple[int, int]
    since: float
    is_read: bool = False
    is_refused: bool = False
    """It is no news, and that is said once, however it grows."""


class Folder:
    """A source that delivers each file that is dropped into it."""

    def __init__(
        self,
        path: Path,
        written: Collection[Path] = (),
        declared: Declared = UNDECLARED,
        known: KnownItems | None = None,
    ) -> None:
        self.kind: SourceKind = "folder" if path.is_dir() else "file"
        self.name, self.address = str(path).encode(errors="replace").decode(), str(path.absolute())
        self.check = Check()
        self._path, self._written = path, written
        self._reader = FileReader(path if path.is_dir() else None, declared, known)
        self._seen: dict[Path, _Seen] = {}

    async def follow(self, deliver: Deliver, report: Report) -> None:
        while True:
            items = await asyncio.to_thread(self.scan, time.monotonic())
            report(self.check)
            while batch := await asyncio.to_thread(_take, items):
                await deliver(batch)
            await asyncio.sleep(SETTLE_SECONDS / 2)

    def scan(self, now: float) -> Iterator[Item]:
        """A file is read when it has not changed for a while, and again whenever it does change."""
        before, self._seen, ready, unfinished = self._seen, {}, [], []
        for file in news_files(self._path, self._written) if self._path.is_dir() else [self._path]:
            with suppress(OSError):  # it has been moved away meanwhile
                status = file.stat()
                stamp, seen = (status.st_size, status.st_mtime_ns), before.get(file)
                if not seen or seen.stamp != stamp:
                    is_refused = bool(seen and seen.is_refused) and not is_news(file)
                    seen = _Seen(stamp, now, is_refused, is_refused)
                self._seen[file] = seen
                if seen.is_read or now - seen.since < SETTLE_SECONDS:
                    continue
                if self._is_due(file, status.st_size, now - seen.since):
                    seen.is_read, seen.is_refused = True, file != self._path and not is_news(file)
                    ready.append(file)
                elif file != self._path:
                    unfinished.append(file.name.encode(errors="replace").decode())
        self.check = Check(_fault_of(self._path), tuple(unfinished))
        return self._reader.read(ready, [self._path])

    def _is_due(self, file: Path, size: int, waited: float) -> bool:
        if not size:  # a file that is watched by itself may well be empty until its first story
            return file != self._path and waited >= EMPTY_SECONDS
        return waited >= PATIENCE_SECONDS or _looks_whole(file, is_given=file == self._path)


def _fault_of(path: Path) -> str | None:
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
    except FileNotFoundError:
        return "it does not exist"
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    return None


def _take(items: Iterator[Item]) -> list[Item]:
    return list(islice(items, _BATCH))


def _looks_whole(path: Path, *, is_given: bool) -> bool:
    """An upload can stall for longer than a file takes to settle, so its end must be there too."""
    with path.open("rb") as file:
        head = file.read(4096)
        file.seek(max(path.stat().st_size - 256, 0))
        tail = file.read()
        for opening, ends in _ENDS.items():
            if opening.search(head):
                return any(end in tail.lower() for end in ends)
        if not is_given and not is_news(path):  # its end would change nothing
            return True
        if (
            kind_of(head) == "table"
            and not head.startswith(b"\x1f\x8b")
            and not tail.rstrip(b"\0").endswith(b"\n")
        ):
            return False
        file.seek(0)
        last = deque(read_stream(file, path.name), maxlen=1)
        return not any(found.entry.fault and not found.entry.fields for found in last)
