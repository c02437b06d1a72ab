"""The records that answer a question, and each as one flat row of a table."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from wirelens.streams.errors import UsageError
from wirelens.streams.journal.entries import FiredAlert, FiredBreaking, ThreadOfStory
from wirelens.streams.journal.question import Question
from wirelens.streams.journal.reader import Journal
from wirelens.streams.records.outputs import Notice, Output, Relation, Statement
from wirelens.streams.reports.spreadsheet import write_csv

_STATED = "actor action target stage phrase amount"
_NOTICE = (
    f"fired status severity kind headline entities {_STATED} sentence story_id url thread_id "
    "alert_id time desk"
)
COLUMNS = {
    "statements": f"time status {_STATED} sentence story_id desk".split(),
    "threads": "time thread_id title headline first story_id status desk".split(),
    "relations": (
        "time source target strength stories trend label actor action acted_on stage sentence "
        "story_id desk"
    ).split(),
    "alerts": _NOTICE.split(),
    "breaking": _NOTICE.split(),
}


def listed(
    journal: Journal, stream: str, question: Question, *, retracted: bool = False
) -> Iterator[Output]:
    """The newest first."""
    check(stream, question)
    found: Iterable[Output]
    match stream:
        case "threads":
            found = threads_of_stories(journal, question)
        case "statements":
            found = journal.records(Statement, question)
        case "relations":
            found = journal.records(Relation, question)
        case "alerts":
            found = journal.records(FiredAlert, question)
        case _:
            found = journal.records(FiredBreaking, question)
    return (one for one in found if retracted or getattr(one, "status", None) != "retracted")


def check(stream: str, question: Question) -> None:
    if stream not in COLUMNS:
        raise UsageError(f"there is no list of {stream[:40]!r}; there are {', '.join(COLUMNS)}")
    if stream == "relations" and question.thread_id is not None:
        raise UsageError("thread: a relation belongs to no one thread; ask for its statements")


def threads_of_stories(journal: Journal, question: Question) -> Iterator[ThreadOfStory]:
    for record in journal.threads(question):
        if story := journal.story(record.story_id):
            yield ThreadOfStory(**dict(record), headline=story.line)


def save_csv(stream: str, records: Iterable[Output], file: BinaryIO) -> None:
    write_csv(map(row_of, records), file, COLUMNS[stream])


def row_of(record: Output) -> dict[str, object]:
    """A relation has its newest statement, and an alert the one that it rests on."""
    row: dict[str, object] = dict(record)
    if isinstance(record, Relation | Notice):
        row |= dict(record.evidence[0]) if record.evidence else {}
    if isinstance(record, Notice):
        row |= dict(record.statement or ()) | {"fired": row.get("fired") or record.time}
    if isinstance(record, Relation):
        for said in record.statements[:1]:
            row |= dict(said) | {"acted_on": said.target, "target": record.target}
        row["label"] = record.types[0].label if record.types else None
    return row
