"""What changed between two times: relations, names and threads."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel, Field

from wirelens.models.relations.network import Network
from wirelens.streams.journal.entries import ThreadSummary
from wirelens.streams.journal.question import Span
from wirelens.streams.journal.reader import Journal
from wirelens.streams.records.outputs import Quote, Stated
from wirelens.streams.stages.relations import EPOCH, quoted, stated

TOP = 20


class ChangedRelation(BaseModel):
    """A relation that began, rose, faded or ended."""

    source: str
    target: str
    change: Literal["new", "rising", "fading", "ended"]
    before: float = Field(description="Its strength at `since`; zero if there was no relation")
    after: float = Field(description="And at `until`")
    stories: int = Field(default=0, description="That linked the two within the span")
    reason: str
    label: str
    statement: Stated | None
    evidence: list[Quote]


class NewName(BaseModel):
    """A name that the desk had not seen before, with a story about it."""

    name: str
    stories: int
    story_id: str
    headline: str


class WhatChanged(BaseModel):
    """Each list has the most notable first. The times are null on a desk with no story."""

    since: datetime | None
    until: datetime | None
    relations: list[ChangedRelation] = []
    names: list[NewName] = []
    threads: list[ThreadSummary] = []
    totals: dict[str, int] = Field(description="Of relations by change; a list may hold fewer")


def changes(network: Network, journal: Journal, span: Span, top: int = TOP) -> WhatChanged:
    """An open span ends at the latest story, and begins a day before its end."""
    until = span.until or journal.latest() or EPOCH + timedelta(hours=network.clock.hour + 1)
    since = span.since or until - timedelta(days=1)
    first, last = (dict(network.history.on((time - EPOCH).days)) for time in (since, until))
    found = [
        ChangedRelation(
            source=pair[0],
            target=pair[1],
            change="new" if pair in last else "ended",
            before=0 if pair in last else point.strength,
            after=point.strength if pair in last else 0,
            reason=f"{point.stories} stories linked them.",
            label=point.about,
            statement=stated(point.statement) if point.statement else None,
            evidence=quoted([point.quote] if point.quote else []),
        )
        for pair, point in sorted((first | last).items(), key=lambda item: -item[1].stories)
        if (pair in first) != (pair in last)
    ]
    counts = Counter[str](one.change for one in found)
    return WhatChanged(
        since=since,
        until=until,
        relations=found[:top],
        threads=journal.growth(Span(since, until), top),
        totals={kind: counts[kind] for kind in ("new", "rising", "fading", "ended")},
    )
