"""The stories that match a relation's context (Tariq, 2016, section 4.4.3.2)."""

import math
from collections.abc import Iterable, Mapping

from wirelens.models.relations.entities.mentions import Mentions, Pair
from wirelens.models.relations.window import Window

MATCH = 0.05


def signature(words: Iterable[str], window: Window) -> dict[str, float]:
    """psi at length one: each word's tf-idf, summed over the window."""
    counts = {word: window.per_word[word] for word in words if word in window.per_word}
    weights = {word: n * math.log((len(window.stories) + 1) / n) for word, n in counts.items()}
    length = math.hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


def match(story: Mentions, context: Mapping[str, float]) -> float:
    return sum(context.get(word, 0.0) for word in story.words) / math.sqrt(len(story.words) or 1)


def related_stories(
    pair: Pair, context: Mapping[str, float], window: Window
) -> list[tuple[Mentions, float]]:
    """Those that name either end, best first; of near copies, one."""
    stories = {story.family: story for entity in pair for story in window.stories_naming(entity)}
    matches = ((story, match(story, context)) for story in stories.values())
    return sorted((found for found in matches if found[1] >= MATCH), key=lambda found: -found[1])
