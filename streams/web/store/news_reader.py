"""Reads the news records. Nothing that rests on a killed story comes out as true."""

import unicodedata
from dataclasses import replace
from functools import partial
from heapq import nlargest
from typing import Literal, TypeVar, get_args

from pydantic import Field

from wirelens.streams.journal.entries import ThreadOfStory
from wirelens.streams.journal.standing import Record, standing, story_of
from wirelens.streams.records.outputs import Notice, Output, Relation, Severity, Statement
from wirelens.streams.web.store.items import (
    KEPT_NOTICES,
    Handled,
    KeptAlert,
    KeptBreaking,
    KeptNotice,
    KeptStory,
    key_of,
)
from wirelens.streams.web.store.sqlite import Query, Row, Store

Kept = TypeVar("Kept", bound=Notice)
_SEVERITIES = get_args(Severity)


class ShownNotice(Handled, Notice):
    """An alert of either stream, as the page shows it."""

    from_stream: Literal["alerts", "breaking"]
    repeats: list[str] = Field(
        default=[], description="Records of `alerts` that say the same, and are not listed"
    )


class NewsReader:
    """Answers the questions of the monitoring editor's and the analyst's routes."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def relation(self, row: Row) -> Relation:
        return self._standing(Relation.model_validate_json(row.json))

    def statement(self, row: Row) -> Statement:
        return self._standing(Statement.model_validate_json(row.json))

    def thread(self, row: Row) -> ThreadOfStory:
        thread = ThreadOfStory.model_validate_json(row.json)
        if not self._stands(thread.desk, thread.story_id):
            thread.status = "retracted"
        return thread

    def statement_rows(self, query: Query) -> list[Row]:
        if ("status", "usable") not in query.marks:
            return self._store.page("statements", query)
        return self._store.sifted(
            "statements", lambda r: self.statement(r).status == "usable", query
        )

    def alert(self, kind: type[Kept], row: Row) -> Kept:
        return self._standing(kind.model_validate_json(row.json))

    def _standing(self, record: Record) -> Record:
        return standing(record, self._stands)

    def breaking_rows(self, query: Query) -> list[Row]:
        if ("status", "firing") not in query.marks:
            return self._store.page("breaking", query)
        return self._store.sifted(
            "breaking", lambda row: self.alert(KeptBreaking, row).status == "firing", query
        )

    def notice_rows(self, query: Query) -> list[Row]:
        """Of both streams, each as a `ShownNotice`.

        A first report and its repeats are listed once, in the place of the gravest of them. A
        search lists each apart.
        """

        def group(stream: str, row: Row) -> list[KeptNotice]:
            alert = KEPT_NOTICES[stream].model_validate_json(row.json)
            return [alert] if query.words else self._group(alert)

        def is_listed(stream: str, row: Row) -> bool:
            return _gravest(group(stream, row)).id == Output.model_validate_json(row.json).id

        found = [
            (stream, row)
            for stream in KEPT_NOTICES
            for row in self._store.sifted(stream, partial(is_listed, stream), query)
        ]
        return [
            replace(row, json=self._shown(group(stream, row)).model_dump_json())
            for stream, row in nlargest(query.limit, found, key=lambda one: one[1].number)
        ]

    def _group(self, alert: KeptNotice) -> list[KeptNotice]:
        """The first report that it is or repeats, and then all repeats. Or else itself alone."""
        first = alert if isinstance(alert, KeptBreaking) else self._repeated(alert)
        if first is None:
            return [alert]
        others = self._of_same_story(KeptAlert, first)
        return [first, *(other for other in others if self._repeated(other) == first)]

    def _repeated(self, alert: KeptAlert) -> KeptBreaking | None:
        firsts = self._of_same_story(KeptBreaking, alert)
        return next((first for first in firsts if _repeats(alert, first)), None)

    def _shown(self, group: list[KeptNotice]) -> ShownNotice:
        first, *repeats = map(self._standing, group)
        for other in repeats:
            first.entities += [name for name in other.entities if name not in first.entities]
            first.evidence += [quote for quote in other.evidence if quote not in first.evidence]
        fields = first.model_dump()
        fields |= _gravest(group).model_dump(include={"severity", "acknowledged"})
        fields |= {"from_stream": first.stream, "repeats": [one.alert_id for one in repeats]}
        return ShownNotice.model_validate(fields)

    def _of_same_story(self, kind: type[Kept], alert: Notice) -> list[Kept]:
        if (story_id := story_of(alert)) is None:
            return []
        rows = self._store.page(kind.stream, Query([("desk", alert.desk), ("story_id", story_id)]))
        found = (kind.model_validate_json(row.json) for row in rows)
        return [other for other in found if story_of(other) == story_id]

    def _stands(self, desk: str, story_id: str, sentence: str | None = None) -> bool:
        """So does one that has passed out of retention."""
        if not (row := self._store.get("stories", key_of(desk, story_id))):
            return True
        story = KeptStory.model_validate_json(row.json)
        if story.status != "usable" or sentence is None or len(story.versions) < 2:
            return story.status == "usable"
        return _letters(sentence) in _letters(f"{story.headline} {story.body}")


def _letters(text: str) -> str:
    """Reading changes a sentence's spaces and marks, and sometimes its case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _repeats(alert: KeptAlert, first: KeptBreaking) -> bool:
    """Of two alerts from one story: `first`, with the other's names and quotes, tells both."""
    names, first_names = set(alert.entities), set(first.entities)
    is_same_watch = alert.kind == first.kind == "watch" and first_names <= names
    return (
        (alert.headline == first.headline or names <= first_names or is_same_watch)
        and (alert.status == "retracted") == (first.status == "retracted")
        and (alert.kind != "watch" or first.kind == "watch")
    )


def _gravest(group: list[KeptNotice]) -> KeptNotice:
    """Of equals, the first."""
    return max(group, key=lambda one: _SEVERITIES.index(one.severity))
