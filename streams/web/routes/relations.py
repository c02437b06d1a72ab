"""The analyst's routes: relations and statements."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from wirelens.models.statement import Stage
from wirelens.streams.records.outputs import Relation, Statement
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.routes.paging import Page, Words
from wirelens.streams.web.store.news_reader import NewsReader


def routes(backend: Backend, reader: NewsReader) -> APIRouter:
    router, store = APIRouter(prefix="/v1"), backend.writer.store

    @router.get("/relations")
    def relations(page: Page, entity: str | None = None) -> list[Relation]:
        """The latest record of each edge that has not ended."""
        rows = page.of(partial(store.page, "relations"), entity=entity and entity.casefold())
        return list(map(reader.relation, rows))

    @router.get("/statements")
    def statements(
        page: Page,
        q: Words = None,
        entity: Annotated[str | None, Query(description="The actor or the target")] = None,
        action: str | None = None,
        stage: Stage | None = None,
        status: Literal["usable", "retracted"] | None = None,
    ) -> list[Statement]:
        """The latest record of each statement."""
        marks = {"action": action, "stage": stage, "status": status}
        rows = page.of(reader.statement_rows, q, entity=entity and entity.casefold(), **marks)
        return list(map(reader.statement, rows))

    return router
