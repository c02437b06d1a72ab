"""The analyst's routes: the network and its names."""

from datetime import date
from heapq import nlargest
from typing import Annotated

from fastapi import APIRouter, Query

from wirelens.streams.journal.question import span_of
from wirelens.streams.records.story import DEFAULT_DESK
from wirelens.streams.reports.changes import TOP, WhatChanged, changes
from wirelens.streams.reports.snapshot import Snapshot, snapshot
from wirelens.streams.stages.relations import Relations
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.routes.paging import Words

_SUGGESTIONS = 20


def routes(backend: Backend) -> APIRouter:
    router = APIRouter(prefix="/v1")

    @router.get("/network")
    def network(
        entity: Annotated[
            list[str] | None, Query(max_length=2, description="Two give the pair's history")
        ] = None,
        at: date | None = None,
        top: Annotated[int, Query(ge=1, le=2000, description="The strongest relations")] = 200,
        desk: str = DEFAULT_DESK,
    ) -> Snapshot:
        """What `wirelens network --format json` prints."""
        with backend.reading(Relations, desk) as learner:
            return snapshot(learner.network, entity or [], at, top)

    @router.get("/changes")
    def what_changed(
        since: str | None = None,
        until: str | None = None,
        top: Annotated[int, Query(ge=1, le=2000)] = TOP,
        desk: str = DEFAULT_DESK,
    ) -> WhatChanged:
        """What `wirelens changes --format json` prints."""
        journal = backend.journal(desk)
        span = span_of(since, until, journal.latest())
        with backend.reading(Relations, desk) as learner:
            return changes(learner.network, journal, span, top)

    @router.get("/entities")
    def entities(q: Words = None, desk: str = DEFAULT_DESK) -> list[str]:
        """The most named entities in the window that hold this text."""
        with backend.reading(Relations, desk) as learner:
            naming, text = learner.network.window.naming, (q or "").casefold()
            fitting = (name for name in naming if text in name.casefold())
            return nlargest(_SUGGESTIONS, fitting, key=lambda name: len(naming[name]))

    return router
