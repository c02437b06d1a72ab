"""Reads stories and photos. A story under embargo does not come out."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from wirelens.models.arrays import Array, unit
from wirelens.models.photos.scene_names import Member, scene_names
from wirelens.streams.web.store.items import KeptPhoto, KeptStory, PhotoDetails, key_of
from wirelens.streams.web.store.sqlite import Query, Row, Store

_COMPARED, _GROUPED = 1000, 500


class ShownPhoto(KeptPhoto):
    """A photo as the page shows it, with the state of its story."""

    status: Literal["usable", "withheld", "canceled", "removed"] = Field(
        description="Its story's; removed if a later version of the story has dropped it"
    )
    headline: str = ""
    details: PhotoDetails | None = None


class Group(BaseModel):
    """A scene or a topic by which photos can be filtered."""

    kind: Literal["scene", "topic"]
    id: str
    label: str
    photos: int = Field(description=f"Among the latest {_GROUPED}")


class StoreReader:
    """Answers the routes' questions from the store."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def story(self, desk: str, story_id: str) -> KeptStory | None:
        row = self.store.get("stories", key_of(desk, story_id))
        return KeptStory.model_validate_json(row.json) if row else None

    def photo_rows(self, query: Query) -> list[Row]:
        is_narrowed = any(
            value is not None for _, value in query.marks
        )  # only listed ones have any
        return self.store.page(
            "photos", query if is_narrowed else replace(query, marks=[("listed", True)])
        )

    def photo(self, desk: str, story_id: str, index: int) -> ShownPhoto | None:
        row = self.store.get("photos", key_of(desk, story_id, index))
        photo = row and self.shown_photo(row)
        return photo if photo and photo.suggestion else None

    def shown_photo(self, row: Row) -> ShownPhoto:
        kept = KeptPhoto.model_validate_json(row.json)
        story = self.story(kept.desk, kept.story_id)
        is_retracted = kept.suggestion is None or kept.suggestion.status == "retracted"
        photo = ShownPhoto(**dict(kept), status="withheld" if is_retracted else "usable")
        if story:
            photo.headline = story.headline
            photo.details = story.photos[kept.photo] if kept.photo < len(story.photos) else None
            if story.status != "usable":
                photo.status = story.status
            elif is_retracted and not photo.details:
                photo.status = "removed"
        return photo

    def similar(self, photo: ShownPhoto, limit: int) -> list[ShownPhoto]:
        """Best first, among the desk's latest photos and the latest of this one's scene."""
        own = self.store.file(key_of(photo.desk, photo.story_id), photo.photo, "look")
        if own is None or photo.annotation is None:
            return []
        marks = [("desk", photo.desk), ("status", "usable")]
        looks = self.store.photo_files("look", Query(marks, limit=_COMPARED))
        scene = [*marks, ("scene", photo.annotation.scene)]
        looks |= self.store.photo_files("look", Query(scene, limit=_COMPARED))
        looks.pop(key_of(photo.desk, photo.story_id, photo.photo), None)
        if not looks:
            return []
        matrix, keys = _vector(b"".join(looks.values())).reshape(len(looks), -1), list(looks)
        likeness = matrix @ unit(_vector(own)) / np.linalg.norm(matrix, axis=1).clip(1)
        rows = (self.store.get("photos", keys[at]) for at in np.argsort(-likeness)[:limit])
        return [self.shown_photo(row) for row in rows if row]

    def groups(self, desk: str) -> list[Group]:
        """A scene is named by what sets its photos apart, and a topic by its latest label."""
        sizes: Counter[tuple[Literal["scene", "topic"], str]] = Counter()
        words: defaultdict[str, list[Member]] = defaultdict(list)
        labels: dict[str, str] = {}
        for row in self.photo_rows(Query([("desk", desk), ("status", "usable")], limit=_GROUPED)):
            photo = KeptPhoto.model_validate_json(row.json)
            if found := photo.annotation:
                if found.scene is not None:
                    alt_text = photo.suggestion.alt_text if photo.suggestion else None
                    sizes["scene", str(found.scene)] += 1
                    words[str(found.scene)].append(
                        Member(alt_text, [k.word for k in found.keywords])
                    )
                sizes.update(("topic", topic.id) for topic in found.topics)
                labels = {topic.id: topic.label for topic in found.topics} | labels
        named = scene_names(words)
        return [
            Group(kind=kind, id=name, label=(named if kind == "scene" else labels)[name], photos=n)
            for (kind, name), n in sizes.most_common()
        ]


def _vector(data: bytes) -> Array:
    return np.frombuffer(data, np.int8).astype(np.float32)
