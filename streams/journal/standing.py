"""A record without what it took from stories that have since been killed, withheld or changed.

The learners retract such records too, but later on Kafka, and only while they remember the story.
"""

from collections.abc import Callable
from typing import TypeVar

from wirelens.streams.records.outputs import (
    Breaking,
    Notice,
    Output,
    Quote,
    Relation,
    Stated,
    Statement,
)

Record = TypeVar("Record", bound=Output)


def standing(record: Record, stands: Callable[[str, str, str | None], bool]) -> Record:
    """Changes it in place. `stands` takes a desk, a story's id, and perhaps a sentence of it.

    A retracted alert keeps its headline, so that editors know what to take back.
    """

    def holds(source: Quote | Stated) -> bool:
        return stands(desk, source.story_id, source.sentence)

    desk = getattr(record, "desk", "")
    if isinstance(record, Statement) and not holds(record):
        record.status = "retracted"
    if isinstance(record, Notice):
        story_id = story_of(record)
        if record.statement and not holds(record.statement):
            record.statement = None
        if story_id is not None and not stands(desk, story_id, None):
            record.url = None
            if isinstance(record, Breaking):  # it has no other story to rest on
                record.status = "retracted"
            elif record.status != "retracted":
                record.headline = ""
    if isinstance(record, Relation):
        record.statements = list(filter(holds, record.statements))
    if isinstance(record, Relation | Notice):
        record.evidence = list(filter(holds, record.evidence))
    return record


def story_of(alert: Notice) -> str | None:
    """The one that its headline is from."""
    source = alert.statement or next(iter(alert.evidence), None)
    return source.story_id if source else None
