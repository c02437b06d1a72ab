"""The network of one day: the open one, or an earlier one as it was at its close."""

from dataclasses import dataclass, replace
from itertools import combinations

from wirelens.models.relations.context.types import Likeness, context_pairs
from wirelens.models.relations.drift import Trend, trend
from wirelens.models.relations.edges import Edge
from wirelens.models.relations.entities.mentions import Pair, pair_key
from wirelens.models.relations.events import Event
from wirelens.models.relations.network import Network


@dataclass(frozen=True)
class View:
    """Each list has the strongest first."""

    day: int
    is_open: bool
    edges: list[Edge]
    trends: dict[Pair, Trend]
    events: list[Event]
    alike: list[Likeness]


def view_of(network: Network, day: int | None) -> View:
    """Of a day that a state of format 1 or 2 recorded, it has what that state has."""
    history, closes, trends = network.history, network.closes, {}
    if day is None or day >= network.hour // 24:
        day, is_open, is_whole = network.today, True, network.open_day.hour is not None
        edges = [
            replace(e, strength=round(e.strength, 2)) for e in network.edges.published.values()
        ]
        events = network.events.preview(network.edges.published.values(), day)
        alike = context_pairs(network.nelasso, network.groups.groups, network.window)
        trends = network.trends(day) if is_whole else {}
    else:
        day, is_open = min(day, network.today), False
        edges, is_whole = [history.edge(*each) for each in history.on(day)], closes.has(day)
        events = closes.events_on(day) if is_whole else network.events.on(day)
        alike = closes.context_on(day, network.clock.today)
        kept = closes.trends.on(day)
        trends = {e.pair: kept[key] for e in edges if (key := pair_key(e.pair)) in kept}
    for pair in (edge.pair for edge in edges if edge.pair not in trends):
        trends[pair] = trend([point for point in history.of(pair) if point.day <= day], day)
    edges.sort(key=lambda edge: (-edge.strength, edge.pair))
    alike.sort(key=lambda one: (-one.cosine, one.pair))
    events = _ranked(events, edges) if is_whole else events
    return _spelled_alike(View(day, is_open, edges, trends, events, alike))


def _ranked(events: list[Event], edges: list[Edge]) -> list[Event]:
    strengths = {edge.pair: edge.strength for edge in edges}

    def strength(event: Event) -> float:
        return sum(strengths.get(pair, 0.0) for pair in combinations(event.entities, 2))

    return sorted(events, key=lambda event: (-strength(event), event.id))


def _spelled_alike(view: View) -> View:
    """Labels of the same words take the order that the strongest of them has."""
    spellings: dict[frozenset[str], str] = {}

    def spelled(label: str) -> str:
        return spellings.setdefault(frozenset(label.split(", ")), label)

    edges = [
        replace(edge, types=[replace(kind, label=spelled(kind.label)) for kind in edge.types])
        for edge in view.edges
    ]
    alike = [replace(one, label=spelled(one.label)) for one in view.alike]
    return replace(view, edges=edges, alike=alike)
