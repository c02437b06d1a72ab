"""The files that carry a photo's caption: a JPEG that holds it, or the photo with a sidecar."""

import hashlib
import re
from contextlib import suppress
from dataclasses import replace

from wirelens.models.vision.decode import opened
from wirelens.models.vision.photo_fields import read_fields
from wirelens.streams.export.jpeg import captioned
from wirelens.streams.export.words import PhotoWords
from wirelens.streams.export.xmp import MetadataError, with_words

_ENDINGS = {"JPEG": "jpg", "MPO": "jpg", "TIFF": "tif"}


def captioned_files(
    data: bytes, words: PhotoWords, *, sidecar: bool = False, beside: bytes | None = None
) -> dict[str, bytes]:
    """By file ending, the photo first. It gets a sidecar wherever it cannot be changed safely.

    `beside` is the sidecar that the original has, which the copy then has too.
    """
    with opened(data) as image:
        kind = image.format or ""
    ending, own = _ENDINGS.get(kind, kind.lower()), read_fields(data)
    inside = outside = words
    if not words.replaces:
        aside = read_fields(b"", beside).caption
        inside = replace(words, caption=None if own.caption else aside or words.caption)
        outside = replace(words, caption=None if aside else own.caption or words.caption)
    files = {ending: data}
    with suppress(MetadataError):
        if ending == "jpg" and not sidecar:
            files[ending] = captioned(data, inside)
            if not beside:
                return files
    with suppress(MetadataError):
        return files | {"xmp": with_words(beside or own.xmp, outside)}
    caption = outside.caption or read_fields(data, beside).caption
    return files | {"xmp": with_words(None, replace(words, caption=caption))}


def file_name(desk: str, story_id: str, photo: int) -> str:
    """Safe on any system, and different for different photos even where case is ignored."""
    readable = re.sub(r"[^A-Za-z0-9]+", "-", story_id)[-60:].strip("-") or "story"
    mark = hashlib.sha256(repr((desk, story_id)).encode()).hexdigest()[:8]
    return f"{readable}-{mark}-{photo}"
