"""The stories that match a relation's context (Tariq, 2016, section 4.4.3.2)."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from wirelens.models.relations.entities.mentions import OPENING, Mentions, Pair
from wirelens.models.relations.window import Window

MATCH = 0.05
_IN_PASSING = 1
"""Of four signs: each end is a subject, a sentence links them, and that comes early."""


def signature(
    words: Iterable[str], window: Window, without: Collection[Mentions] = ()
) -> dict[str, float]:
    """psi at length one: each word's tf-idf, summed over the window."""
    counts = Counter({word: window.per_word[word] for word in words})
    counts -= Counter(word for story in without for word in story.vocabulary() & counts.keys())
    size = len(window.stories) - len(without) + 1
    weights = {word: n * math.log(size / n) for word, n in counts.items()}
    length = math.hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


def match(story: Mentions, context: Mapping[str, float]) -> float:
    return sum(context.get(word, 0.0) for word in story.words) / math.sqrt(len(story.words) or 1)


def related_stories(
    pair: Pair, words: Iterable[str], window: Window, day: int
) -> list[tuple[Mentions, float]]:
    """Those that had come by that day and tell of the two together. Of near copies, one.

    The dissertation takes any that name either end, which for two countries is any news at all.
    """
    later = [s for s in window.stories.values() if s.heard > day]
    context, links = signature(words, window, later), window.linking.get(pair, {})
    found: dict[str, tuple[int, float, Mentions]] = {}
    for story in window.stories_naming(min(pair, key=lambda end: len(window.naming.get(end, ())))):
        link, subjects = links.get(story.story_id), len({*pair} & {*story.subjects})
        closeness = subjects + (link is not None) + (link is not None and link.position < OPENING)
        score, is_stated = match(story, context), any(s.is_between(pair) for s in story.statements)
        is_on_subject = (score >= MATCH or not context) and closeness > _IN_PASSING
        is_about = is_stated or (is_on_subject and (link or subjects == 2))
        if is_about and max(story.day, story.heard) <= day:
            found[story.family] = closeness, score, story
    ranked = sorted(found.values(), key=lambda each: (-each[0], -each[1]))
    return [(story, score) for _, score, story in ranked]
