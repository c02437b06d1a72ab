"""context-EXT: the story's sentence that best matches the expected caption words.

Tariq, 2016, Eq. 4.28, among the sentences that can stand alone, and with two priors added: early
sentences, and those near the length that the desk's editors write.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from wirelens.models.text.article import Article, Sentence

METHOD = "context-ext"
CHOICES = 4
POSITION_DECAY = 0.15
LENGTH_TOLERANCE = 1.2
HEADLINE_WEIGHT = 0.7
"""A headline is true but telegraphic, so it has to be clearly the better match."""


@dataclass(frozen=True)
class Choice:
    sentence: Sentence
    score: float


def extract(article: Article, chances: Mapping[str, float], length: float) -> list[Choice]:
    """The best few sentences, best first; none when the story has nothing that stands alone."""
    choices: dict[str, Choice] = {}
    norm = math.hypot(*chances.values())
    position = 0
    for sentence in article.sentences:
        if sentence.standalone:
            place = (1 + position) ** -POSITION_DECAY
            weight = HEADLINE_WEIGHT if sentence.part == "headline" else place
            stretch = math.log(len(sentence.text.split()) / length) / LENGTH_TOLERANCE
            score = _cosine(sentence, chances, norm) * weight * math.exp(-(stretch**2) / 2)
            choices.setdefault(sentence.text, Choice(sentence, score))
        position += sentence.prose
    return sorted(choices.values(), key=lambda choice: -choice.score)[:CHOICES]


def _cosine(sentence: Sentence, chances: Mapping[str, float], norm: float) -> float:
    """A word counts once, so repeating a name gains a sentence nothing."""
    words = dict.fromkeys(sentence.words)
    overlap = sum(chances.get(word, 0.0) for word in words)
    return overlap / (norm * math.sqrt(len(words))) if overlap else 0.0
