"""A photo's original, with the words that stand for it or those that an editor has on screen."""

import io
import zipfile
from dataclasses import dataclass
from typing import Annotated

from fastapi import HTTPException, Query, Response

from wirelens.streams.export.copies import captioned_files, file_name
from wirelens.streams.export.words import PhotoWords, without_wrong
from wirelens.streams.records.feedback import MAX_ALT_TEXT
from wirelens.streams.records.fields import MAX_WORDS
from wirelens.streams.records.story import MAX_CAPTION
from wirelens.streams.web.store.shown import ShownPhoto

_Keywords = Annotated[list[str] | None, Query(max_length=MAX_WORDS, include_in_schema=False)]


@dataclass
class Draft:
    """What the page has in its boxes. It goes into this one file, and is not saved."""

    story_version: Annotated[str | None, Query(include_in_schema=False)] = None
    caption: Annotated[str | None, Query(max_length=MAX_CAPTION, include_in_schema=False)] = None
    alt_text: Annotated[str | None, Query(max_length=MAX_ALT_TEXT, include_in_schema=False)] = None
    tags: _Keywords = None
    wrong_tags: _Keywords = None


def attachment(photo: ShownPhoto, original: bytes, draft: Draft) -> Response:
    if draft.story_version not in (None, photo.story_version):
        raise HTTPException(409, "story_version: the story has changed since; read it again")
    files = captioned_files(original, _words(photo, draft))
    name = file_name(photo.desk, photo.story_id, photo.photo)
    if files.keys() == {"jpg"}:
        return _file(files["jpg"], f"{name}.jpg", "image/jpeg")
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for ending, content in files.items():
            archive.writestr(f"{name}.{ending}", content)
    return _file(buffer.getvalue(), f"{name}.zip", "application/zip")


def _words(photo: ShownPhoto, draft: Draft) -> PhotoWords:
    details, suggestion = photo.details, photo.suggestion
    assert details and suggestion
    tags, wrong = [] if photo.is_outdated else photo.tags, photo.wrong_tags
    if draft.story_version:
        tags, wrong = draft.tags or [], draft.wrong_tags or []
    found = [keyword.word for keyword in photo.annotation.keywords] if photo.annotation else []
    asked = draft.caption or photo.caption()
    return PhotoWords(
        asked or details.caption or suggestion.caption,
        without_wrong([*tags, *details.tags, *found], wrong),
        photo.final_alt_text if draft.alt_text is None else draft.alt_text.strip(),
        suggestion.alt_text,
        replaces=bool(asked),
        usage_terms=details.usage_terms,
        digital_source_type=details.digital_source_type,
        wrong_keywords=wrong,
    )


def _file(data: bytes, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(data, media_type=kind, headers=headers)
