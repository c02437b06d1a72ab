"""How much a thread's stories of one span matter: a sum of points, as in docs/briefing.md."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

from wirelens.models.news.importance import ACTION_POINTS
from wirelens.models.text.name_search import handles
from wirelens.models.text.name_words import TRADES

_SEVERITY = {"high": 3.5, "medium": 1.5, "low": 0.5}
_GROWTH, _SOURCES, _ACTS, _FURTHER_ALERTS = 3.0, 1.0, 0.4, 0.3
_WITH_FIGURES, _UNSTATED, _ASIDE = 0.2, 0.7, 0.3
_MOST_OF_THE_REST = 0.7
"""No number of tables, or of stories about others, counts for more than one plain story."""
_TYPICAL, _HABIT, _SHARED_NAMES = 3.0, 0.8, 3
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
    names: Sequence[str] = ()
    """All that it mentions."""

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


def newsworthiness(pieces: Sequence[Piece], usual: float = 0) -> float:
    """Growth, sources, the gravest act and the alerts, each with diminishing returns.

    `usual` is how many stories the thread has had of late in so long a time: a daily report does
    not grow by coming out again.

    >>> table = [Piece(f"Harbour tonnage {n}", subjects=["Arle"]) for n in range(40)]
    >>> suit = [Piece("Arle sues Brenn", subjects=["Arle", "Brenn"], actions=["sue"])]
    >>> newsworthiness(suit) > newsworthiness(table)
    True
    """
    originals = _originals(pieces)
    places = set(main_pieces(originals))
    central = [one for place, one in enumerate(originals) if place in places]
    aside = [one for place, one in enumerate(originals) if place not in places]
    prose = [one for one in central if one.worth > _WITH_FIGURES]
    rest = _WITH_FIGURES * (len(central) - len(prose)) + _ASIDE * sum(one.worth for one in aside)
    stories = sum(one.worth for one in prose) + min(rest, _MOST_OF_THE_REST)
    stories *= 1 - _HABIT * min(usual / len(pieces), 1)
    sources = len({one.source for one in prose})
    gravest, *further = sorted((one.alert_points for one in central), reverse=True)
    return (
        _GROWTH * log2(1 + stories)
        + _SOURCES * log2(max(sources, 1))
        + max(one.act_points for one in central)
        + gravest
        + _FURTHER_ALERTS * sum(further[:2])
    )


def main_pieces(pieces: Sequence[Piece]) -> list[int]:
    """The places of those that tell its news, with first the one that best stands for all.

    Equals keep their order. A story that is not related to the first is left out: in a
    series, such as the day's appointments, each is about someone else.
    """
    words = [{w for w in _wording(one.headline).split() if len(w) > 3} for one in pieces]
    counts = Counter(word for each in words for word in each)
    common = sum(sorted(counts.values())[-5:]) or 1

    def weight(place: int) -> float:
        piece, typical = pieces[place], sum(counts[word] for word in words[place]) / common
        return piece.alert_points + piece.act_points + piece.worth + _TYPICAL * min(typical, 1)

    best, *rest = sorted(range(len(pieces)), key=lambda place: -weight(place))
    return [best, *(one for one in rest if _are_related(pieces[best], pieces[one]))]


def _are_related(one: Piece, other: Piece) -> bool:
    """Papers that report one event head it with different names, but mention the same ones."""
    if len(set(one.names).intersection(other.names)) >= _SHARED_NAMES:
        return True
    return not _subject_keys(one).isdisjoint(_subject_keys(other))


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


def _subject_keys(piece: Piece) -> set[str]:
    """Nameless stories are of one thing, such as a storm, if their leads tell their headlines."""
    if piece.subjects:
        return {key for name in piece.subjects for key in handles(name) if key not in TRADES}
    headline, lead = (set(_wording(text).split()) for text in (piece.headline, piece.lead))
    return {""} if sum(len(word) > 3 for word in headline & lead) > 1 else set()
