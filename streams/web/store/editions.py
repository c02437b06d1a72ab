"""Keeps a story's earlier versions, by which its pictures are known again and changes are shown."""

import io

from PIL import Image
from pydantic import TypeAdapter

from wirelens.models.photos.editions import identify
from wirelens.models.vision.same_picture import Thumbnail, thumbnail_of
from wirelens.streams.web.store.items import KeptStory, key_of
from wirelens.streams.web.store.sqlite import Store

MAX_EDITIONS = 32
"""Of one story, besides those for which something was saved."""
_THUMBNAILS = TypeAdapter(dict[str, Thumbnail | None])
_TRIM = """
DELETE FROM editions WHERE story = ?1
AND version NOT IN (
    SELECT coalesce(json_extract(json, '$.version'), '') FROM saves WHERE story = ?1)
AND number NOT IN (SELECT number FROM editions WHERE story = ?1 ORDER BY number DESC LIMIT ?2)
AND number != (SELECT min(number) FROM editions WHERE story = ?1)
"""


def keep_edition(store: Store, story: KeptStory | None) -> None:
    """Call it while the store still has this version's files."""
    if not story or not story.photos:
        return
    key = key_of(story.desk, story.story_id)
    if store.rows("SELECT 1 FROM editions WHERE story = ? AND version = ?", key, story.version):
        return
    thumbnails = dict(zip(story.pictures(), _thumbnails(store, story), strict=True))
    row = [key, story.version, story.model_dump_json(), _THUMBNAILS.dump_json(thumbnails)]
    with store.transaction() as db:
        db.execute("INSERT INTO editions VALUES (NULL, ?, ?, ?, ?)", row)
        db.execute(_TRIM, [key, MAX_EDITIONS])


def name_pictures(store: Store, story: KeptStory) -> None:
    """Call it once the store has this version's files. A picture that it had keeps its id."""
    query = "SELECT thumbnails FROM editions WHERE story = ? ORDER BY number"
    rows = store.rows(query, key_of(story.desk, story.story_id)) if story.photos else []
    if earlier := [_THUMBNAILS.validate_json(json) for (json,) in rows]:
        known = {name: picture for edition in earlier for name, picture in edition.items()}
        ids = identify(_thumbnails(store, story), story.version, known, list(earlier[-1]))
        for details, picture in zip(story.photos, ids, strict=True):
            details.picture = picture


def _thumbnails(store: Store, story: KeptStory) -> list[Thumbnail | None]:
    key = key_of(story.desk, story.story_id)
    previews = (store.file(key, index, "preview") for index in range(len(story.photos)))
    return [thumbnail_of(Image.open(io.BytesIO(data))) if data else None for data in previews]
