"""What a command is given to read: files, folders, addresses and standard input."""

import sys
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from wirelens.streams.errors import UsageError
from wirelens.streams.intake.documents import read_stream
from wirelens.streams.intake.files import FileReader, is_news, news_files, refusal_of
from wirelens.streams.intake.formats.parsed import Declared
from wirelens.streams.intake.items import items_of
from wirelens.streams.intake.joining import Joiner
from wirelens.streams.intake.known_items import KnownItems
from wirelens.streams.loading.photos import is_url
from wirelens.streams.records.arrival import Item, Origin
from wirelens.streams.settings import Settings

STDIN = "-"
_CAUSES_NAMED = 5


class Inputs:
    """The files are listed, and found to exist, before any is read."""

    def __init__(
        self,
        names: Sequence[str | Path],
        outputs: Collection[Path] = (),
        settings: Settings | None = None,
    ) -> None:
        self._settings, self._known = settings or Settings(), KnownItems(None)
        written = {path.resolve() for path in outputs}
        state = self._settings.state
        self._sources = [source for name in names for source in _expand(str(name), written, state)]
        self._given = {Path(name) for name in names}
        self._declared = Declared.by(self._settings)
        self._files = FileReader(None, self._declared, self._known)
        files = [one for one in self._sources if isinstance(one, Path) and one.is_file()]
        is_sized = len(files) == len(self._sources)
        self.total_bytes = sum(file.stat().st_size for file in files) if is_sized else None
        self.is_live = STDIN in self._sources

    @property
    def bytes_read(self) -> int:
        return self._files.bytes_read

    def __iter__(self) -> Iterator[Item]:
        for name, files in groupby(self._sources, lambda one: isinstance(one, str) and one):
            if not name:
                yield from self._files.read(list(map(Path, files)), self._given)
            elif name == STDIN:
                yield from _standard_input(self._declared)
            else:
                from wirelens.streams.intake.live.feeds import read_once

                yield from read_once(str(name), self._settings, self._known)


def _expand(name: str, written: Collection[Path], state: Path | None) -> Sequence[str | Path]:
    if name == STDIN or is_url(name):
        return [name]
    path = Path(name)
    if path.resolve() in written:
        raise UsageError(f"{path} is both an input and an output; copy it first")
    if not path.exists():
        raise UsageError(f"{path} does not exist")
    if not path.is_dir():
        return [path]
    files = news_files(path, written)
    if state:
        files = [f for f in files if is_news(f) or not f.resolve().is_relative_to(state.resolve())]
    if not any(map(is_news, files)):
        causes = [f"{file.name}: {refusal_of(file)}" for file in files[:_CAUSES_NAMED]]
        raise UsageError(". ".join([f"{path} holds no story file or photo", *causes]))
    return files


def _standard_input(declared: Declared) -> Iterator[Item]:
    def origin() -> Origin:
        return Origin("standard input", datetime.now(UTC), Path.cwd())

    # Not sys.stdin, whose lock a waiting thread would hold against the shutdown.
    with open(sys.stdin.fileno(), "rb", closefd=False) as file:
        yield from items_of(read_stream(file, "", declared=declared), origin, Joiner())
