"""Swaps a JPEG's XMP, IPTC and EXIF text. Every other byte, and so each pixel, is copied."""

import hashlib
import struct
from collections.abc import Iterator

from wirelens.models.vision.photo_fields import legacy_charset
from wirelens.streams.export.words import PhotoWords
from wirelens.streams.export.xmp import MetadataError, with_words

_APP0, _APP1, _APP2, _APP13, _SCAN = 0xE0, 0xE1, 0xE2, 0xED, 0xDA
_XMP, _PHOTOSHOP = b"http://ns.adobe.com/xap/1.0/\0", b"Photoshop 3.0\0"
_EXIF, _DESCRIPTION, _ASCII = b"Exif\0\0", 270, 2
_PICTURES, _PICTURE_LIST, _PICTURE_BYTES = b"MPF\0", 0xB002, 16
_IPTC, _IPTC_DIGEST = 0x0404, 0x0425
_CHARSET, _KEYWORD, _CAPTION = (1, 90), (2, 25), (2, 120)
_BINARY = (0, 125, 200, 201, 202)
_UTF_8 = b"\x1b%G"
_MAX_SEGMENT, _MAX_CAPTION, _MAX_KEYWORD = 65_533, 2000, 64
_Segment = tuple[int, bytes]
_Field = tuple[tuple[int, int], bytes]


def captioned(data: bytes, words: PhotoWords) -> bytes:
    """IPTC and EXIF are renewed where the photo has them, so that the three never disagree."""
    if not data.startswith(b"\xff\xd8"):
        raise MetadataError("it is not a JPEG")
    try:
        segments, scan = _segments(data)
        before = list(segments)
        at = next(
            (i for i, (m, body) in enumerate(segments) if m == _APP1 and body.startswith(_XMP)),
            None,
        )
        if at is None:
            at = next(i for i, (marker, _) in enumerate(segments) if marker not in (_APP0, _APP1))
            segments.insert(at, (_APP1, _XMP))
        segments[at] = (_APP1, _XMP + with_words(segments[at][1][len(_XMP) :], words))
        for index, (marker, body) in enumerate(segments):
            if marker == _APP13 and body.startswith(_PHOTOSHOP):
                segments[index] = (
                    marker,
                    _PHOTOSHOP + _renewed(body[len(_PHOTOSHOP) :], words),
                )
            elif marker == _APP1 and body.startswith(_EXIF) and words.caption:
                segments[index] = (marker, _EXIF + _described(body[len(_EXIF) :], words.caption))
        segments = _with_pictures_moved(before, segments)
    except (struct.error, IndexError, StopIteration) as error:
        raise MetadataError("its metadata is damaged") from error
    if any(len(body) > _MAX_SEGMENT for _, body in segments):
        raise MetadataError("its metadata has no room for more")
    packed = (struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body for marker, body in segments)
    return data[:2] + b"".join(packed) + scan


def _segments(data: bytes) -> tuple[list[_Segment], bytes]:
    segments, at = [], 2
    while data[at + 1] != _SCAN:
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF or marker == 0xFF or length < 2:
            raise MetadataError("its metadata is damaged")
        segments.append((marker, data[at + 4 : at + 2 + length]))
        at += 2 + length
    return segments, data[at:]


def _with_pictures_moved(old: list[_Segment], new: list[_Segment]) -> list[_Segment]:
    """A multi-picture file lists its first picture's size, and how far on the others begin."""
    listing = next((one for one in old if one[0] == _APP2 and one[1].startswith(_PICTURES)), None)
    if listing is None:
        return new
    at, block = new.index(listing), bytearray(listing[1][len(_PICTURES) :])
    grown, moved = _size(new) - _size(old), _size(new[at:]) - _size(old[old.index(listing) :])
    order = "<" if block.startswith(b"II") else ">"
    for _, tag, size, start in _entries(block, order):
        for entry in range(start + 4, start + size, _PICTURE_BYTES) if tag == _PICTURE_LIST else ():
            length, offset = struct.unpack_from(f"{order}II", block, entry)
            values = (length, offset + moved) if offset else (length + grown, 0)
            struct.pack_into(f"{order}II", block, entry, *values)
    return [*new[:at], (_APP2, _PICTURES + block), *new[at + 1 :]]


def _size(segments: list[_Segment]) -> int:
    return sum(4 + len(body) for _, body in segments)


def _entries(block: bytearray, order: str) -> list[tuple[int, ...]]:
    """Of a TIFF structure's first directory: each one's place, tag, size and offset."""
    (start,) = struct.unpack_from(f"{order}I", block, 4)
    (count,) = struct.unpack_from(f"{order}H", block, start)
    places = range(start + 2, start + 2 + 12 * count, 12)
    return [(at, *struct.unpack_from(f"{order}H2xII", block, at)) for at in places]


def _described(block: bytes, caption: str) -> bytes:
    """The new text goes at the end, since a maker's notes break if anything else moves."""
    exif, order = bytearray(block), "<" if block.startswith(b"II") else ">"
    for entry, tag, size, at in _entries(exif, order):
        if tag != _DESCRIPTION:
            continue
        if size > 4 and at + size == len(exif):
            del exif[at:]
        elif size > 4 and at + size < len(exif):
            exif[at : at + size] = bytes(size)
        exif += bytes(len(exif) % 2)
        text = (caption.encode() + b"\0").ljust(5, b"\0")  # a shorter one would belong in the entry
        struct.pack_into(f"{order}HHII", exif, entry, tag, _ASCII, len(text), len(exif))
        exif += text
    return bytes(exif)


def _renewed(block: bytes, words: PhotoWords) -> bytes:
    resources = list(_resources(block))
    iptc = next((_iptc(body, words) for kind, _, body in resources if kind == _IPTC), None)
    if iptc is None:
        return block
    new = {_IPTC: iptc, _IPTC_DIGEST: hashlib.md5(iptc, usedforsecurity=False).digest()}
    bodies = ((head, new.get(kind, body)) for kind, head, body in resources)
    return b"".join(
        head + struct.pack(">I", len(b)) + b + b"\0" * (len(b) % 2) for head, b in bodies
    )


def _resources(block: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    at = 0
    while block[at:].strip(b"\0"):
        _, kind, name_length = struct.unpack_from(">4sHB", block, at)
        start = at + 6 + (name_length + 2) // 2 * 2
        (size,) = struct.unpack_from(">I", block, start)
        if start + 4 + size > len(block):
            raise MetadataError("its IPTC block spans several segments")
        yield kind, block[at:start], block[start + 4 : start + 4 + size]
        at = start + 4 + size + size % 2


def _fit_for(fields: list[_Field], new: str) -> tuple[list[_Field], str]:
    """The fields and their character set, which becomes UTF-8 unless the old one will do."""
    declared = dict(fields).get(_CHARSET, b"")
    texts = {tag for tag, _ in fields if tag[0] == 2 and tag[1] not in _BINARY}
    charset = legacy_charset(b" ".join(value for tag, value in fields if tag in texts), declared)
    if declared == _UTF_8:
        return fields, "utf-8"
    if charset != "utf-8" and new.encode(charset, "ignore").decode(charset) == new:
        return fields, charset
    recoded = [
        (
            tag,
            old.decode(legacy_charset(old, declared), "replace").encode() if tag in texts else old,
        )
        for tag, old in fields
        if tag != _CHARSET
    ]
    return [*recoded, (_CHARSET, _UTF_8)], "utf-8"


def _iptc(block: bytes, words: PhotoWords) -> bytes:
    fields, at, caption = [], 0, words.caption
    while block[at : at + 1] == b"\x1c":
        record, number, size = struct.unpack_from(">BBH", block, at + 1)
        if size & 0x8000:
            raise MetadataError("its IPTC block has an extended field")
        fields.append(((record, number), block[at + 5 : at + 5 + size]))
        at += 5 + size
    if caption:
        fields = [field for field in fields if field[0] != _CAPTION]
    fields, charset = _fit_for(fields, " ".join([caption or "", *words.keywords]))

    def encoded(text: str, most: int) -> bytes:
        return text.encode(charset, "replace")[:most].decode(charset, "ignore").encode(charset)

    wrong = {encoded(word, _MAX_KEYWORD).lower() for word in words.wrong_keywords}
    fields = [
        (tag, value) for tag, value in fields if tag != _KEYWORD or value.lower() not in wrong
    ]
    known = {value.lower() for tag, value in fields if tag == _KEYWORD}
    keywords = (encoded(word, _MAX_KEYWORD) for word in words.keywords)
    fields += [(_KEYWORD, word) for word in keywords if word.lower() not in known]
    fields += [(_CAPTION, encoded(caption, _MAX_CAPTION))] if caption else []
    fields.sort(key=lambda field: field[0][0])
    return b"".join(struct.pack(">BBBH", 0x1C, *tag, len(value)) + value for tag, value in fields)
