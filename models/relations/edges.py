"""Which pairs are related now, and what has changed since that was last said.

Whether a pair is related depends on the window alone, never on how it came to be so. A killed
story therefore leaves the edges that there would have been without it.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from wirelens.models.relations.acts import acts_between
from wirelens.models.relations.context.types import RelationType
from wirelens.models.relations.entities.mentions import Mentions, Pair, pair_key, pair_of
from wirelens.models.relations.entities.said import Said
from wirelens.models.relations.evidence import Account, Quote, account_of
from wirelens.models.relations.g_squared import g_squared
from wirelens.models.relations.window import Window

MIN_STORIES = 2
MIN_MENTIONS = 3
MIN_STRENGTH = 10.83
"""Chi-squared with one degree of freedom at p = 0.001."""
_COUNT_DIGITS = 5
_UNSEEN_STORIES = 20
"""Imagined stories that name neither, so that a young window on one subject has any edges."""
_NOTABLE_CHANGE = 0.2
_STORIES_WITHOUT_SUBJECT = 4

Typer = Callable[[Pair, Account, Sequence[RelationType]], list[RelationType]]
Ending = Literal["expired", "withdrawn", "diluted", "scattered", "unknown"]
"""Its stories left the window; one was killed or corrected; the names are too often apart; their
sentences share no subject; or it ended in a state of format 1 or 2."""


@dataclass(frozen=True)
class Edge:
    """A relation as it was last published."""

    pair: Pair
    strength: float
    """Zero ends the edge."""
    stories: int = 0
    types: list[RelationType] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)
    statements: list[Said] = field(default_factory=list)
    """Between the two; the newest first."""
    main: Said | None = None
    """The one of them that labels the main type, in place of its words."""


@dataclass
class Edges:
    """The published relations, by pair."""

    published: dict[str, Edge] = field(default_factory=dict)

    def candidates(self, window: Window) -> list[Pair]:
        supported = (pair for pair, links in window.linking.items() if len(links) >= MIN_STORIES)
        return [*supported, *(edge.pair for edge in self.published.values())]

    def unsettled(
        self, window: Window, stories: Iterable[Mentions], size_before: int, *, leaps: bool = False
    ) -> list[Pair]:
        """The pairs that these stories, by coming or going, have taken across the threshold.

        With `leaps`, an entity's count may have changed by more than one.
        """
        pairs: set[Pair] = set()
        for story in stories:
            named = set(story.entities)
            for entity in named & window.partners.keys():
                count, others = len(window.naming[entity]), window.partners[entity]
                has_stepped = leaps or _rounded(count - 1) != _rounded(count + 1)
                pairs.update(
                    pair_of(entity, o) for o in (others if has_stepped else others & named)
                )
        if _rounded(size_before + _UNSEEN_STORIES) != _rounded(
            len(window.families) + _UNSEEN_STORIES
        ):
            pairs.update(self.candidates(window))
        return [p for p in pairs if bool(_if_strong(window, p)) != (pair_key(p) in self.published)]

    def refresh(
        self, window: Window, pairs: Iterable[Pair], typer: Typer, revised: Container[Pair] = ()
    ) -> list[Edge]:
        """`revised` pairs have lost words to a kill or a correction, and are labelled anew."""
        changes = (self._change(window, p, typer, p in revised) for p in sorted(set(pairs)))
        return [edge for edge in changes if edge]

    def _change(self, window: Window, pair: Pair, typer: Typer, is_revised: bool) -> Edge | None:
        before = self.published.get(pair_key(pair))
        counts = _if_strong(window, pair)
        reports, strength = (window.reports(pair), g_squared(*counts)) if counts else ({}, 0.0)
        acts = acts_between(pair, window) if reports else ([], None)
        holds = (
            before is not None
            and (before.statements, before.main) == acts
            and bool(reports)
            and _still_holds(before, strength, window, len(reports))
        )
        if holds and not is_revised:
            return None
        account = account_of(reports, window) if len(reports) >= MIN_STORIES else None
        # A few sentences with no subject in common are a coincidence, or a list.
        if account is None or (not account.weights and len(reports) < _STORIES_WITHOUT_SUBJECT):
            return Edge(pair, 0.0) if self.published.pop(pair_key(pair), None) else None
        types = typer(pair, account, before.types if before else [])
        if holds and before and [t.label for t in types] == [t.label for t in before.types]:
            return None
        edge = Edge(pair, strength, len(reports), types, account.quotes, *acts)
        self.published[pair_key(pair)] = edge
        return edge


def ending_of(pair: Pair, window: Window, *, is_revised: bool, has_lost: bool) -> Ending:
    """Why a pair is no relation any more. `has_lost` tells that a story of its has just retired."""
    if is_revised or has_lost:
        return "withdrawn" if is_revised else "expired"
    is_supported = len(window.reports(pair)) >= MIN_STORIES
    return "scattered" if is_supported and _if_strong(window, pair) else "diluted"


def _if_strong(window: Window, pair: Pair) -> tuple[int, int, int, int] | None:
    """For a strong pair, how many stories name both, the first, the second, and anything."""
    if len(window.linking.get(pair, ())) < MIN_STORIES:
        return None
    ones, others = window.naming[pair[0]].keys(), window.naming[pair[1]].keys()
    both, first, second = len(ones & others), len(ones), len(others)
    total = len(window.families) + _UNSEEN_STORIES
    is_strong = _passes(both, _rounded(first)[-1], _rounded(second)[-1], _rounded(total)[0])
    return (both, first, second, total) if is_strong else None


@lru_cache(maxsize=2**16)
def _passes(both: int, first: int, second: int, total: int) -> bool:
    is_possible = both >= MIN_MENTIONS and max(first, second) < total
    return is_possible and g_squared(both, first, second, total) >= MIN_STRENGTH


@lru_cache(maxsize=4096)
def _rounded(count: int) -> range:
    """The counts that agree with it to five binary digits. A pair is judged at the end that is
    against it. Most stories then move no margin, and so unsettle few pairs."""
    width = 2 ** max(count.bit_length() - _COUNT_DIGITS, 0)
    lowest = count - count % width
    return range(lowest, lowest + width)


def _still_holds(edge: Edge, strength: float, window: Window, stories: int) -> bool:
    links = window.linking[edge.pair]
    return (
        edge.stories == stories
        and abs(strength / edge.strength - 1) < _NOTABLE_CHANGE
        and all(
            quote.story_id in links and links[quote.story_id].sentence == quote.sentence
            for quote in edge.quotes
        )
    )
