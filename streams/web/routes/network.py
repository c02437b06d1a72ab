"""The analyst's routes: the network, what changed in it, and its names."""

import io
from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from wirelens.streams.errors import UsageError
from wirelens.streams.journal.question import span_of
from wirelens.streams.records.story import DEFAULT_DESK
from wirelens.streams.reports.changes import (
    COLUMNS,
    TOP,
    WhatChanged,
    changes,
    latest_story,
    rows_of,
)
from wirelens.streams.reports.entities import suggestions
from wirelens.streams.reports.snapshot import Snapshot, snapshot
from wirelens.streams.reports.spreadsheet import write_csv
from wirelens.streams.stages.relations import Relations
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.routes.paging import Words

_SUGGESTIONS = 20
When = Annotated[
    str | None, Query(max_length=200, description="A time, a day, or a length such as 24h or 7d")
]


def routes(backend: Backend) -> APIRouter:
    router = APIRouter(prefix="/v1")

    @router.get("/network")
    def network(
        entity: Annotated[
            list[str] | None, Query(max_length=2, description="Two give the pair's history")
        ] = None,
        at: date | None = None,
        top: Annotated[int, Query(ge=1, le=2000, description="The strongest relations")] = 200,
        thread_id: Annotated[str | None, Query(max_length=200)] = None,
        desk: str = DEFAULT_DESK,
    ) -> Snapshot:
        """What `wirelens network --format json` prints."""
        with backend.reading(Relations, desk) as learner:
            journal = backend.journal(desk)
            return snapshot(learner.network, entity or [], at, top, journal, thread_id or None)

    @router.get("/changes", response_model=WhatChanged)
    def what_changed(
        since: When = None,
        until: When = None,
        top: Annotated[int, Query(ge=1, le=2000, description="Of each list")] = TOP,
        form: Annotated[Literal["json", "csv"], Query(alias="format")] = "json",
        desk: str = DEFAULT_DESK,
    ) -> WhatChanged | Response:
        """What `wirelens changes` prints. By default, the 24 hours up to the latest story."""
        with backend.reading(Relations, desk) as learner:
            journal = backend.journal(desk)
            try:
                span = span_of(since, until, latest_story(learner.network, journal))
                found = changes(learner.network, journal, span, top)
            except UsageError as error:
                raise HTTPException(422, str(error)) from error
        if form == "json":
            return found
        write_csv(rows_of(found), file := io.BytesIO(), COLUMNS)
        headers = {"Content-Disposition": 'attachment; filename="changes.csv"'}
        return Response(file.getvalue(), media_type="text/csv", headers=headers)

    @router.get("/entities")
    def entities(q: Words = None, desk: str = DEFAULT_DESK) -> list[str]:
        """The entities that this may mean: whole names and aliases first, then the most named."""
        with backend.reading(Relations, desk) as learner:
            return suggestions(learner.network, q or "", _SUGGESTIONS)

    return router
