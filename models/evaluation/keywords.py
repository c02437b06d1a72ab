"""Suggested keywords against the words of editors' captions and tags. All but N+ are out of 100."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean

PER_WORD_AT, PER_PHOTO_AT = 5, 10


def keyword_scores(
    suggested: Sequence[Sequence[str]], written: Sequence[Collection[str]]
) -> dict[str, float]:
    """Per word, as in the annotation literature, and per photo.

    >>> keyword_scores([["ship", "sea"], ["sea"]], [{"ship"}, {"sea", "gull"}])["Word P"]
    50.0
    """
    pairs = list(zip(suggested, written, strict=True))
    said = Counter(word for words, _ in pairs for word in words[:PER_WORD_AT])
    true = Counter(word for _, words in pairs for word in words)
    hits = Counter(word for ours, theirs in pairs for word in ours[:PER_WORD_AT] if word in theirs)
    return {
        "Word P": 100 * fmean(hits[word] / (said[word] or 1) for word in true),
        "Word R": 100 * fmean(hits[word] / true[word] for word in true),
        "N+": len(hits),
        "F1 at 10": 100 * f1_at_ten(suggested, written),
    }


def f1_at_ten(suggested: Sequence[Sequence[str]], written: Sequence[Collection[str]]) -> float:
    found = [
        (sum(word in theirs for word in ours[:PER_PHOTO_AT]), len(theirs))
        for ours, theirs in zip(suggested, written, strict=True)
    ]
    precision = fmean(hits / PER_PHOTO_AT for hits, _ in found)
    recall = fmean(hits / wanted for hits, wanted in found)
    return precision and 2 * precision * recall / (precision + recall)
