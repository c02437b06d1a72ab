"""What a pair's own sentences say: a few to quote, and a label."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from wirelens.models.relations.mentions import Link
from wirelens.models.relations.window import Window

QUOTES = 3
_LABEL_WORDS = 3
_LATEST = 30


@dataclass(frozen=True)
class Quote:
    story_id: str
    sentence: str


@dataclass(frozen=True)
class Account:
    words: list[str]
    """What the pair is in the news for. Empty when its sentences share no word."""
    share: float
    """The share of the pair's latest sentences that use one of the words."""
    quotes: list[Quote]

    @property
    def label(self) -> str:
        return ", ".join(self.words) or "named together"


def account_of(reports: Mapping[str, Link], window: Window) -> Account:
    """Words are weighted by tf-idf. The quotes are the sentences most typical of the pair."""
    latest = list(reports.items())[-_LATEST:]
    counts = Counter(word for _, link in latest for word in link.words)
    stories = len(window.stories) + 1
    weights = {
        word: (count - 1) * math.log(stories / window.per_word[word])
        for word, count in counts.items()
        if count > 1
    }
    words = sorted(weights, key=lambda word: -weights[word])[:_LABEL_WORDS]
    using = sum(any(word in link.words for word in words) for _, link in latest)

    def typical(report: tuple[str, Link]) -> float:
        link = report[1]
        return sum(weights.get(word, 0.0) for word in link.words) / math.sqrt(len(link.words) + 5)

    best = sorted(latest, key=typical)[::-1][:QUOTES]  # of equals, the newest
    quotes = [Quote(story_id, link.sentence) for story_id, link in best]
    return Account(words, using / len(latest) if words else 1.0, quotes)
