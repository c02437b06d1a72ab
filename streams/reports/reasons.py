"""Why a relation is listed as changed, in plain words."""

from datetime import timedelta

from wirelens.models.relations.changes.period import Tally
from wirelens.models.relations.changes.relations import Change
from wirelens.models.relations.edges import Ending
from wirelens.models.relations.window import DAYS
from wirelens.streams.stages.relations import EPOCH

_ENDINGS: dict[Ending, str] = {
    "expired": f"Too few of their stories are from the last {DAYS} days.",
    "withdrawn": "A story that linked them was killed or corrected.",
    "diluted": "Their shared stories are now too few, for how often each is named.",
    "scattered": "The sentences that link them no longer share a subject.",
    "unknown": "They are no longer named together much more often than chance.",
}
_LONGEST_IN_HOURS = 48


def reason_for(change: Change, hours: float) -> str:
    tally = change.tally
    if change.ending:
        return _ENDINGS[change.ending] + _last(change)
    if not change.is_whole and not tally.stories:
        return "They came to be named together far more often than chance."
    within = f"in {_length(hours, 'these ')}"
    if change.kind == "new" and not tally.stories:
        return f"Their earlier stories now count as more than chance; none linked them {within}."
    count = f"{'' if change.is_whole else 'At least '}{_stories(tally.stories)}"
    before = f", against {tally.earlier or 'none'} {_earlier(tally)}"
    again = " They had been related once before." if change.kind == "new" else ""
    return (
        f"{count} linked them {within}{before if tally.hours else ''}."
        f"{again if change.was_related else ''}{_pace(change, hours)}"
    )


def _pace(change: Change, hours: float) -> str:
    """Six stories against thirteen would read as a fall."""
    tally = change.tally
    if change.kind != "rising" or tally.earlier < tally.stories or not hours:
        return ""
    times = tally.stories / hours / (tally.earlier / tally.hours)
    return f" That is {round(times, 1):g} times the pace."


def _earlier(tally: Tally) -> str:
    if not tally.is_all:
        return f"in {_length(tally.hours, 'the ')} before"
    whole = 24 * round(tally.hours / 24) if tally.hours > _LONGEST_IN_HOURS else round(tally.hours)
    return "in " + _length(whole or 1, "the desk's first ") if tally.earlier else "before"


def _last(change: Change) -> str:
    if change.last_story is None:
        return ""
    time = EPOCH + timedelta(hours=change.last_story)
    return f" They were last linked on {time.day} {time:%B}."


def _stories(count: int) -> str:
    return f"{count:,} stories" if count > 1 else "1 story" if count else "No story"


def _length(hours: float, article: str) -> str:
    """
    >>> _length(24, "these "), _length(1, "these "), _length(0.25, "the "), _length(84, "the ")
    ('these 24 hours', 'this hour', 'the 15 minutes', 'the 3.5 days')
    """
    if hours > _LONGEST_IN_HOURS:
        count, unit = round(hours / 24, 1), "day"
    else:
        count, unit = (round(hours, 1), "hour") if hours >= 1 else (round(hours * 60), "minute")
    return article.replace("these", "this") + unit if count <= 1 else f"{article}{count:g} {unit}s"
