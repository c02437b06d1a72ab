"""What editors have done on a story's pictures, and what of it holds now.

A save names a version and a place in it. Which picture that is, and whether its words still stand,
is worked out on reading, so that stories, records and saves may be stored in any order.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from wirelens.models.photos.lessons import is_taken_from
from wirelens.streams.records.feedback import digest_in
from wirelens.streams.records.outputs import CaptionSource
from wirelens.streams.web.store.items import KeptStory, Save, key_of
from wirelens.streams.web.store.sqlite import Store

T = TypeVar("T")
OFFERED = TypeAdapter(list[CaptionSource])
_MAX_LENDERS = 20
"""How far back a caption is followed that one story took from another, and that from a third."""


class _Once(Generic[T]):
    """Python 3.11's `cached_property` takes a lock, which would deadlock with the store's."""

    def __init__(self, read: Callable[["Work"], T]) -> None:
        self._read = read

    def __get__(self, work: "Work", _: type) -> T:
        value = vars(work)[self._read.__name__] = self._read(work)
        return value


@dataclass
class Holding:
    """What a picture's saves come to, without those that were undone."""

    captioned: Save | None = None
    """The last one with a caption."""
    alt_text: str | None = None
    tags: list[str] = field(default_factory=list)
    wrong_tags: list[str] = field(default_factory=list)

    def add(self, save: Save) -> None:
        self.captioned = save if save.caption else self.captioned
        self.alt_text = self.alt_text if save.alt_text is None else save.alt_text
        if save.tags or save.wrong_tags or (save.caption and save.story_version):
            self.tags, self.wrong_tags = save.tags, save.wrong_tags


class Works:
    """Reads each story's work once. Use it for one answer or one change, as it does not follow."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._read: dict[str, Work] = {}
        self._asked: list[Work] = []

    def of(self, desk: str, story_id: str) -> "Work":
        key = key_of(desk, story_id)
        return self._read.get(key) or self._read.setdefault(key, Work(self, desk, story_id))

    def is_withdrawn(self, desk: str, source: CaptionSource) -> bool:
        """Whether the story that lent these words has been killed or corrected, or has others."""
        lender = self.of(desk, source.story_id)
        if lender.story is None or lender in self._asked or len(self._asked) >= _MAX_LENDERS:
            return False
        if lender.story.status != "usable":
            return True
        self._asked.append(lender)
        try:
            said = lender.sayings
        finally:
            self._asked.pop()
        return said is not None and not any(_plain(source.sentence) in text for text in said)


class Work:
    """One story, its earlier versions, and all that was saved on its pictures."""

    def __init__(self, works: Works, desk: str, story_id: str) -> None:
        self._works, self._store, self._desk = works, works.store, desk
        self.key = key_of(desk, story_id)
        row = self._store.get("stories", self.key)
        self.story = KeptStory.model_validate_json(row.json) if row else None

    @_Once
    def saves(self) -> list[Save]:
        """The oldest first."""
        rows = self._store.rows("SELECT json FROM saves WHERE story = ? ORDER BY number", self.key)
        return [Save.model_validate_json(json) for (json,) in rows]

    @_Once
    def editions(self) -> dict[str, KeptStory]:
        """By version, the oldest first. The last has the story's present text."""
        query = "SELECT json FROM editions WHERE story = ? ORDER BY number"
        earlier = [KeptStory.model_validate_json(j) for (j,) in self._store.rows(query, self.key)]
        return {one.version: one for one in (*earlier, self.story) if one}

    @_Once
    def offered(self) -> list[CaptionSource]:
        """The file photos' captions that have been suggested for any of its pictures."""
        return OFFERED.validate_json(self._store.file(self.key, 0, "offered") or b"[]")

    def edition(self, version: str | None) -> KeptStory | None:
        """Feedback that came before its story has no version, and is for the first."""
        if self.story and version == self.story.version:
            return self.story
        return self.editions.get(version) if version else next(iter(self.editions.values()), None)

    def picture_at(self, index: int) -> str | None:
        """Past the story's last photo, it is the picture that was dropped from that place."""
        now = self.story.pictures() if self.story else []
        if index < len(now):
            return now[index]
        earlier = (one.pictures()[index:] for one in reversed(self.editions.values()))
        picture = next((pictures[0] for pictures in earlier if pictures), None)
        return None if picture in now else picture

    def history(self, picture: str | None) -> list[Save]:
        return self.histories.get(picture, []) if picture else []

    @_Once
    def histories(self) -> dict[str | None, list[Save]]:
        """By picture. Under None are the saves for a version or a photo that is not here."""
        found: dict[str | None, list[Save]] = {}
        pictures: dict[str, str | None] = {}
        for save in self.saves:
            seen = self.edition(save.version)
            own = next(iter(seen.pictures()[save.photo :] if seen else ()), None)
            pictures[save.save_id] = pictures.get(save.undo) if save.undo else own
            found.setdefault(pictures[save.save_id], []).append(save)
        return found

    def not_undone(self, picture: str | None) -> list[Save]:
        history = self.history(picture)
        undone = {save.undo for save in history}
        return [save for save in history if not save.undo and save.save_id not in undone]

    def holding(self, picture: str | None) -> Holding:
        holding = Holding()
        for save in self.not_undone(picture):
            holding.add(save)
        return holding

    def withdrawn(self, offered: list[CaptionSource]) -> list[CaptionSource]:
        """Of what has been offered, with these."""
        sources = {(one.story_id, one.sentence): one for one in (*self.offered, *offered)}
        return [one for one in sources.values() if self._works.is_withdrawn(self._desk, one)]

    def version_with(self, withdrawn: list[CaptionSource]) -> str | None:
        """What an editor sees changes with the story, and as file photos are withdrawn."""
        version = self.story.version if self.story else None
        return f"{version} {len(withdrawn)}" if version and withdrawn else version or None

    def is_outdated(self, save: Save, withdrawn: list[CaptionSource]) -> bool:
        """Whether anything has changed that its caption may rest on."""
        seen, story = self.edition(save.version), self.story
        if save.was_outdated or not seen or not story:
            return True
        if seen is not story and _has_other_words(seen, story, seen.pictures()[save.photo]):
            return True
        knew = (save.story_version or "").removeprefix(digest_in(save.story_version or "")).strip()
        is_borrowed = any(is_taken_from(save.caption, one.sentence) for one in withdrawn)
        return is_borrowed and knew != str(len(withdrawn))

    def is_corrected(self, source: CaptionSource) -> bool:
        """Whether an earlier version had this sentence, and the present one has not."""
        if source.part not in ("headline", "body") or not self.story or not self.story.versions[1:]:
            return False
        sentence = _plain(source.sentence)
        return sentence not in self._text and any(
            sentence in _plain(one.headline + one.body) for one in self.editions.values()
        )

    @_Once
    def sayings(self) -> list[str] | None:
        """The captions and alt texts that it may lend. None if its photos were never kept here."""
        if not self.story or not any(one.photos for one in (self.story, *self.editions.values())):
            return None
        said, withdrawn = [], self.withdrawn([])
        for picture, details in zip(self.story.pictures(), self.story.photos, strict=True):
            holding = self.holding(picture)
            if not (save := holding.captioned):
                said += [details.caption, holding.alt_text]
            elif not self.is_outdated(save, withdrawn):
                said += [save.caption, holding.alt_text]
        return [_plain(text) for text in said if text]

    def has_saved(self, text: str) -> bool:
        """Whether these words are an editor's, and did not just come with a photo."""
        came = (one.caption or "" for one in (self.story.photos if self.story else ()))
        saved = (f"{save.caption or ''} {save.alt_text or ''}" for save in self.saves)
        return _plain(text) in _plain(" ".join(saved)) or _plain(text) not in _plain(" ".join(came))

    @_Once
    def _text(self) -> str:
        return _plain(self.story.headline + self.story.body) if self.story else ""


def _has_other_words(seen: KeptStory, story: KeptStory, picture: str) -> bool:
    """A copy that has lost the caption which came with the picture says nothing new."""
    then, now = (one.caption_of(picture).split() for one in (seen, story))
    return seen.words() != story.words() or bool(then and now and then != now)


def _plain(text: str) -> str:
    """Analysis tidies spaces, quotes and case."""
    return re.sub(r"\W+", "", text).casefold()
