"""One thread in a few lines: its main statements, its lead, its latest turn, and its photo."""

import re
from collections.abc import Iterable, Iterator

from wirelens.streams.journal.entries import Entry
from wirelens.streams.reports.briefing.contents import BriefedThread, Line, Photo
from wirelens.streams.reports.briefing.matters import Matter
from wirelens.streams.reports.briefing.period import Period, is_same
from wirelens.streams.reports.briefing.ranking import Group, ranked

_LINES, _BIG, _ALIKE = 3, 6, 0.6
"""A thread with so many stories gets one more line."""
_TRUST = ("editor", "wire", "suggestion")


def briefed(period: Period, group: Group) -> BriefedThread | None:
    thread = ranked(period, group)
    if thread is None:
        return None
    ids = dict.fromkeys([thread.headline.story_id, *group.main[: len(group.read)], *group.read])
    stories = {story.story_id: story for story in filter(None, map(period.story, ids))}
    lines: list[Line] = []
    for line in _candidates(period, group, stories):
        is_told = is_same(line.text, thread.title) or any(_repeats(line, one) for one in lines)
        if not is_told and len(lines) < _LINES + (len(group.main) >= _BIG):
            lines.append(line)
    if any(line.label == thread.headline.label for line in lines):
        thread.headline.label = ""
    return BriefedThread(
        **dict(thread),
        link=period.on_page("threads", thread=thread.thread_id) if thread.thread_id else None,
        photo=photo_of(period, stories.values()),
        lines=sorted(lines, key=lambda line: line.time),
    )


def photo_of(period: Period, stories: Iterable[Entry]) -> Photo | None:
    """Of the first story whose caption is the most trusted."""
    photos = (
        Photo(**vars(found), **dict(period.cited(story)))
        for story in stories
        if (found := period.journal.illustration(story.story_id)) and found.jpeg
    )
    return min(photos, key=lambda one: (not one.caption, _TRUST.index(one.by)), default=None)


def _candidates(period: Period, group: Group, stories: dict[str, Entry]) -> Iterator[Line]:
    """The most wanted first: the title's own news, the latest story, alerts, and the other acts."""
    places = {story_id: place for place, story_id in enumerate(stories)}
    matters = [one for one in group.matters if one.latest.story_id in stories]

    def place(matter: Matter) -> int:
        return min(places.get(one.story_id, len(places)) for one in matter.reports)

    def of_matter(matter: Matter) -> Line:
        """A flash has less to say than a lead that gives the same stage."""
        for said in matter.reports:
            story = stories.get(said.story_id)
            if said.stage != matter.latest.stage:
                break
            if story and said.sentence == story.lead:
                return period.line(story, said.sentence, said)
        return period.line(stories[matter.latest.story_id], matter.latest.sentence, matter.latest)

    def of_story(story: Entry) -> Iterator[Line]:
        """Its lead stands in for statements that are only in its headline, or are missing."""
        own = [m for m in matters if any(one.story_id == story.story_id for one in m.reports)]
        for matter in own:
            line = of_matter(matter)
            is_headline = line.story_id == story.story_id and line.text != story.lead
            yield _lead(period, group, story) if is_headline else line
        if not own:
            yield _lead(period, group, story)

    latest = next((stories[one] for one in group.read if one in stories), None)
    raised = [one for one in stories.values() if group.pieces[one.story_id].severities]
    first = list(stories.values())[:1]
    for story in [*first, *filter(None, [latest]), *raised]:
        yield from of_story(story)
    yield from map(of_matter, sorted(matters, key=place))
    for story in stories.values():
        if story.time >= first[0].time and story.lead:  # what came before has been overtaken
            yield from of_story(story)


def _lead(period: Period, group: Group, story: Entry) -> Line:
    """Or its headline. It has the stage of any act in it that is not done."""
    stated = group.stated[story.story_id]
    own = [one for one in stated if one.sentence == story.lead or not story.lead]
    return period.line(story, story.lead, min(own, key=lambda s: s.stage == "done", default=None))


def _repeats(line: Line, told: Line) -> bool:
    """A story is quoted once. Its rewrites have most of its words, and the same stages."""
    if line.story_id == told.story_id:
        return True
    if line.label and told.label and line.label != told.label:
        return False
    ours, theirs = (set(re.findall(r"\w{4,}|\d+", one.text.casefold())) for one in (line, told))
    return len(ours & theirs) >= _ALIKE * max(min(len(ours), len(theirs)), 1)
