"""The two streams of alerts, and what the monitoring editor does about an alert."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Response
from pydantic import BaseModel

from wirelens.streams.records.features import Verdict
from wirelens.streams.records.outputs import Severity
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.routes.paging import Words
from wirelens.streams.web.routes.questions import Listing, Record
from wirelens.streams.web.store.items import KEPT_NOTICES, KeptAlert, KeptBreaking
from wirelens.streams.web.store.news_reader import NewsReader, ShownNotice
from wirelens.streams.web.store.sqlite import Query, Row

_UNKNOWN = "alert_id: there is no such alert"


class Choice(BaseModel):
    """An editor's verdict on an alert."""

    is_useful: bool


@dataclass
class _Wanted:
    listing: Listing
    q: Words = None
    entity: str | None = None
    status: Literal["firing", "resolved", "retracted"] | None = None
    kind: str | None = None
    acknowledged: bool | None = None
    severity: Severity | None = None
    is_useful: bool | None = None

    def of(
        self, stream: str, read: Callable[[Query], list[Row]], parse: Callable[[Row], Record]
    ) -> list[Record] | Response:
        names = ("status", "kind", "acknowledged", "severity", "is_useful")
        marks = {name: getattr(self, name) for name in names}
        marks["entity"] = self.entity and self.entity.casefold()
        return self.listing.of(stream, read, parse, self.q, **marks)


Wanted = Annotated[_Wanted, Depends()]


def routes(backend: Backend, reader: NewsReader) -> APIRouter:
    router, store, writer = APIRouter(prefix="/v1"), backend.writer.store, backend.writer.news

    @router.get("/alerts", response_model=list[KeptAlert])
    def alerts(wanted: Wanted) -> list[KeptAlert] | Response:
        """The latest record of each alert."""
        return wanted.of("alerts", partial(store.page, "alerts"), partial(reader.alert, KeptAlert))

    @router.get("/breaking", response_model=list[KeptBreaking])
    def breaking(wanted: Wanted) -> list[KeptBreaking] | Response:
        """The latest record of each first report."""
        return wanted.of("breaking", reader.breaking_rows, partial(reader.alert, KeptBreaking))

    @router.get("/notices", response_model=list[ShownNotice], include_in_schema=False)
    def notices(wanted: Wanted) -> list[ShownNotice] | Response:
        """For the page alone: both streams in one list."""
        return wanted.of(
            "alerts", reader.notice_rows, lambda row: ShownNotice.model_validate_json(row.json)
        )

    def add_changes(stream: str) -> None:
        @router.post(f"/{stream}/{{alert_id}}/acknowledge", status_code=204)
        def acknowledge(alert_id: str, undo: bool = False) -> None:
            if not writer.acknowledge(stream, alert_id, acknowledged=not undo):
                raise HTTPException(404, _UNKNOWN)

        @router.post(f"/{stream}/{{alert_id}}/verdict", status_code=202)
        def judge(alert_id: str, choice: Choice) -> None:
            """It replaces an earlier verdict, and teaches the severity of later alerts."""
            if not (row := store.get(stream, alert_id)):
                raise HTTPException(404, _UNKNOWN)
            verdict = Verdict(
                origin="HTTP request",
                desk=KEPT_NOTICES[stream].model_validate_json(row.json).desk,
                arrived=datetime.now(UTC),
                alert_id=alert_id,
                is_useful=choice.is_useful,
            )
            backend.submit([verdict])
            writer.add_verdict(verdict)  # shown at once, however long the queue is

    for stream in KEPT_NOTICES:
        add_changes(stream)
    return router
