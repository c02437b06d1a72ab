"""Which pairs are related now, and what has changed since that was last said."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from wirelens.models.relations.evidence import Account, account_of
from wirelens.models.relations.g_squared import g_squared
from wirelens.models.relations.mentions import Pair
from wirelens.models.relations.window import Window

MIN_STORIES = 3
ENTRY_STRENGTH = 6.63
"""Chi-squared with one degree of freedom at p = 0.01."""
EXIT_STRENGTH = 3.84
"""The same at p = 0.05. The gap keeps an edge from flickering."""
_UNSEEN_STORIES = 20
"""Imagined stories that name neither, so that a young window on one subject has any edges."""
_NOTABLE_CHANGE = 0.2


@dataclass(frozen=True)
class Edge:
    pair: Pair
    strength: float
    """Zero ends the edge."""
    stories: int
    account: Account | None


@dataclass
class Edges:
    published: dict[str, dict[str, Edge]] = field(default_factory=dict)
    """By the pair's first name, then its second."""

    def __len__(self) -> int:
        return sum(map(len, self.published.values()))

    def refresh_all(self, window: Window) -> list[Edge]:
        supported = (pair for pair, links in window.linking.items() if len(links) >= MIN_STORIES)
        current = [edge.pair for edges in self.published.values() for edge in edges.values()]
        return self.refresh(window, [*supported, *current])

    def refresh(self, window: Window, pairs: Iterable[Pair]) -> list[Edge]:
        changes = (self._change(window, pair) for pair in sorted(set(pairs)))
        return [edge for edge in changes if edge]

    def _change(self, window: Window, pair: Pair) -> Edge | None:
        source, target = pair
        before = self.published.get(source, {}).get(target)
        reports = window.reports(pair)
        strength = _strength(window, pair) if len(reports) >= MIN_STORIES else 0.0
        if strength < (EXIT_STRENGTH if before else ENTRY_STRENGTH):
            return self._end(pair) if before else None
        if before and _still_holds(before, strength, window, len(reports)):
            return None
        edge = Edge(pair, strength, len(reports), account_of(reports, window))
        self.published.setdefault(source, {})[target] = edge
        return edge

    def _end(self, pair: Pair) -> Edge:
        source, target = pair
        del self.published[source][target]
        if not self.published[source]:
            del self.published[source]
        return Edge(pair, 0.0, 0, None)


def _strength(window: Window, pair: Pair) -> float:
    first, second = (window.naming[entity] for entity in pair)
    total = len(window.stories) + _UNSEEN_STORIES
    return g_squared(len(first & second), len(first), len(second), total)


def _still_holds(edge: Edge, strength: float, window: Window, stories: int) -> bool:
    links = window.linking[edge.pair]
    quotes = edge.account.quotes if edge.account else []
    return (
        edge.stories == stories
        and abs(strength / edge.strength - 1) < _NOTABLE_CHANGE
        and all(q.story_id in links and links[q.story_id].sentence == q.sentence for q in quotes)
    )
