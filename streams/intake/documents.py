"""Tells a stream's format by its first bytes, and hands it to the reader of that format."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import IO, Any, Literal

from wirelens.streams.intake.checking import MAX_RECORD_BYTES
from wirelens.streams.intake.formats import charsets
from wirelens.streams.intake.formats.foreign import foreign_kind
from wirelens.streams.intake.formats.json_document import read_json
from wirelens.streams.intake.formats.newsml_1 import read_newsml_1
from wirelens.streams.intake.formats.newsml_g2 import read_newsml_g2
from wirelens.streams.intake.formats.nitf import read_nitf
from wirelens.streams.intake.formats.parsed import UNDECLARED, Declared, FormatError, ParsedItem
from wirelens.streams.intake.formats.table import read_table
from wirelens.streams.intake.formats.table_dates import with_date_order
from wirelens.streams.intake.formats.xml_tree import parse_xml, with_sound_ampersands
from wirelens.streams.loading.photos import MAX_PHOTO_BYTES

MAX_DOCUMENT_BYTES = 128 * 2**20
MAX_EXPANSION, _ALWAYS_EXPANDED = 500, 32 * 2**20
HEAD_BYTES = 2**16
Kind = Literal["json", "markup", "photo", "table"]
BLANK = b" \t\r\n\xef\xbb\xbf"
_PHOTO = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|II[*+]\0|MM\0[*+]", re.DOTALL)
_PROLOG = re.compile(rb"(?s)<!--.*?(?:-->|$)")
_ROOT = re.compile(rb"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s/>]")
_FEED_ROOTS = ("rss", "feed", "rdf", "entry")
_PAGE_ROOTS = ("html", "head", "body", "meta", "title", "article")
_XML_READERS = {"nitf": read_nitf, "newsml": read_newsml_1} | dict.fromkeys(
    ("newsmessage", "newsitem", "packageitem"), read_newsml_g2
)


@dataclass(frozen=True)
class Found:
    """A parsed item, with its place in its document."""

    where: str
    """What follows the document's name: ":12" for a line, ", item 3", or nothing."""
    entry: ParsedItem
    payload: bytes | None = None
    is_last: bool = True
    """Of its document, line or row."""


def kind_of(head: bytes) -> Kind:
    if _PHOTO.match(head):
        return "photo"
    opening = head.lstrip(BLANK + b"\0\xff\xfe")[:1]
    return "markup" if opening == b"<" else "json" if opening in (b"{", b"[") else "table"


def read_stream(
    file: io.BufferedReader,
    name: str,
    base: str = "",
    sidecar: bytes | None = None,
    declared: Declared = UNDECLARED,
) -> Iterator[Found]:
    """Lines and rows come as they are read. A fault of the whole stream is its last entry."""
    where = ""
    try:
        for found in _found(file, name, base, sidecar, declared):
            found.entry.date_order = declared.date_order or found.entry.date_order
            where = f", after line {found.where[1:]}" if found.where.startswith(":") else ""
            yield found
    except FormatError as error:
        yield Found(where, ParsedItem({}, fault=str(error)))
    except MemoryError:
        yield Found(where, ParsedItem({}, fault="there is not enough memory to read it; split it"))
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        yield Found(where, ParsedItem({}, fault=f"the file cannot be read from here on: {error}"))


def read_bytes(
    data: bytes, name: str, base: str = "", declared: Declared = UNDECLARED
) -> Iterator[Found]:
    return read_stream(io.BufferedReader(io.BytesIO(data), HEAD_BYTES), name, base, None, declared)


def _found(
    file: io.BufferedReader, name: str, base: str, sidecar: bytes | None, declared: Declared
) -> Iterator[Found]:
    if file.peek(2).startswith(b"\x1f\x8b"):
        file = io.BufferedReader(_Expanded(file), HEAD_BYTES)
    head = file.peek(HEAD_BYTES)
    if foreign := foreign_kind(head):
        raise FormatError("it is {}, which wirelens does not read; {}".format(*foreign))
    kind = kind_of(head)
    is_lines = name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))
    marked = charsets.marked_encoding(head)
    if kind in ("json", "table") and marked:
        file = io.BufferedReader(charsets.Recoded(file, marked), HEAD_BYTES)
        head = file.peek(HEAD_BYTES)
    elif kind in ("json", "table") and declared.charset:
        data = charsets.as_utf_8(_whole(file), "utf-8", declared.charset)
        file, marked = io.BufferedReader(io.BytesIO(data), HEAD_BYTES), "utf-8"
    if kind == "json" or (
        kind == "table" and (is_lines or b"\n{" in head[:2000] or not head.strip(BLANK))
    ):
        yield from _json(file, base, is_lines=is_lines or kind == "table")
    elif kind == "table":
        encoding = "utf-8" if marked else declared.encoding
        text = io.TextIOWrapper(file, encoding, "surrogateescape", newline="")
        rows = read_table(_table_lines(text), MAX_RECORD_BYTES)
        for number, entry in rows if declared.date_order else with_date_order(rows):
            yield Found(f":{number}", entry)
    elif kind == "photo":
        from wirelens.streams.intake.formats.photo_file import read_photo

        yield from _numbered(read_photo(_whole(file, MAX_PHOTO_BYTES), base or name, sidecar))
    else:
        yield from _numbered(_markup(_whole(file), base, declared))


def _markup(data: bytes, base: str, declared: Declared) -> list[ParsedItem]:
    """The readers of feeds and pages are slow to import, so they wait until one comes."""
    root = _root(data)
    if root in _XML_READERS:
        return _XML_READERS[root](parse_xml(_xml(data, declared)))
    if root in _FEED_ROOTS:
        from wirelens.streams.intake.formats.feed import read_feed

        return read_feed(_xml(data, declared), base)
    if is_page(data):
        from wirelens.streams.intake.formats.page import read_page

        return read_page(charsets.html_as_utf_8(data, declared.charset, declared.encoding), base)
    raise FormatError(
        f"<{root[:80]}> is not a whole news item: expected a NewsML newsItem, packageItem or "
        "newsMessage, NITF, RSS, Atom or HTML"
    )


def is_page(data: bytes) -> bool:
    root = _root(data) if kind_of(data[:HEAD_BYTES]) == "markup" else None
    if root is None or root in _XML_READERS or root in _FEED_ROOTS:
        return False
    return root in _PAGE_ROOTS or b"<!doctype html" in _opening(data).lower()


def _opening(data: bytes) -> bytes:
    return _PROLOG.sub(b"", data[:HEAD_BYTES].replace(b"\0", b""))


def _root(data: bytes) -> str:
    match = _ROOT.search(re.sub(rb"(?s)<!DOCTYPE[^>\[]*\[.*?\]\s*>", b"", _opening(data)))
    return match[1].decode().lower() if match else ""


def _xml(data: bytes, declared: Declared) -> bytes:
    return with_sound_ampersands(charsets.xml_as_utf_8(data, declared.charset))


def _json(file: io.BufferedReader, base: str, *, is_lines: bool) -> Iterator[Found]:
    """It is one document if its first line only opens a value. Else each line stands alone."""
    is_first = True
    for number in count(1):
        line = rest = file.readline(MAX_RECORD_BYTES + 1)
        if not line:
            return
        if len(line) > MAX_RECORD_BYTES:
            while rest and not rest.endswith(b"\n"):
                rest = file.readline(2**20)
            fault = f"the record is larger than {MAX_RECORD_BYTES >> 20} MB"
            yield Found(f":{number}", ParsedItem({}, fault=fault))
        elif bare := line.strip(BLANK):
            payload = line.removesuffix(b"\n").removesuffix(b"\r")
            try:
                entries = read_json(payload, base)
            except FormatError as error:
                if is_first and _opens_document(bare, file, is_lines=is_lines):
                    opening = b"\n" * (number - 1) + line.removeprefix(b"\xef\xbb\xbf")
                    yield from _numbered(read_json(opening + _whole(file), base))
                    return
                entries = [ParsedItem({}, fault=str(error))]
            is_first, line, rest, bare = False, b"", b"", b""  # each may be a copy of 64 MB
            for found in _numbered(entries):
                whole = None if found.where else payload
                yield replace(found, where=f":{number}{found.where}", payload=whole)


def _opens_document(line: bytes, file: io.BufferedReader, *, is_lines: bool) -> bool:
    if line in (b"{", b"[") or (line.startswith(b"[") and line.endswith((b",", b"{"))):
        return True
    return not is_lines and line.endswith((b",", b"{", b"[")) and file.peek(1)[:1] != b""


def _numbered(entries: list[ParsedItem]) -> Iterator[Found]:
    for number, entry in enumerate(entries, 1):
        where = f", item {number}" if len(entries) > 1 else ""
        yield Found(where, entry, is_last=number == len(entries))


def _whole(file: IO[bytes], most: int | None = None) -> bytes:
    most, advice = (most, "") if most else (MAX_DOCUMENT_BYTES, "; split it")
    data = file.read(most + 1)
    if len(data) > most:
        raise FormatError(f"it is larger than {most >> 20} MB{advice}")
    return data


def _table_lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(MAX_RECORD_BYTES + 1):
        if len(line) > MAX_RECORD_BYTES:
            raise FormatError(f"a line is longer than {MAX_RECORD_BYTES >> 20} MB")
        yield line


class _Expanded(io.RawIOBase):
    """Gzip that stops at a bomb."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file, self._gzip = file, gzip.GzipFile(fileobj=file)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        allowed = MAX_EXPANSION * self._file.tell() if self._file.seekable() else None
        if allowed is not None and self._gzip.tell() > max(allowed, _ALWAYS_EXPANDED):
            raise FormatError(f"it expands to more than {MAX_EXPANSION} times its size")
        return self._gzip.readinto1(buffer)
