"""What happened in a thread, to a name or between two names, in order."""

from datetime import datetime
from itertools import islice

from pydantic import BaseModel, Field

from wirelens.streams.journal.entries import Entry
from wirelens.streams.journal.question import Question
from wirelens.streams.journal.reader import Journal
from wirelens.streams.records.outputs import Stated
from wirelens.streams.reports.headlines import headline_of

LENGTH = 200


class Moment(BaseModel):
    """A story in a timeline, with what it says was done."""

    time: datetime
    story_id: str
    headline: str = Field(description="Or its lead, if it has none")
    url: str | None
    thread_id: str | None
    statements: list[Stated] = Field(description="With names, those that have all of the names")


def timeline(journal: Journal, question: Question, length: int = LENGTH) -> list[Moment]:
    """The latest stories that fit, the oldest first. One that names them in passing is left out."""
    moments = (_moment(journal, entry, question) for entry in journal.stories(question))
    return list(islice(filter(None, moments), length))[::-1]


def _moment(journal: Journal, entry: Entry, question: Question) -> Moment | None:
    said = [
        Stated(**one.model_dump(include=set(Stated.model_fields)))
        for one in journal.statements(entry.story_id)
        if question.is_met([one.actor, one.target or ""], [one])
    ]
    is_about = (Question([name]).is_met(entry.subjects, []) for name in question.names)
    if question.names and not said and not any(is_about):
        return None
    return Moment(
        time=entry.time,
        story_id=entry.story_id,
        headline=headline_of(entry, journal),
        url=entry.url,
        thread_id=entry.thread_id,
        statements=said,
    )
