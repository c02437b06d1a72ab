"""P(context | photo): scene, topics, category and keywords, joined by Eq. 4.4 of Tariq, 2016."""

from collections.abc import Mapping, Sequence

GENERAL = "general"
_MAX_KEYWORDS = 8
_WEIGHTS = {"scene": 1.0, "category": 0.7, "topic": 0.5, "keyword": 0.2}
_GENERAL_WEIGHT = 0.5

Contexts = dict[str, float]


def contexts_of(
    scenes: Mapping[int, float],
    topics: Mapping[int, float],
    category: str | None,
    keywords: Sequence[str],
) -> Contexts:
    """Every photo is also in the general context, which carries the words of no special one."""
    keywords = keywords[:_MAX_KEYWORDS]
    sources: dict[str, Mapping[int, float] | Mapping[str, float]] = {
        "scene": scenes,
        "topic": topics,
        "category": {category.casefold(): 1.0} if category else {},
        "keyword": {keyword.casefold(): 1 / len(keywords) for keyword in keywords},
    }
    weights = {GENERAL: _GENERAL_WEIGHT} | {
        f"{source}:{name}": _WEIGHTS[source] * share
        for source, shares in sources.items()
        for name, share in shares.items()
    }
    total = sum(weights.values())
    return {context: weight / total for context, weight in weights.items()}
