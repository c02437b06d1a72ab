"""The briefing, and what the Briefing and Threads screens need."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response

from wirelens.streams.errors import UsageError
from wirelens.streams.journal.question import question_of, span_of
from wirelens.streams.records.story import DEFAULT_DESK
from wirelens.streams.reports.briefing.briefing import USUAL_SPAN, briefing_with
from wirelens.streams.reports.briefing.contents import MAX_THREADS, THREADS, Briefing
from wirelens.streams.reports.briefing.html import as_html
from wirelens.streams.reports.briefing.markdown import as_markdown
from wirelens.streams.reports.briefing.overview import Overview, WholeThread, overview, whole_thread
from wirelens.streams.reports.briefing.period import Period
from wirelens.streams.reports.briefing.sections import changes_in
from wirelens.streams.stages.relations import Relations
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.routes.questions import When

_FILES = {"md": (as_markdown, "text/markdown"), "html": (as_html, "text/html")}
_MAX_LISTED = 1000


def routes(backend: Backend) -> APIRouter:
    router = APIRouter(prefix="/v1")

    def period_of(desk: str, since: str | None, until: str | None, page: str | None) -> Period:
        journal = backend.journal(desk)
        try:
            return Period(journal, span_of(since or USUAL_SPAN, until, journal.latest()), page)
        except UsageError as error:
            raise HTTPException(422, str(error)) from error

    @router.get("/brief", response_model=Briefing)
    def brief(
        request: Request,
        since: When = USUAL_SPAN,
        until: When = None,
        format: Literal["json", "md", "html"] = "json",
        top: Annotated[int, Query(ge=1, le=MAX_THREADS, description="Threads")] = THREADS,
        desk: str = DEFAULT_DESK,
    ) -> Briefing | Response:
        """What `wirelens brief` writes. Markdown and HTML come as downloads."""
        period = period_of(desk, since, until, str(backend.settings.page_url or request.base_url))
        with backend.reading(Relations, desk) as learner:
            changed = changes_in(period, learner.network)
        briefing = briefing_with(period, changed, top)
        if format == "json":
            return briefing
        # Shown in place, the HTML would lose its inline styles to the server's content policy.
        render, kind = _FILES[format]
        day = f"-{briefing.until:%Y-%m-%d}" if briefing.until else ""
        headers = {"Content-Disposition": f'attachment; filename="briefing{day}.{format}"'}
        return Response(render(briefing), media_type=kind, headers=headers)

    @router.get("/brief/threads", include_in_schema=False)
    def threads(
        since: When = USUAL_SPAN,
        until: When = None,
        name: str = "",
        top: Annotated[int, Query(ge=1, le=_MAX_LISTED)] = 40,
        desk: str = DEFAULT_DESK,
    ) -> Overview:
        return overview(period_of(desk, since, until, None), question_of(names=[name]).names, top)

    @router.get("/brief/thread", include_in_schema=False)
    def thread(
        thread_id: str, since: When = USUAL_SPAN, until: When = None, desk: str = DEFAULT_DESK
    ) -> WholeThread:
        if found := whole_thread(period_of(desk, since, until, None), thread_id):
            return found
        raise HTTPException(404, "thread_id: the desk has no story in such a thread")

    @router.get("/brief/photo", include_in_schema=False)
    def photo(story_id: str, desk: str = DEFAULT_DESK) -> Response:
        found = backend.journal(desk).illustration(story_id)
        if not found or not found.jpeg:
            raise HTTPException(404, "story_id: the desk has no photo of such a story")
        return Response(found.jpeg, media_type="image/jpeg")

    return router
