"""Stories from files and folders."""

import io
import logging
import re
from collections import OrderedDict
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path

from wirelens.models.bounds import remember
from wirelens.streams.intake.documents import BLANK, HEAD_BYTES, kind_of, read_stream
from wirelens.streams.intake.formats.foreign import foreign_kind, unread_kind
from wirelens.streams.intake.formats.parsed import UNDECLARED, Declared
from wirelens.streams.intake.items import items_of
from wirelens.streams.intake.joining import Joiner
from wirelens.streams.intake.known_items import KnownItems
from wirelens.streams.loading.photos import local_paths, sidecar_of
from wirelens.streams.records.arrival import Arrival, Item, Origin

log = logging.getLogger(__name__)
PHOTO_ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff")
_STORY_ENDINGS = (
    ".jsonl",
    ".ndjson",
    ".json",
    ".csv",
    ".tsv",
    ".xml",
    ".rss",
    ".atom",
    ".html",
    ".htm",
)
_PASSED_OVER = re.compile(
    r"""(?ix) ^[.~] | ^\#.*\#$ | ~$ | :zone\.identifier$  # hidden, or an editor's backup
    | \.(?:part|partial|filepart|tmp|temp|crdownload|download|lock)$  # still being copied
    | \.(?:xmp|aae|thm|md5|sha1|sha256|done|ok|ready)$ | _files$  # beside another file
    | ^(?:(?:eh)?thumbs\.db|desktop\.ini|icon\r|__macosx|@eadir|\$recycle\.bin|lost\+found
        |system\ volume\ information|wirelens\.toml)$"""
)
_OPENS_DOCUMENT = re.compile(rb"[\s\xef\xbb\xbf\xff\xfe]*(?:<[?!a-zA-Z]|\{|\[\s*[\[{\]])")
_MAY_BE_JOINED = re.compile(rb"(?i)newsItem|packageItem|\"(?:uri|guid)\"")
_MAX_JOINED_BYTES = 4 * 2**20
_MAX_NAMED_PHOTOS = 500_000


def news_files(folder: Path, written: Collection[Path] = ()) -> list[Path]:
    """By name. Hidden and temporary files, sidecars and the litter of systems are left out."""
    return sorted(
        file
        for file in folder.rglob("*")
        if not any(map(_PASSED_OVER.search, file.relative_to(folder).parts))
        and file.is_file()
        and not any(map(file.resolve().is_relative_to, written))
    )


def is_news(file: Path) -> bool:
    """Agencies often send files with no ending, so those are told by how they begin."""
    known = file.name.lower().removesuffix(".gz").endswith(_STORY_ENDINGS + PHOTO_ENDINGS)
    if known or kind_of(head := _head(file)) == "photo":
        return True
    return not foreign_kind(head) and bool(_OPENS_DOCUMENT.match(head.replace(b"\0", b"")))


def refusal_of(file: Path) -> str | None:
    """Why a file of a folder is not read. Its size tells it from a later one of the same name."""
    try:
        with file.open("rb") as opened:
            head, size = opened.read(4096), opened.seek(0, io.SEEK_END)
    except OSError:  # it is reported when it is read
        return None
    if size == len(head) and not head.strip(BLANK):
        return "the file is empty"
    if is_news(file):
        return None
    kind, advice = unread_kind(head)
    return f"it is {kind} ({size:,} bytes), which wirelens does not read; {advice}"


class FileReader:
    """It remembers which items and photos belong together, from one batch of files to the next."""

    def __init__(
        self,
        root: Path | None = None,
        declared: Declared = UNDECLARED,
        known: KnownItems | None = None,
    ) -> None:
        self.bytes_read = 0
        self._root, self._declared, self._known = root, declared, known
        self._joiner = Joiner()
        self._named_in: OrderedDict[Path, Path] = OrderedDict()

    def read(self, files: Sequence[Path], given: Collection[Path] = ()) -> Iterator[Item]:
        """A photo that a story names is no story itself, unless it is one of the `given` files."""
        refusals = {file: refusal_of(file) for file in files if file not in given}
        # One that is refused may be a story's photo too, and is then told of with that story.
        photos = [f for f, refusal in refusals.items() if refusal or kind_of(_head(f)) == "photo"]
        # An earlier story is read again when a part of it has come.
        earlier = [self._named_in.get(photo.resolve()) for photo in photos]
        earlier += [text for file in files for text in self._survey(file)]
        in_turn = dict.fromkeys([*files, *(file for file in earlier if file and file.exists())])
        for photo in photos:
            del in_turn[photo]
        for file in in_turn:
            for item in self._read(file):
                for photo in local_paths(item) if isinstance(item, Arrival) else ():
                    remember(self._named_in, photo, file, _MAX_NAMED_PHOTOS)
                yield item
        for photo in photos:
            if photo.resolve() not in self._named_in:
                yield from self._read(photo, refusals[photo])

    def _survey(self, path: Path) -> list[Path]:
        try:
            if not _MAY_BE_JOINED.search(_head(path)) or path.stat().st_size > _MAX_JOINED_BYTES:
                return []
            with _opened(path) as file:
                entries = [found.entry for found in read_stream(file, path.name)]
        except OSError:  # it is reported when the file's turn comes
            return []
        return [text for entry in entries for text in self._joiner.note(entry, path)]

    def _read(self, path: Path, refusal: str | None = None) -> Iterator[Item]:
        name, before = str(path).encode(errors="replace").decode(), self.bytes_read
        try:
            # A file arrived when it was written, so reading it twice gives the same records.
            modified = datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
            arrived, folder = modified if path.is_file() else None, path.absolute().parent

            def origin() -> Origin:
                return Origin(name, arrived or datetime.now(UTC), folder, self._root)

            if refusal:
                yield origin().reject(refusal, cause="unreadable")
                return
            with _opened(path) as file:
                is_photo = path.suffix.lower() in PHOTO_ENDINGS
                sidecar = sidecar_of(path.name, origin()) if is_photo else None
                found = read_stream(file, path.name, "", sidecar, self._declared)
                first = list(islice(found, 1))
                if not first and self._root:  # nobody reads a server's log for a dropped file
                    yield origin().reject("the file holds no story")
                elif not first:
                    log.warning("%s holds no story", name)
                for item in items_of(chain(first, found), origin, self._joiner, path, self._known):
                    self.bytes_read = before + (
                        file.tell() if not file.closed and file.seekable() else 0
                    )
                    yield item
        except OSError as error:
            reason = f"cannot read the file: {error.strerror}"
            yield Origin(name, datetime.now(UTC)).reject(reason, cause="unreadable")


def _opened(path: Path) -> io.BufferedReader:
    return io.BufferedReader(io.FileIO(path), HEAD_BYTES)


def _head(path: Path) -> bytes:
    """Empty for a pipe, which can be read only once."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(4096)
    except OSError:
        return b""
