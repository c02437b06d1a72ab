"""What follows the threads: the watchlist's news, what was taken back, and what changed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from wirelens.models.news.development import is_among
from wirelens.models.relations.network import Network
from wirelens.streams.journal.entries import Entry
from wirelens.streams.journal.question import Question, Span
from wirelens.streams.records.outputs import Breaking, Notice
from wirelens.streams.reports.briefing.contents import Line, Section, counted
from wirelens.streams.reports.briefing.period import Period, letters_of, opens
from wirelens.streams.reports.changes import ChangedRelation, WhatChanged, changes

_WATCHED, _RETRACTED, _RELATIONS, _NAMES = 30, 30, 8, 5
_WANING, _LOOKED_AT = 2, 50


def watchlist(period: Period) -> Section:
    """The newest first. What both streams reported is told by its first report."""
    watched = [
        (story, alert)
        for story_id, alerts in period.alerts.items()
        for alert in alerts
        if alert.kind == "watch" and (story := period.story(story_id))
    ]
    first_reports = [pair for pair in watched if isinstance(pair[1], Breaking)]
    lines: dict[str, Line] = {}
    for story, alert in watched:
        if isinstance(alert, Breaking) or not any(
            _repeats(story, alert, *r) for r in first_reports
        ):
            said = alert.statement
            line = period.line(story, said.sentence if said else "", said)
            line.about = ", ".join(alert.entities)
            lines.setdefault(letters_of(line.text), line)
    newest = sorted(lines.values(), key=lambda line: line.time, reverse=True)
    return _section("Watchlist", newest, _WATCHED, len(newest))


def retracted(period: Period) -> Section:
    """It says which alert not to rely on, and never what that alert said."""
    lines = []
    fired = dict(period.journal.retractions(Span(period.span.since, period.known_until)))
    for story_id, time in fired.items():
        story = period.journal.story(story_id)
        cause = "corrected" if story else "killed or withheld"
        about = f"The story behind an alert was {cause}"
        if story and period.may_quote(story):
            line = period.line(story, story.lead)
            line.about, line.note = about, "It now says:"
        else:
            link = period.link(story_id)
            line = Line(story_id=story_id, time=time, text="", link=link, about=about)
        lines.append(line)
    return _section("Retracted alerts", lines, _RETRACTED, len(lines))


def changes_in(period: Period, network: Network) -> WhatChanged:
    since, until = period.span.since, period.span.until
    if until is None or (since and since > until):  # no story yet, or none so late
        return WhatChanged(since=since, until=until, totals={})
    return changes(network, period.journal, period.span, top=_LOOKED_AT)


def relations(period: Period, changed: WhatChanged) -> Section:
    waning = [one for one in changed.relations if one.change in ("fading", "ended")]
    chosen = (one for one in changed.relations if one not in waning[_WANING:])
    lines = filter(None, (_relation(period, one) for one in chosen))
    total = sum(changed.totals.get(kind, 0) for kind in ("new", "rising", "fading", "ended"))
    return _section("What changed", lines, _RELATIONS, total)


def names(period: Period, changed: WhatChanged) -> Section:
    lines: dict[str, Line] = {}
    for name in changed.names:
        if story := period.story(name.story_id):
            told = {"about": name.name, "note": counted(name.stories, "story", "stories") + "."}
            lines.setdefault(story.story_id, period.line(story).model_copy(update=told))
    return _section("New names", lines.values(), _NAMES, 0)


def _repeats(story: Entry, alert: Notice, told_by: Entry, told: Notice) -> bool:
    if story.story_id == told_by.story_id:
        return True
    shared = sum(is_among(name, told.entities) for name in alert.entities)
    return shared >= (1 if story.thread_id and story.thread_id == told_by.thread_id else 2)


def _relation(period: Period, relation: ChangedRelation) -> Line | None:
    line = next(_lines_on(period, relation), None)
    if line:
        pair = f"{relation.source} and {relation.target}"
        line.about = f"{relation.change.capitalize()}: {pair}"
        line.note = relation.reason
    return line


def _lines_on(period: Period, relation: ChangedRelation) -> Iterator[Line]:
    """The best first. A sentence from far down in a story may tell of what no longer holds."""
    said, pair = relation.statement, Question([relation.source, relation.target])
    quoted = [
        (
            opens(one.sentence, story),
            period.line(story, one.sentence, said if one is said else None),
        )
        for one in filter(None, [said, *relation.evidence])
        if (story := period.story(one.story_id))
    ]
    yield from (line for is_opening, line in quoted if is_opening)
    naming = period.journal.stories(replace(pair, span=Span(until=period.span.until)))
    stories = [story for story in islice(naming, _LOOKED_AT) if period.may_quote(story)]
    about = (one for one in stories if one.time in period.span and pair.is_met(one.subjects, []))
    yield from map(period.line, about)
    yield from (line for _, line in quoted)
    yield from map(period.line, stories)


def _section(title: str, lines: Iterable[Line], most: int, total: int) -> Section:
    shown = list(islice(lines, most))
    return Section(title=title, lines=shown, more=max(total - len(shown), 0))
