"""What changed between two times: relations, names and threads."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice
from typing import get_args

from pydantic import BaseModel, Field

from wirelens.models.news.newsworthiness import Piece, main_pieces, newsworthiness
from wirelens.models.relations.changes.names import newcomers
from wirelens.models.relations.changes.period import Period
from wirelens.models.relations.changes.ranking import ranked
from wirelens.models.relations.changes.relations import Change, Kind, changes_in
from wirelens.models.relations.changes.telling import telling_of
from wirelens.models.relations.network import Network
from wirelens.streams.errors import UsageError
from wirelens.streams.journal.entries import ThreadSummary
from wirelens.streams.journal.question import Question, Span, span_of
from wirelens.streams.journal.reader import Journal
from wirelens.streams.records.outputs import Quote, Stated
from wirelens.streams.reports.headlines import headline_of
from wirelens.streams.reports.reasons import reason_for
from wirelens.streams.stages.relations import EPOCH, quoted, stated

TOP = 20
COLUMNS = (
    *("kind", "change", "source", "target", "label", "stories", "before", "after", "reason"),
    *("action", "stage", "sentence", "story_id", "thread_id", "since", "until"),
)
_THREADS_WEIGHED, _STORIES_READ = 60, 30
_HOUR, _INSTANT = timedelta(hours=1), timedelta(microseconds=1)


class ChangedRelation(BaseModel):
    """A relation that began, rose, faded or ended."""

    source: str
    target: str
    change: Kind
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
    until = span.until or latest_story(network, journal)
    if until is None:
        return WhatChanged(since=span.since, until=None, totals=dict.fromkeys(get_args(Kind), 0))
    since = span.since or span_of("24h", None, until).since or until
    if since > until:
        raise UsageError(f"since: the latest story is earlier, of {until:%Y-%m-%d %H:%M}")
    period = Period(_hours(since), _hours(until), _times_near([since, until], journal))
    found = list(changes_in(network, period))
    counts = Counter(change.kind for change in found)
    best = ranked(found, network, period, top)
    return WhatChanged(
        since=since,
        until=until,
        relations=[_relation(change, network, period) for change in best],
        names=list(islice(_names(network, period), top)),
        threads=_grown(journal, Span(since, until), top),
        totals={kind: counts[kind] for kind in get_args(Kind)},
    )


def latest_story(network: Network, journal: Journal) -> datetime | None:
    """A state from before there were journals knows only its hour."""
    hours = (hour for hour in network.window.per_hour if hour // 24 <= network.today + 1)
    hour = max(hours, default=None)
    return journal.latest() or (None if hour is None else EPOCH + (hour + 1) * _HOUR - _INSTANT)


def rows_of(found: WhatChanged) -> Iterator[dict[str, object]]:
    """One table, with `COLUMNS`, for a spreadsheet."""
    span: dict[str, object] = {"since": found.since, "until": found.until}
    for one in found.relations:
        quote = one.statement or next(iter(one.evidence), None)
        yield span | dict(quote or {}) | dict(one) | {"kind": "relation"}
    for name in found.names:
        told = {"source": name.name, "sentence": name.headline}
        yield span | dict(name) | told | {"kind": "name", "change": "new"}
    for thread in found.threads:
        sizes = {"before": thread.stories - thread.added, "after": thread.stories}
        told = {"thread_id": thread.thread_id, "label": thread.title}
        yield span | sizes | told | {"kind": "thread", "change": "grew", "stories": thread.added}


def _hours(time: datetime) -> float:
    """To the second, as a day's last microsecond would round to the next day."""
    return (time - EPOCH) // timedelta(seconds=1) / 3600


def _times_near(ends: list[datetime], journal: Journal) -> dict[str, float]:
    starts = (EPOCH + (end - EPOCH) // _HOUR * _HOUR for end in ends)
    hours = (Question(span=Span(start, start + (_HOUR - _INSTANT))) for start in starts)
    return {story.story_id: _hours(story.time) for hour in hours for story in journal.stories(hour)}


def _relation(change: Change, network: Network, period: Period) -> ChangedRelation:
    telling = telling_of(change, network, period)
    return ChangedRelation(
        source=change.pair[0],
        target=change.pair[1],
        change=change.kind,
        before=change.before,
        after=change.after,
        stories=change.tally.stories,
        reason=reason_for(change, period.length),
        label=telling.label,
        statement=stated(telling.statement) if telling.statement else None,
        evidence=quoted(telling.quotes),
    )


def _names(network: Network, period: Period) -> Iterator[NewName]:
    for one in newcomers(network, period):
        story_id, headline = one.story.story_id, one.story.headline
        yield NewName(name=one.name, stories=one.stories, story_id=story_id, headline=headline)


def _grown(journal: Journal, span: Span, top: int) -> list[ThreadSummary]:
    """By size alone, the day's results and bond issues would always come first."""
    weighed = []
    for thread in journal.growth(span, max(top, _THREADS_WEIGHED)):
        stories = journal.stories(Question(span=span, thread_id=thread.thread_id))
        entries = list(islice(stories, _STORIES_READ))
        read = [Piece(one.line, one.lead, one.source, one.subjects) for one in entries]
        if thread.stories > 1 and read:
            if (now := journal.summary(thread.thread_id)) and now.last > thread.last:
                # Its own may be from later.
                thread.title = headline_of(entries[main_pieces(read)[0]], journal)
            weighed.append((newsworthiness(read) * (1 + thread.added / thread.stories), thread))
    weighed.sort(key=lambda each: (each[1].added == 1, -each[0]))
    return [thread for _, thread in weighed[:top]]
