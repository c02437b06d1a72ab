"""Story lines from files, folders and standard input."""

import gzip
import io
import sys
import zlib
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import IO

from wirelens.streams.errors import UsageError
from wirelens.streams.intake.arrival import MAX_RECORD_BYTES, Item, Origin, parse_record

STDIN = Path("-")
_ENDINGS = (".jsonl", ".ndjson", ".json")
_BLANK = b" \t\r\n\xef\xbb\xbf"


class Inputs:
    """The files are listed, and found to exist, before any is read."""

    def __init__(self, paths: Sequence[Path], outputs: Collection[Path] = ()) -> None:
        written = {path.resolve() for path in outputs}
        self.files = [file for path in paths for file in _expand(path, written)]
        sized = all(file.is_file() for file in self.files)
        self.total_bytes = sum(file.stat().st_size for file in self.files) if sized else None
        self.bytes_read = 0

    def __iter__(self) -> Iterator[Item]:
        for path in self.files:
            if path == STDIN:
                # Not sys.stdin, whose lock a waiting thread would hold against the shutdown.
                with open(sys.stdin.fileno(), "rb", closefd=False) as lines:
                    yield from _stories(lines, "standard input", None, Path.cwd())
            else:
                yield from self._read(path)

    def _read(self, path: Path) -> Iterator[Item]:
        name, before = str(path).encode(errors="replace").decode(), self.bytes_read
        try:
            # A file arrived when it was written, so reading it twice gives the same records.
            modified = datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
            arrived = modified if path.is_file() else None
            with path.open("rb") as file:
                lines = gzip.GzipFile(fileobj=file) if path.suffix.lower() == ".gz" else file
                for item in _stories(lines, name, arrived, path.absolute().parent):
                    self.bytes_read = before + (file.tell() if file.seekable() else 0)
                    yield item
        except OSError as error:
            yield Origin(name, datetime.now(UTC)).reject(f"cannot read the file: {error.strerror}")


def _expand(path: Path, written: Collection[Path]) -> list[Path]:
    if path.resolve() in written:
        raise UsageError(f"{path} is both an input and an output; copy it first")
    if path != STDIN and not path.exists():
        raise UsageError(f"{path} does not exist")
    if path == STDIN or not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.name.lower().removesuffix(".gz").endswith(_ENDINGS)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
        and file.resolve() not in written
    )
    if not files:
        raise UsageError(f"{path} holds no story file ({', '.join(_ENDINGS)}, plain or .gz)")
    return files


def _stories(
    lines: IO[bytes] | io.BufferedIOBase, name: str, arrived: datetime | None, folder: Path
) -> Iterator[Item]:
    def origin(number: int) -> Origin:
        return Origin(f"{name}:{number}", arrived or datetime.now(UTC), folder)

    for number in count(1):
        try:
            line = rest = lines.readline(MAX_RECORD_BYTES + 1)
            while len(line) > MAX_RECORD_BYTES and rest and not rest.endswith(b"\n"):
                rest = lines.readline(2**20)
        except (OSError, EOFError, zlib.error) as error:
            yield origin(number).reject(f"the file cannot be read from here on: {error}")
            return
        if not line:
            return
        if line.strip(_BLANK):
            yield parse_record(line.removesuffix(b"\n").removesuffix(b"\r"), origin(number))
