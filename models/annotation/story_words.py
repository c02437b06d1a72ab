"""The chance that a word of the story belongs in the photo's caption (Tariq, 2016, Eq. 4.26)."""

import math
from collections.abc import Iterator

from wirelens.models.annotation.contexts import Contexts
from wirelens.models.annotation.memory import PhotoMemory
from wirelens.models.text.article import Article

MAX_WORDS = 150
PRIOR_STRENGTH = 1.0
"""How many captions' worth of trust the prior has against a context's own counts."""

# A logistic model over features that mean the same in any story; docs/methods.md says how it was
# fitted. It stands in for Eq. 4.26 until editors' captions arrive, and smooths it afterwards.
_WEIGHTS = {
    "bias": -3.0,
    "log_count": 1.0,
    "log_position": -0.4,
    "log_length": 0.0,
    "headline": 0.5,
    "name": 1.0,
    "verb": -0.5,
    "modifier": -0.5,
}


def prior_words(article: Article) -> dict[str, float]:
    """The story's likeliest caption words, judged by the story alone."""
    chances = {
        word: 1 / (1 + math.exp(-sum(_WEIGHTS[name] * x for name, x in features.items())))
        for word, features in word_features(article)
    }
    return dict(sorted(chances.items(), key=lambda item: -item[1])[:MAX_WORDS])


def story_words(
    memory: PhotoMemory, priors: dict[str, float], contexts: Contexts
) -> dict[str, float]:
    """Scale each prior's odds by how much more often than expected editors used that word."""
    known = [(memory.contexts[name], p) for name, p in contexts.items() if name in memory.contexts]
    chances = {}
    for word, prior in priors.items():
        observed = sum(p * context.observed[word] for context, p in known)
        expected = sum(p * context.expected[word] for context, p in known) / 1000
        odds = prior / (1 - prior) * (observed + PRIOR_STRENGTH) / (expected + PRIOR_STRENGTH)
        chances[word] = odds / (1 + odds)
    return chances


def word_features(article: Article) -> Iterator[tuple[str, dict[str, float]]]:
    first_seen: dict[str, int] = {}
    headline: set[str] = set()
    position = 0
    for sentence in article.sentences:
        if sentence.part == "headline":
            headline.update(sentence.words)
            continue
        for word in sentence.words:
            first_seen.setdefault(word, position)
        position += sentence.prose
    counts = article.word_counts()
    length = math.log1p(counts.total())
    for word, count in counts.items():
        kind = article.kinds[word]
        yield (
            word,
            {
                "bias": 1,
                "log_count": math.log(count),
                "log_position": math.log1p(first_seen.get(word, position)),
                "log_length": length,
                "headline": word in headline,
                "name": kind == "name",
                "verb": kind == "verb",
                "modifier": kind == "modifier",
            },
        )
