"""The analyst's lists: relations, statements, threads and timelines."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from wirelens.streams.journal.entries import ThreadOfStory
from wirelens.streams.records.outputs import Relation, Statement
from wirelens.streams.reports.timeline import LENGTH, Moment, timeline
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.routes.paging import MAX_LIMIT, Words
from wirelens.streams.web.routes.questions import Asked, Listing
from wirelens.streams.web.store.news_reader import NewsReader
from wirelens.streams.web.store.sqlite import Row

Status = Literal["usable", "retracted"] | None


def routes(backend: Backend, reader: NewsReader) -> APIRouter:
    router, store = APIRouter(prefix="/v1"), backend.writer.store

    @router.get("/relations", response_model=list[Relation])
    def relations(listing: Listing, entity: str | None = None) -> list[Relation] | Response:
        """The latest record of each edge that has not ended."""
        read = partial(store.page, "relations")
        return listing.of("relations", read, reader.relation, entity=entity and entity.casefold())

    @router.get("/statements", response_model=list[Statement])
    def statements(
        listing: Listing,
        q: Words = None,
        entity: Annotated[str | None, Query(description="The actor or the target")] = None,
        status: Status = None,
    ) -> list[Statement] | Response:
        """The latest record of each statement."""
        marks = {"entity": entity and entity.casefold(), "status": status}
        return listing.of("statements", reader.statement_rows, reader.statement, q, **marks)

    @router.get("/threads", response_model=list[ThreadOfStory])
    def threads(listing: Listing, status: Status = None) -> list[ThreadOfStory] | Response:
        """The latest record of each story. Names, actions and stages are the story's."""

        def headed(row: Row) -> ThreadOfStory:
            record = reader.thread(row)
            story = backend.journal(record.desk).story(record.story_id)
            return record.model_copy(update={"headline": story.line if story else ""})

        return listing.of("threads", partial(store.page, "threads"), headed, status=status)

    @router.get("/timeline")
    def moments(
        asked: Asked, limit: Annotated[int, Query(ge=1, le=MAX_LIMIT)] = LENGTH
    ) -> list[Moment]:
        """The latest stories of a thread, a name or a pair, the oldest first."""
        return timeline(asked.journal(), asked.question(), limit)

    return router
