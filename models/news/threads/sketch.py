"""What is kept of a story, to compare later ones with."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import hypot, log

from wirelens.models.news.report import Report
from wirelens.models.news.threads.vocabulary import Vocabulary
from wirelens.models.text.name_words import COMPANY_FORMS

UNIT = 200
"""The length of a sketch's terms as a vector. Whole weights add up alike in any order."""
_TERMS, _SENTENCES, _LETTERS, _STEM = 70, 30, 1_000, 6
_OPENING, _NAME, _SURNAME = 3, 1.2, 1.5
_ALL_FIGURES, _BRIEF_WORDS, _BRIEF = 0.07, 200, 0.3
"""With this share of figures among its words, a story is no more than those. A brief needs less."""
_WITH_ACT, _SAMPLE = 0.6, 12
_NUMBER = re.compile(
    r"\d[\d.,/-]*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten) "
    r"(?=billion|million|mln|pct|percent|cents|cts|dlrs|dollars)"
)
_WORD = re.compile(r"[^\W\d_][\w.]*")
_FIGURE = re.compile(r"\d[\d.,]{0,15}\d")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\b(?:(?:19|20)\d\d\b|\d\d?:\d\d|\d+ ?/ ?\d+ ?/ ?\d+|{_MONTH}[a-z]*\.? \d\d?\b"
    rf"|\d+[ -]+(?:year|day|{_MONTH}))",
)


@dataclass(frozen=True, slots=True)
class Sketch:
    """A story's most telling terms, which are stems and figures, by tf-idf."""

    terms: dict[str, int]
    """Those of the names that open the story come first, and then those of its other names."""
    subjects: int
    names: int
    """How many terms are of the first kind; and of either."""
    figures: int
    """From 0 to 100: how far it is a report of figures, such as a table of earnings."""

    def product(self, other: "Sketch") -> int:
        return sum(self.terms[t] * other.terms[t] for t in self.terms.keys() & other.terms.keys())


@lru_cache(maxsize=20_000)
def stem_of(word: str) -> str:
    """A flash in capitals is not lemmatised as its story is."""
    return word.lower().replace(".", "").removesuffix("s")[:_STEM]


def stems_in(text: str) -> list[str]:
    return [stem_of(word) for word in _WORD.findall(text)]


def counts_of(report: Report) -> Counter[str]:
    """In how many sentences each term stands. The headline and the lead count for more."""
    counts: Counter[str] = Counter()
    for place, sentence in enumerate(report.article.sentences[:_SENTENCES]):
        stems = [stem_of(word) for word in sentence.words if word not in COMPANY_FORMS]
        weight = _OPENING if place in (report.opening or [0]) else 1
        for term in dict.fromkeys([*stems, *_FIGURE.findall(sentence.text[:_LETTERS])]):
            counts[term] += weight
    return counts


def sketch_of(report: Report, counts: Counter[str], vocabulary: Vocabulary) -> Sketch:
    article, named = report.article, _named(report)
    people = (name for name, kind in article.names.items() if kind == "person")
    emphasis = dict.fromkeys(named, _NAME)
    emphasis |= {stem: _SURNAME for name in people for stem in stems_in(name)[-1:]}
    weights = {
        term: (1 + log(count)) * emphasis.get(term, 1) * vocabulary.rarity(term)
        for term, count in counts.items()
    }
    kept = sorted(weights, key=weights.__getitem__, reverse=True)[:_TERMS]
    length = hypot(*(weights[term] for term in kept))
    opening = {stem_of(w) for n in report.opening or [0] for w in article.sentences[n].words}
    subjects = named & opening
    kept.sort(key=lambda term: (term not in subjects, term not in named))
    return Sketch(
        terms={term: max(round(UNIT * weights[term] / length), 1) for term in kept},
        subjects=len(subjects.intersection(kept)),
        names=len(named.intersection(kept)),
        figures=_figures(report),
    )


def _named(report: Report) -> set[str]:
    names = [*report.article.names, *(name for one in report.statements for name in one.names)]
    if not any(report.article.sentences[place].names for place in report.opening):
        # Above a table there is no sentence to find a name in, but the headline has its capitals.
        names += [word for word in _WORD.findall(report.headline) if word[0].isupper()]
    return {stem for name in names for stem in stems_in(name)}


def _figures(report: Report) -> int:
    """Dates, times and ages do not count."""
    text = " ".join(one.text[:_LETTERS] for one in report.article.sentences[:_SAMPLE])
    words = max(len(text.split()), 1)
    enough = _ALL_FIGURES * words * min(max(words / _BRIEF_WORDS, _BRIEF), 1)
    share = min(len(_NUMBER.findall(_DATE.sub("", text.lower()))) / enough, 1)
    has_act = any(one.line and one.action != "other" for one in report.statements)
    return round(100 * share * (_WITH_ACT if has_act else 1))
