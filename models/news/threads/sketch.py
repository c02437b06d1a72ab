"""What is kept of a story, to compare later ones with."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import hypot, log

from wirelens.models.news.report import Report
from wirelens.models.news.threads.routine import is_price_report, routine_of
from wirelens.models.news.threads.vocabulary import Vocabulary
from wirelens.models.text.name_words import COMPANY_FORMS, TRADES

UNIT = 200
"""The length of a sketch's terms as a vector. Whole weights add up alike in any order."""
_TERMS, _SENTENCES, _LETTERS, _STEM = 70, 30, 1_000, 6
_OPENING, _NAME, _SURNAME, _SLIGHT = 3, 1.2, 1.5, 0.3
_WORD = re.compile(r"[^\W\d_][\w.]*")
_FIGURE = re.compile(r"\d[\d.,]{0,15}\d")
_SAID = re.compile(r"((?:\b[A-Z][\w.'’-]{0,30} ){1,7})(?:said|says|sees|told)\b")
_OF_OFFICE = re.compile(r"\w['’]s [A-Z]")


@dataclass(frozen=True, slots=True)
class Sketch:
    """A story's most telling terms, which are stems and figures, by tf-idf."""

    terms: dict[str, int]
    """Those of the names that open the story come first, and then those of its other names."""
    subjects: int
    names: int
    """How many terms are of the first kind; and of either."""
    routine: int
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
    """In how many sentences each term stands. The headline and the lead count for more.

    A price report has none, and so stays alone.
    """
    counts: Counter[str] = Counter()
    if is_price_report(report):
        return counts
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
    emphasis |= dict.fromkeys(slight := _speaker(report) | _trades(report), _SLIGHT)
    weights = {
        term: (1 + log(count)) * emphasis.get(term, 1) * vocabulary.rarity(term)
        for term, count in counts.items()
    }
    kept = sorted(weights, key=weights.__getitem__, reverse=True)[:_TERMS]
    length = hypot(*(weights[term] for term in kept))
    opening = {stem_of(w) for n in report.opening or [0] for w in article.sentences[n].words}
    subjects = (named & opening) - slight
    kept.sort(key=lambda term: (term not in subjects, term not in named))
    return Sketch(
        terms={term: max(round(UNIT * weights[term] / length), 1) for term in kept},
        subjects=len(subjects.intersection(kept)),
        names=len(named.intersection(kept)),
        routine=routine_of(report),
    )


def _named(report: Report) -> set[str]:
    names = [*report.article.names, *(name for one in report.statements for name in one.names)]
    if not any(report.article.sentences[place].names for place in report.opening):
        # Above a table there is no sentence to find a name in, but the headline has its capitals.
        names += [word for word in _WORD.findall(report.headline) if word[0].isupper()]
    return {stem for name in names for stem in stems_in(name)}


def _trades(report: Report) -> set[str]:
    """The "Shipping" of a firm's name would make that one name count as two."""
    firms = (name for name, kind in report.article.names.items() if kind == "organisation")
    return {stem_of(w) for name in firms for w in name.lower().split()[1:] if w in TRADES}


def _speaker(report: Report) -> set[str]:
    """The name and post of one whom the opening quotes. A minister speaks of many events."""
    article, found = report.article, set[str]()
    people = {name.split()[-1] for name, kind in article.names.items() if kind == "person"}
    for text in (report.headline, *(article.sentences[place].text for place in report.opening)):
        for run in _SAID.findall(text[:_LETTERS]):
            if run.split()[-1] in people or _OF_OFFICE.search(run):
                found.update(stems_in(run))
    return found
