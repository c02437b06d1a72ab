"""How much a thread's stories of one span matter: a sum of points, as in docs/briefing.md."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

from wirelens.models.news.importance import ACTION_POINTS
from wirelens.models.text.name_search import handles

_SEVERITY = {"high": 4.0, "medium": 2.0, "low": 0.7}
_GROWTH, _SOURCES, _ACTS, _FURTHER_ALERTS = 2.5, 1.0, 0.4, 0.3
_WITH_FIGURES, _UNSTATED, _ASIDE = 0.2, 0.7, 0.3
_MOST_OF_THE_REST = 0.7
"""No number of tables, or of stories about others, counts for more than one plain story."""
_FIGURE = re.compile(r"\d[\d.,/-]*")
_FIGURES_IN_PROSE = 0.1


@dataclass(frozen=True)
class Piece:
    """What the ranking needs of one story."""

    headline: str
    lead: str = ""
    source: str | None = None
    subjects: Sequence[str] = ()
    actions: Sequence[str] = ()
    """Of the statements in its headline and its lead."""
    severities: Sequence[str] = ()
    """Of the alerts that it raised."""

    @property
    def act_points(self) -> float:
        """Even talks and criticism are more than no act at all."""
        acts = (one for one in self.actions if one not in ("other", "works_for"))
        return _ACTS * max((max(ACTION_POINTS.get(one, 0), 1) for one in acts), default=0)

    @property
    def alert_points(self) -> float:
        return max((_SEVERITY[one] for one in self.severities), default=0)

    @property
    def worth(self) -> float:
        """How much of a story it is. Prices, results and tables are mostly figures."""
        if self.act_points or self.alert_points:
            return 1
        words = (self.lead or self.headline).split()
        figures = sum(bool(_FIGURE.search(word)) for word in words)
        return _WITH_FIGURES if figures > _FIGURES_IN_PROSE * len(words) else _UNSTATED


def newsworthiness(pieces: Sequence[Piece]) -> float:
    """Growth, sources, the gravest act and the alerts, each with diminishing returns.

    >>> table = [Piece(f"Harbour tonnage {n}", subjects=["Arle"]) for n in range(40)]
    >>> suit = [Piece("Arle sues Brenn", subjects=["Arle", "Brenn"], actions=["sue"])]
    >>> newsworthiness(suit) > newsworthiness(table)
    True
    """
    originals = _originals(pieces)
    central, aside = _parted(originals)
    prose = [one for one in central if one.worth > _WITH_FIGURES]
    rest = _WITH_FIGURES * (len(central) - len(prose)) + _ASIDE * sum(one.worth for one in aside)
    stories = sum(one.worth for one in prose) + min(rest, _MOST_OF_THE_REST)
    sources = len({one.source for one in prose})
    gravest, *further = sorted((one.alert_points for one in originals), reverse=True)
    return (
        _GROWTH * log2(1 + stories)
        + _SOURCES * log2(max(sources, 1))
        + max((one.act_points for one in central), default=0)
        + gravest
        + _FURTHER_ALERTS * sum(further[:2])
    )


def by_weight(pieces: Sequence[Piece]) -> list[int]:
    """Their places, with first the one that best stands for all. Equals keep their order."""
    words = [set(_wording(one.headline).split()) for one in pieces]
    counts = Counter(word for each in words for word in each if len(word) > 3)
    common = sum(sorted(counts.values())[-5:]) or 1

    def weight(place: int) -> float:
        piece, typical = pieces[place], sum(counts[word] for word in words[place]) / common
        return piece.alert_points + piece.act_points + piece.worth + 3 * min(typical, 1)

    return sorted(range(len(pieces)), key=lambda place: -weight(place))


def _wording(text: str) -> str:
    return " ".join(re.findall(r"\w+", _FIGURE.sub("", text).casefold()))


def _originals(pieces: Sequence[Piece]) -> list[Piece]:
    """A copy has the headline or the lead of another story, perhaps with other figures."""
    seen: set[str] = set()
    originals = []
    for piece in sorted(pieces, key=lambda one: (-one.alert_points, -one.act_points)):
        own = {_wording(piece.headline), _wording(piece.lead)} - {""}
        if seen.isdisjoint(own):
            originals.append(piece)
        seen |= own
    return originals


def _parted(pieces: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """Those about the commonest subject, and the rest. In a series, each is about someone else."""
    keys = [_subject_keys(one) for one in pieces]
    counts: Counter[str] = Counter()
    for piece, own in zip(pieces, keys, strict=True):
        counts.update(dict.fromkeys(own, round(10 * piece.worth)))
    commonest = min(counts, key=lambda key: (-counts[key], key), default=None)
    return (
        [one for one, own in zip(pieces, keys, strict=True) if commonest in own],
        [one for one, own in zip(pieces, keys, strict=True) if commonest not in own],
    )


def _subject_keys(piece: Piece) -> set[str]:
    """Nameless stories are of one thing, such as a storm, if their leads tell their headlines."""
    if piece.subjects:
        return {key for name in piece.subjects for key in handles(name)}
    headline, lead = (set(_wording(text).split()) for text in (piece.headline, piece.lead))
    return {""} if sum(len(word) > 3 for word in headline & lead) > 1 else set()
