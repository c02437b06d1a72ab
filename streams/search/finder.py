"""Answers a query from the photo index, whose vectors it keeps in memory."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from wirelens.models.arrays import Array
from wirelens.models.photos.finding import (
    MAX_MATCHES,
    SHORTEST_BEGINNING,
    VectorTable,
    query_words,
    ranked,
    word_shares,
)
from wirelens.models.vision.features import MEANING_ENCODER
from wirelens.streams.search.index import Key, PhotoIndex

MAX_QUERY = 2000


@dataclass(frozen=True)
class Hit:
    """A photo that was found."""

    story_id: str
    photo: int
    score: float
    caption: str


class Finder:
    """It sees photos that are added to the index meanwhile. Threads may share it."""

    def __init__(self, index: PhotoIndex, embed: Callable[[str], Array | None]) -> None:
        """`embed` gives None where there is no text encoder. Then only words are compared."""
        self._index, self._embed = index, embed
        self._tables: defaultdict[str, VectorTable] = defaultdict(VectorTable)
        self._loaded = 0
        self._lock = threading.Lock()

    def search(self, desk: str, text: str, limit: int) -> list[Hit]:
        """Best first. A word that no photo has is taken for the beginning of one."""
        index, words = self._index, query_words(text)
        if not words:
            return []
        words = [self._as_used(desk, word) for word in words]
        each = [index.using(desk, [word], MAX_MATCHES) for word in words]
        shares = word_shares(each, index.using(desk, words, MAX_MATCHES), len(index.span()))
        with self._lock:
            table = self._table(desk)
            query = self._embed(text) if table else None
            return self._hits(ranked(table, query, shares), limit)

    def similar(self, key: Key, limit: int) -> list[Hit] | None:
        """None for a photo that the index has no vector of."""
        if not (vector := self._index.vector(key, MEANING_ENCODER)):
            return None
        with self._lock:
            hits = self._hits(
                ranked(self._table(key[0]), np.frombuffer(vector, np.int8), {}), limit + 1
            )
        return [hit for hit in hits if (hit.story_id, hit.photo) != key[1:]][:limit]

    def _as_used(self, desk: str, word: str) -> str:
        is_whole = len(word) < SHORTEST_BEGINNING or self._index.using(desk, [word], 1)
        return word if is_whole else f"{word}*"

    def _table(self, desk: str) -> VectorTable | None:
        for number, owner, vector in self._index.vectors(MEANING_ENCODER, self._loaded):
            self._tables[owner].add(number, vector)
            self._loaded = number
        oldest = self._index.span().start
        for table in self._tables.values():
            table.drop_before(oldest)
        return self._tables.get(desk)

    def _hits(self, scored: Iterable[tuple[int, float]], limit: int) -> list[Hit]:
        found = ((self._index.describe(number), score) for number, score in scored)
        hits = (Hit(row[0], row[1], round(score, 4), row[2]) for row, score in found if row)
        return list(islice(hits, limit))
