"""Files that people often take for news, and that wirelens does not read."""

import re

_AS_STORY = "export the story as NewsML, ninjs, JSON, CSV or HTML"
_AS_PHOTO = "save the picture as JPEG, PNG, WebP or TIFF"
_SIGNS = (
    (rb"%PDF-", "a PDF", _AS_STORY),
    (rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet)", "a spreadsheet", "save it as CSV"),
    (rb"PK\x03\x04.*(?:word/|opendocument\.text)", "a word processor's document", _AS_STORY),
    (rb"PK\x03\x04.*\[Content_Types\]|\xd0\xcf\x11\xe0", "an office document", _AS_STORY),
    (rb"PK\x03\x04|7z\xbc\xaf|Rar!\x1a", "an archive", "unpack it"),
    (rb"\{\\rtf", "an RTF document", _AS_STORY),
    (rb"GIF8[79]a|8BPS\0|\0...ftyp(?:hei|mif|avif)", "a picture in another format", _AS_PHOTO),
    (rb"\0...ftyp|ID3[\2-\4]|RIFF....(?:WAVE|AVI )", "a video or a recording", "send a still"),
)


def foreign_kind(head: bytes) -> tuple[str, str] | None:
    """What the file is, and what to do about it."""
    fitting = ((kind, advice) for sign, kind, advice in _SIGNS if re.match(sign, head, re.DOTALL))
    return next(fitting, None)


def unread_kind(head: bytes) -> tuple[str, str]:
    """The same, for any file that neither its name nor its opening shows to be news."""
    if b"\0" in head and not head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return foreign_kind(head) or ("a file of an unknown kind", _AS_STORY)
    return foreign_kind(head) or ("plain text", f"{_AS_STORY}, or name a table .csv")
