"""Reads stories and photos. A story under embargo does not come out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from wirelens.models.arrays import Array, unit
from wirelens.models.photos.finding import SHORTEST_BEGINNING
from wirelens.models.photos.scene_names import Member, scene_names
from wirelens.streams.web.store.items import KeptPhoto, KeptStory, key_of
from wirelens.streams.web.store.shown import ShownPhoto, shown_photo
from wirelens.streams.web.store.sqlite import Query, Row, Store, words_of
from wirelens.streams.web.store.work import Works

_COMPARED, _GROUPED = 1000, 500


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
        """A word that no photo of the desk has is taken for the beginning of one."""
        marks = [mark for mark in query.marks if mark[1] is not None] or [("listed", True)]
        desk = [mark for mark in marks if mark[0] == "desk"]
        beginnings = [
            word
            for word in words_of(query)
            if len(word) >= SHORTEST_BEGINNING
            and not self.store.page("photos", Query(desk, word, limit=1))
        ]
        return self.store.page("photos", replace(query, marks=marks, beginnings=beginnings))

    def photo(self, desk: str, story_id: str, index: int) -> ShownPhoto | None:
        row = self.store.get("photos", key_of(desk, story_id, index))
        photo = row and self.shown_photo(row)
        return photo if photo and photo.suggestion else None

    def shown_photo(self, row: Row) -> ShownPhoto:
        return next(self.shown_photos([row]))

    def shown_photos(self, rows: Iterable[Row]) -> Iterator[ShownPhoto]:
        works = Works(self.store)
        return (shown_photo(KeptPhoto.model_validate_json(row.json), works) for row in rows)

    def similar(self, photo: ShownPhoto) -> Iterator[ShownPhoto]:
        """Best first, among the desk's latest photos and the latest of this one's scene."""
        own = self.store.file(key_of(photo.desk, photo.story_id), photo.photo, "look")
        if own is None or photo.annotation is None:
            return
        marks = [("desk", photo.desk), ("status", "usable")]
        looks = self.store.photo_files("look", Query(marks, limit=_COMPARED))
        scene = [*marks, ("scene", photo.annotation.scene)]
        looks |= self.store.photo_files("look", Query(scene, limit=_COMPARED))
        looks.pop(key_of(photo.desk, photo.story_id, photo.photo), None)
        if not looks:
            return
        matrix, keys = _vector(b"".join(looks.values())).reshape(len(looks), -1), list(looks)
        likeness = matrix @ unit(_vector(own)) / np.linalg.norm(matrix, axis=1).clip(1)
        rows = (self.store.get("photos", keys[at]) for at in np.argsort(-likeness))
        yield from self.shown_photos(filter(None, rows))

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
