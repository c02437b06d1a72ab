"""What is kept of a story, to compare later ones with."""

from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from math import hypot, log

from wirelens.models.news.report import Report
from wirelens.models.news.threads.vocabulary import Vocabulary

_TERMS = 40


@dataclass(frozen=True, slots=True)
class Sketch:
    """A story's most telling terms."""

    terms: dict[str, int]


def terms_of(report: Report) -> Counter[str]:
    terms: Counter[str] = Counter()
    for place, sentence in enumerate(report.article.sentences[:40]):
        for word in sentence.words:
            terms[word.removesuffix("s")[:7]] += 3 if place < 2 else 1
    return terms


def sketch_of(terms: Counter[str], vocabulary: Vocabulary) -> Sketch:
    weights = {term: (1 + log(n)) * vocabulary.rarity(term) for term, n in terms.items()}
    kept = nlargest(_TERMS, weights, key=weights.__getitem__)
    length = hypot(*(weights[term] for term in kept))
    return Sketch({term: round(100 * weights[term] / length) for term in kept})
