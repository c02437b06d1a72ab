"""The threads of a span, the most newsworthy first."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from wirelens.models.news.newsworthiness import Piece, main_pieces, newsworthiness
from wirelens.streams.journal.entries import ThreadSummary
from wirelens.streams.journal.question import Question, Span
from wirelens.streams.records.outputs import Severity, Stated
from wirelens.streams.reports.briefing.contents import RankedThread
from wirelens.streams.reports.briefing.matters import VOID, Matter, matters_of
from wirelens.streams.reports.briefing.period import Period, is_same

_SEVERITIES: tuple[Severity, ...] = ("high", "medium", "low")
_STORIES_READ = 100
_OF_LATE = timedelta(days=7)


@dataclass
class Group:
    """One thread's stories in the span that may be quoted, by their ids and the newest first."""

    thread_id: str | None
    pieces: dict[str, Piece] = field(default_factory=dict)
    stated: dict[str, list[Stated]] = field(default_factory=dict)
    score: float = 0

    @cached_property
    def main(self) -> list[str]:
        """The stories that tell of its news, with first the one that does so best."""
        ids = list(self.pieces)
        return [ids[place] for place in main_pieces(list(self.pieces.values()))]

    @cached_property
    def read(self) -> list[str]:
        """The best and the latest of those, the newest first."""
        main = set(self.main)
        latest = [one for one in self.pieces if one in main][:_STORIES_READ]
        chosen = {*latest, *self.main[:_STORIES_READ]}
        return [one for one in self.pieces if one in chosen]

    @cached_property
    def matters(self) -> list[Matter]:
        return matters_of({one: self.stated[one] for one in self.read})


@dataclass
class Ranking:
    """`rewritten` counts the stories whose text of that time is no longer kept."""

    groups: list[Group]
    stories: int
    rewritten: int


def ranking(period: Period, names: Sequence[str] = (), thread_id: str | None = None) -> Ranking:
    groups: dict[tuple[str | None, str], Group] = {}
    stories = rewritten = 0
    for story in period.journal.stories(Question(names, span=period.span, thread_id=thread_id)):
        stories += 1
        if not period.may_quote(story):
            rewritten += bool(story.line)
            continue
        key = story.thread_id, "" if story.thread_id else story.story_id
        group = groups.setdefault(key, Group(story.thread_id))
        group.stated[story.story_id] = said = period.news_of(story)
        group.pieces[story.story_id] = Piece(
            headline=story.line,
            lead=story.lead,
            source=story.source,
            subjects=story.subjects,
            names=story.names,
            actions=[one.action for one in said],
            severities=[one.severity for one in period.alerts.get(story.story_id, [])],
        )
    for group in groups.values():
        group.score = newsworthiness(list(group.pieces.values()), _usual(period, group))
    return Ranking(sorted(groups.values(), key=lambda one: -one.score), stories, rewritten)


def ranked(period: Period, group: Group) -> RankedThread | None:
    """A bid does not head a thread that ends in its rejection. None if it has just been killed."""
    turns = (one.latest for one in group.matters if one.overturns(group.main[0]))
    # A rejected bid is still mentioned, so it takes an alert to show that it is on again.
    later = (s.story_id for s in turns if s.stage in VOID or group.pieces[s.story_id].severities)
    story = next(filter(None, map(period.story, [*later, *group.main])), None)
    if story is None:
        return None
    summary = (group.thread_id and period.journal.summary(group.thread_id, period.span)) or (
        ThreadSummary(thread_id="", title="", stories=1, added=1, first=story.time, last=story.time)
    )
    own = (one for one in group.stated[story.story_id] if is_same(one.sentence, story.line))
    headline = period.line(story, said=min(own, key=lambda s: s.stage == "done", default=None))
    pieces = group.pieces.values()
    severities = {severity for piece in pieces for severity in piece.severities}
    return RankedThread(
        **dict(summary) | {"thread_id": summary.thread_id or None, "title": headline.text},
        score=round(group.score, 2),
        severity=next((one for one in _SEVERITIES if one in severities), None),
        sources=len({piece.source for piece in pieces} - {None}),
        headline=headline,
    )


def _usual(period: Period, group: Group) -> float:
    """How many stories the thread has had in so long a time, at its pace of the week before."""
    since, until = period.span.since, period.span.until
    if not (since and until and group.thread_id):
        return 0
    before = period.journal.summary(group.thread_id, Span(since - _OF_LATE, since))
    return before.added * min((until - since) / _OF_LATE, 1) if before else 0
