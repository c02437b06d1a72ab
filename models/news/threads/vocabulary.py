"""How rare each term is on a desk's wire."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log

MAX_TERMS = 30_000
_UNSEEN = 50
"""So many stories are taken to have come before, or a new desk would find every word common."""


@dataclass
class Vocabulary:
    """In how many stories each term has stood. When it is full, all counts are halved.

    >>> vocabulary = Vocabulary()
    >>> for terms in (["said", "quake"], ["said", "bid"], ["said"]):
    ...     vocabulary.learn_one(terms)
    >>> vocabulary.rarity("said") < vocabulary.rarity("quake") < vocabulary.rarity("coup")
    True
    """

    stories: int = 0
    counts: dict[str, int] = field(default_factory=dict)

    def learn_one(self, terms: Iterable[str]) -> None:
        self.stories += 1
        for term in terms:
            self.counts[term] = self.counts.get(term, 0) + 1
        while len(self.counts) > MAX_TERMS:
            self.stories = (self.stories + 1) // 2
            self.counts = {term: count // 2 for term, count in self.counts.items() if count > 1}

    def rarity(self, term: str) -> float:
        return log((self.stories + _UNSEEN) / (self.counts.get(term, 0) + 1))
