"""The threads of a span, the most newsworthy first."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wirelens.models.news.newsworthiness import Piece, by_weight, newsworthiness
from wirelens.streams.journal.entries import ThreadSummary
from wirelens.streams.journal.question import Question
from wirelens.streams.records.outputs import Severity
from wirelens.streams.reports.briefing.contents import RankedThread
from wirelens.streams.reports.briefing.period import Period

_SEVERITIES: tuple[Severity, ...] = ("high", "medium", "low")


@dataclass
class Group:
    """One thread's stories in the span that may be quoted, the newest first."""

    thread_id: str | None
    pieces: dict[str, Piece] = field(default_factory=dict)
    score: float = 0

    def by_weight(self) -> list[str]:
        """The stories' ids; of equals, the newest first."""
        ids = list(self.pieces)
        return [ids[place] for place in by_weight(list(self.pieces.values()))]


@dataclass
class Ranking:
    """`rewritten` counts the stories whose text of that time is no longer kept."""

    groups: list[Group]
    stories: int
    rewritten: int


def ranking(period: Period, names: Sequence[str] = ()) -> Ranking:
    groups: dict[tuple[str | None, str], Group] = {}
    stories = rewritten = 0
    for story in period.journal.stories(Question(names, span=period.span)):
        stories += 1
        if not period.may_quote(story):
            rewritten += bool(story.line)
            continue
        key = story.thread_id, "" if story.thread_id else story.story_id
        group = groups.setdefault(key, Group(story.thread_id))
        group.pieces[story.story_id] = Piece(
            headline=story.line,
            lead=story.lead,
            source=story.source,
            subjects=story.subjects,
            actions=[one.action for one in period.news_of(story)],
            severities=[one.severity for one in period.alerts.get(story.story_id, [])],
        )
    for group in groups.values():
        group.score = newsworthiness(list(group.pieces.values()))
    return Ranking(sorted(groups.values(), key=lambda one: -one.score), stories, rewritten)


def ranked(period: Period, group: Group) -> RankedThread | None:
    """None if its stories have been killed since they were ranked."""
    story = next(filter(None, map(period.story, group.by_weight())), None)
    if story is None:
        return None
    summary = (group.thread_id and period.journal.summary(group.thread_id, period.span)) or (
        ThreadSummary(thread_id="", title="", stories=1, added=1, first=story.time, last=story.time)
    )
    pieces, headline = group.pieces.values(), period.line(story)
    severities = {severity for piece in pieces for severity in piece.severities}
    return RankedThread(
        **dict(summary) | {"thread_id": summary.thread_id or None, "title": headline.text},
        score=round(group.score, 2),
        severity=next((one for one in _SEVERITIES if one in severities), None),
        sources=len({piece.source for piece in pieces} - {None}),
        headline=headline,
    )
