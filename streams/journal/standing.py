"""A record without what it took from stories that have since been killed, withheld or held.

The learners retract such records too, but later on Kafka, and only while they remember the story.
"""

from collections.abc import Callable
from typing import TypeVar

from wirelens.streams.records.outputs import Breaking, Notice, Output, Relation, Statement

Record = TypeVar("Record", bound=Output)


def standing(record: Record, stands: Callable[[str, str], bool]) -> Record:
    """Changes it in place. `stands` takes a desk and a story's id.

    A retracted alert keeps its headline, so that editors know what to take back.
    """
    if isinstance(record, Statement) and not stands(record.desk, record.story_id):
        record.status = "retracted"
    if isinstance(record, Notice):
        story_id = story_of(record)
        if story_id is not None and not stands(record.desk, story_id):
            record.statement = record.url = None
            if isinstance(record, Breaking):  # it has no other story to rest on
                record.status = "retracted"
            elif record.status != "retracted":
                record.headline = ""
    if isinstance(record, Relation):
        record.statements = [one for one in record.statements if stands(record.desk, one.story_id)]
    if isinstance(record, Relation | Notice):
        record.evidence = [one for one in record.evidence if stands(record.desk, one.story_id)]
    return record


def story_of(alert: Notice) -> str | None:
    """The one that its headline is from."""
    source = alert.statement or next(iter(alert.evidence), None)
    return source.story_id if source else None
