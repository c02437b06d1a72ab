"""Who one story names, and the sentences in which it names them together."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from wirelens.models.text.article import Article, Sentence

MAX_NAMES = 200
MAX_LINKS = 60
_LIST_LENGTH = 8
"""A sentence with more names than this is a list, and says nothing of any two of them."""
_LONGEST_SENTENCE = 700

Pair = tuple[str, str]
"""Two entities in alphabetical order."""


@dataclass(frozen=True)
class Link:
    sentence: str
    entities: list[str]
    words: list[str]
    """Its nouns and verbs, which say what the link is about."""


@dataclass(frozen=True)
class Mentions:
    story_id: str
    day: int
    """Event time, in days since 1970 (UTC)."""
    entities: list[str]
    links: list[Link]

    def first_links(self) -> dict[Pair, Link]:
        """For each pair, the first sentence that names both: news puts the main fact first."""
        found: dict[Pair, Link] = {}
        for link in self.links:
            for pair in combinations(link.entities, 2):
                found.setdefault(pair, link)
        return found

    def words(self) -> list[str]:
        return list(dict.fromkeys(word for link in self.links for word in link.words))


def mentions_of(story_id: str, day: int, article: Article, entities: Mapping[str, str]) -> Mentions:
    kept = dict.fromkeys(list(dict.fromkeys(entities.values()))[:MAX_NAMES])
    links = []
    for sentence in article.sentences:
        named = sorted({entities.get(name, "") for name in sentence.names} & kept.keys())
        if 2 <= len(named) <= _LIST_LENGTH and len(sentence.text) <= _LONGEST_SENTENCE:
            links.append(Link(sentence.text, named, _subject_words(sentence, article)))
    return Mentions(story_id, day, list(kept), links[:MAX_LINKS])


def _subject_words(sentence: Sentence, article: Article) -> list[str]:
    return [w for w in dict.fromkeys(sentence.words) if article.kinds[w] in ("noun", "verb")]
