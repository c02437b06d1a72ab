"""One thread in a few lines: its lead, its main statements at their latest stage, and its photo."""

from dataclasses import dataclass

from wirelens.models.news.development import DEALS, is_among
from wirelens.streams.journal.entries import Entry
from wirelens.streams.records.outputs import Stated
from wirelens.streams.reports.briefing.contents import BriefedThread, Line, Photo
from wirelens.streams.reports.briefing.period import Period, is_same
from wirelens.streams.reports.briefing.ranking import Group, ranked

_STORIES_READ, _STATEMENTS = 60, 3
_TRUST = ("editor", "wire", "suggestion")


@dataclass
class _Matter:
    """One act between the same parties, by its latest report."""

    story: Entry
    said: Stated
    reports: int = 1

    def takes(self, said: Stated) -> bool:
        own = self.said
        if said.action != own.action and not {said.action, own.action} <= DEALS:
            return False
        ours, theirs = ([one.actor, *filter(None, [one.target])] for one in (own, said))
        fewer, more = sorted((ours, theirs), key=len)
        return all(is_among(name, more) for name in fewer)


def briefed(period: Period, group: Group) -> BriefedThread | None:
    thread = ranked(period, group)
    chosen = [*group.by_weight()[:_STORIES_READ], *list(group.pieces)[:_STORIES_READ]]
    stories = list(filter(None, map(period.story, dict.fromkeys(chosen))))
    if thread is None or not stories:
        return None
    lines = [period.line(m.story, m.said.sentence, m.said) for m in _matters(period, stories)]
    thread.headline = next((one for one in lines if one.text == thread.title), thread.headline)
    lines = _distinct([thread.headline, *lines])[1 : 1 + _STATEMENTS]
    lines = _distinct([thread.headline, *lines, period.line(stories[0], stories[0].lead)])[1:]
    return BriefedThread(
        **dict(thread),
        link=period.on_page("threads", thread=thread.thread_id) if thread.thread_id else None,
        photo=photo_of(period, stories),
        lines=sorted(lines, key=lambda line: line.time),
    )


def photo_of(period: Period, stories: list[Entry]) -> Photo | None:
    """Of the first story whose caption is the most trusted."""
    photos = (
        Photo(
            **vars(found),
            story_id=story.story_id,
            time=story.time,
            link=period.link(story.story_id, story.url),
        )
        for story in stories
        if (found := period.journal.illustration(story.story_id)) and found.jpeg
    )
    return min(photos, key=lambda one: (not one.caption, _TRUST.index(one.by)), default=None)


def _matters(period: Period, stories: list[Entry]) -> list[_Matter]:
    matters: list[_Matter] = []
    for story in sorted(stories, key=lambda one: one.time, reverse=True):
        for said in period.news_of(story):
            if said.action == "other":
                continue
            if known := next((one for one in matters if one.takes(said)), None):
                known.reports += 1
            else:
                matters.append(_Matter(story, said))
    return sorted(matters, key=lambda one: -one.reports)


def _distinct(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        if not any(is_same(line.text, one.text) for one in kept):
            kept.append(line)
    return kept
