"""The network on one day, as plain records that every output format is drawn from."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from wirelens.models.relations.context.signature import related_stories
from wirelens.models.relations.context.types import Likeness
from wirelens.models.relations.drift import Change, Trend, changes
from wirelens.models.relations.edges import Edge
from wirelens.models.relations.entities.mentions import pair_of
from wirelens.models.relations.network import Network
from wirelens.models.relations.view import View, view_of
from wirelens.streams.errors import UsageError
from wirelens.streams.journal.question import Question, Span
from wirelens.streams.journal.reader import Journal
from wirelens.streams.records.outputs import Quote, Stated, Weighted
from wirelens.streams.reports.entities import entity_of
from wirelens.streams.reports.timeline import Moment, timeline
from wirelens.streams.stages.relations import EPOCH, quoted, stated, weighted

_CONTEXT_PAIRS, _RELATED_STORIES, _DRIFT_DAYS = 50, 10, 30


class Link(BaseModel):
    """A relation, or two names in a like context."""

    source: str
    target: str
    kind: Literal["named_together", "shared_context"] = "named_together"
    strength: float
    stories: int = 0
    trend: Trend | None = None
    types: list[Weighted]
    evidence: list[Quote] = []
    statements: list[Stated] = Field(default=[], description="Between the two; the newest first")
    main: Stated | None = Field(default=None, description="The statement that gives the label")

    @property
    def about(self) -> str:
        """The main label. A phrase may be passive, so its action says how to read the arrow."""
        label = self.types[0].label
        return (
            f"{self.main.action}: {label}" if self.main and self.main.action != "other" else label
        )


class Event(BaseModel):
    """Three or more names that are all related by one type."""

    id: int
    entities: list[str]
    label: str
    first_day: date
    last_day: date


class Past(BaseModel):
    """A pair's relation from one day on."""

    day: date
    strength: float
    stories: int
    label: str


class Drift(BaseModel):
    """A day on which a relation or the whole network changed course."""

    day: date
    change: Change | str


class Related(BaseModel):
    """A story that tells of the two together."""

    story_id: str
    day: date
    headline: str
    match: float


class Measures(BaseModel):
    """The whole network on one day."""

    day: date
    edges: int
    turnover: float
    connectivity: float
    topic_drift: float


class Snapshot(BaseModel):
    """The network on one day, or the part of it that touches the names asked for."""

    model_config = ConfigDict(serialize_by_alias=True)

    schema_version: Literal[1] = Field(default=1, alias="schema")
    day: date
    first_day: date | None = Field(description="The history begins here")
    last_day: date
    edges: int = Field(description="How many relations there are; `relations` may hold fewer")
    entities: list[str] = Field(description="Those that were asked for")
    relations: list[Link]
    shared_context: list[Link] = []
    events: list[Event] = []
    history: list[Past] = []
    related_stories: list[Related] = []
    measures: list[Measures] = []
    drift: list[Drift] = []
    timeline: list[Moment] = Field(default=[], description="Of the names or the thread asked for")


def snapshot(
    network: Network,
    names: list[str],
    at: date | None,
    top: int | None = None,
    journal: Journal | None = None,
    thread_id: str | None = None,
) -> Snapshot:
    """With one name, what touches it. With two, the pair's history too.

    With a thread, the relations that its stories tell of. That and the timeline need the journal.
    """
    first = network.history.first_day
    day = (at - EPOCH.date()).days if at else None
    if day is not None and first is not None and day < first:
        raise UsageError(f"the history begins on {_date(first)}")
    view = view_of(network, day)
    related = {entity for edge in view.edges for entity in edge.pair}
    entities = [entity_of(network, name, related, journal) for name in names]
    if len(set(entities)) < len(entities):
        raise UsageError(f"both names are {entities[0]!r}; give it once, or give another")
    wanted = set(entities)
    moments = _timeline(journal, entities, thread_id, at) if journal else []
    edges = [edge for edge in view.edges if wanted.issubset(edge.pair)]
    events = [event for event in view.events if wanted.issubset(event.entities)]
    alike = [one for one in view.alike if wanted.issubset(one.pair) and thread_id is None]
    if thread_id is not None:
        told = {moment.story_id for moment in moments}
        edges = [edge for edge in edges if _is_told(edge, told, network)]
        events = [e for e in events if any(set(edge.pair) <= set(e.entities) for edge in edges)]
    found = Snapshot(
        day=_date(view.day),
        first_day=None if first is None else _date(first),
        last_day=_date(network.today),
        edges=len(edges),
        entities=entities,
        relations=[_link(edge, view.trends[edge.pair]) for edge in edges[:top]],
        shared_context=list(map(_likeness, alike[:_CONTEXT_PAIRS])),
        events=[
            Event(**vars(e) | {"first_day": _date(e.first_day), "last_day": _date(e.last_day)})
            for e in events
        ],
        timeline=moments,
    )
    if len(entities) == 2:
        _add_pair(found, network, view, edges[0] if edges else None)
    elif not entities and thread_id is None:
        _add_measures(found, network, view.day)
    return found


def _date(day: int) -> date:
    return EPOCH.date() + timedelta(days=day)


def _timeline(
    journal: Journal, entities: list[str], thread_id: str | None, at: date | None
) -> list[Moment]:
    if thread_id is not None and journal.summary(thread_id) is None:
        raise UsageError(f"no thread is {thread_id[:40]!r}; `wirelens list threads` has their ids")
    if not entities and thread_id is None:
        return []
    span = Span(until=datetime.combine(at, time.max, UTC) if at else None)
    return timeline(journal, Question(entities, span=span, thread_id=thread_id))


def _is_told(edge: Edge, stories: set[str], network: Network) -> bool:
    quoting = (quote.story_id for quote in edge.quotes)
    return not stories.isdisjoint([*quoting, *network.window.linking.get(edge.pair, ())])


def _link(edge: Edge, trend: Trend) -> Link:
    return Link(
        source=edge.pair[0],
        target=edge.pair[1],
        strength=edge.strength,
        stories=edge.stories,
        trend=trend,
        types=weighted(edge),
        evidence=quoted(edge.quotes),
        statements=[stated(said) for said in edge.statements],
        main=stated(edge.main) if edge.main else None,
    )


def _likeness(one: Likeness) -> Link:
    return Link(
        source=one.pair[0],
        target=one.pair[1],
        kind="shared_context",
        strength=one.cosine,
        types=[Weighted(id=one.group, label=one.label, weight=1)],
    )


def _add_measures(found: Snapshot, network: Network, day: int) -> None:
    days = [d for d in network.drift.days if d.day <= day][-_DRIFT_DAYS:]
    found.measures = [Measures(**vars(d) | {"day": _date(d.day)}) for d in days]
    found.drift = [
        Drift(day=_date(when), change=f"{measure} {'rising' if up else 'falling'}")
        for when, measure, up in network.drift.shifts()
        if days and days[0].day <= when <= day
    ]


def _add_pair(found: Snapshot, network: Network, view: View, edge: Edge | None) -> None:
    pair, history = pair_of(*found.entities), network.history
    points = [point for point in history.of(pair) if point.day <= view.day]
    states = {point.day: history.edge(pair, point) for point in points}
    if edge or states:  # so the chart ends at the relation as it is shown
        states[view.day if view.is_open else max(states)] = edge or Edge(pair, 0.0)
    for (strength, stories, label), days in groupby(states, lambda day: _outline(states[day])):
        since = _date(next(days))
        found.history.append(Past(day=since, strength=strength, stories=stories, label=label))
    drifts = changes(points, points[0].day, view.day) if points else []
    found.drift = [Drift(day=_date(when), change=change) for when, change in drifts]
    words = edge.types[0].words if edge else []
    naming = network.window.naming  # it has a past day's stories under their present names
    now = pair_of(*(end if end in naming else network.aliases.entity(end, {}) for end in pair))
    found.related_stories = [
        Related(story_id=s.story_id, day=_date(s.day), headline=s.headline, match=round(x, 3))
        for s, x in related_stories(now, words, network.window, view.day)[:_RELATED_STORIES]
    ]


def _outline(edge: Edge) -> tuple[float, int, str]:
    return edge.strength, edge.stories, weighted(edge)[0].label if edge.strength else ""
