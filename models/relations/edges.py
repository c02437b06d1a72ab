"""Which pairs are related now, and what has changed since that was last said."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from wirelens.models.relations.context.types import RelationType
from wirelens.models.relations.entities.mentions import Pair, pair_key
from wirelens.models.relations.evidence import Account, Quote, account_of
from wirelens.models.relations.g_squared import g_squared
from wirelens.models.relations.window import Window

MIN_STORIES = 2
MIN_MENTIONS = 3
ENTRY_STRENGTH = 10.83
"""Chi-squared with one degree of freedom at p = 0.001."""
EXIT_STRENGTH = 6.63
"""The same at p = 0.01. The gap keeps an edge from flickering."""
_UNSEEN_STORIES = 20
"""Imagined stories that name neither, so that a young window on one subject has any edges."""
_NOTABLE_CHANGE = 0.2
_STORIES_WITHOUT_SUBJECT = 4

Typer = Callable[[Pair, Account, Sequence[RelationType]], list[RelationType]]


@dataclass(frozen=True)
class Edge:
    pair: Pair
    strength: float
    """Zero ends the edge."""
    stories: int = 0
    types: list[RelationType] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)


@dataclass
class Edges:
    published: dict[str, Edge] = field(default_factory=dict)

    def candidates(self, window: Window) -> list[Pair]:
        supported = (pair for pair, links in window.linking.items() if len(links) >= MIN_STORIES)
        return [*supported, *(edge.pair for edge in self.published.values())]

    def refresh(self, window: Window, pairs: Iterable[Pair], typer: Typer) -> list[Edge]:
        changes = (self._change(window, pair, typer) for pair in sorted(set(pairs)))
        return [edge for edge in changes if edge]

    def _change(self, window: Window, pair: Pair, typer: Typer) -> Edge | None:
        before = self.published.get(pair_key(pair))
        strength = (
            _strength(window, pair) if len(window.linking.get(pair, ())) >= MIN_STORIES else 0
        )
        is_strong = strength >= (EXIT_STRENGTH if before else ENTRY_STRENGTH)
        reports = window.reports(pair) if is_strong else {}
        if before and reports and _still_holds(before, strength, window, len(reports)):
            return None
        account = account_of(reports, window) if len(reports) >= MIN_STORIES else None
        # A few sentences with no subject in common are a coincidence, or a list.
        if account is None or (not account.weights and len(reports) < _STORIES_WITHOUT_SUBJECT):
            return Edge(pair, 0.0) if self.published.pop(pair_key(pair), None) else None
        types = typer(pair, account, before.types if before else [])
        edge = Edge(pair, strength, len(reports), types, account.quotes)
        self.published[pair_key(pair)] = edge
        return edge


def _strength(window: Window, pair: Pair) -> float:
    first, second = (window.naming[entity].keys() for entity in pair)
    both, total = len(first & second), len(window.families) + _UNSEEN_STORIES
    return g_squared(both, len(first), len(second), total) if both >= MIN_MENTIONS else 0.0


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
