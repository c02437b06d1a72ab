"""Stories and feedback in, and a photo to try."""

import base64
import uuid
from dataclasses import replace
from datetime import UTC, datetime
from email.message import Message
from operator import not_
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel, Field

from wirelens.streams.intake.checking import parse_record
from wirelens.streams.intake.documents import kind_of
from wirelens.streams.intake.formats.parsed import Declared
from wirelens.streams.intake.items import items_in
from wirelens.streams.intake.live.source import Check
from wirelens.streams.records.arrival import Arrival, FeedbackArrival, Item, Origin
from wirelens.streams.records.features import Features
from wirelens.streams.records.outputs import Annotation, Caption, Rejected
from wirelens.streams.settings import Settings
from wirelens.streams.stages.captioner import Captioner
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.routes.feedback import Saving
from wirelens.streams.web.source_log import SourceHistory

_FAULTS_NAMED = 10


class Accepted(BaseModel):
    """What was taken, and is now durable."""

    accepted: int
    ids: list[str] = Field(description="Of the stories, in the order given")
    warnings: list[str] = Field(
        default=[], description="Of versions that will change nothing", exclude_if=not_
    )


class Trial(BaseModel):
    """One of each for each photo."""

    annotations: list[Annotation]
    captions: list[Caption]


async def _body(request: Request) -> bytes:
    return await request.body()


Body = Annotated[bytes, Depends(_body)]


def routes(backend: Backend, posts: SourceHistory) -> APIRouter:
    router, saving = APIRouter(prefix="/v1"), Saving(backend)

    def accept(items: list[Arrival | FeedbackArrival]) -> Accepted:
        stories = (item for item in items if isinstance(item, Arrival))
        warnings = list(filter(None, map(backend.writer.stories.warning, stories)))
        saving.submit(items)
        ids = [i.story.id if isinstance(i, Arrival) else i.feedback.story_id for i in items]
        return Accepted(accepted=len(items), ids=ids, warnings=warnings)

    @router.post("/stories", status_code=202, openapi_extra=_takes("Story"))
    def post_stories(body: Body, request: Request) -> Accepted:
        """One story, a list, story lines or any readable format. All are taken, or none."""
        accepted = accept(items := _stories_in(body, request, backend.settings))
        posts.gave(items)
        posts.checked(Check())
        return accepted

    @router.post("/feedback", status_code=202, openapi_extra=_takes("Feedback"))
    def post_feedback(body: Body) -> Accepted:
        """An editor's final caption, or a list of them. 409 if its editor has missed a change."""
        origin = _origin()
        return accept(_whole(parse_record(body, origin, feedback=True), origin))

    @router.post("/try", openapi_extra=_takes("Story"))
    def try_story(body: Body, request: Request) -> Trial:
        """Keywords and captions for a story. Nothing is kept or learned."""
        match _stories_in(body, request, backend.settings):
            case [Arrival() as arrival]:
                changes = {"id": "trial", "status": "usable", "embargoed_until": None}
                story = arrival.story.model_copy(update=changes)
                features = backend.analyzer.analyze(replace(arrival, story=story))
            case _:
                raise HTTPException(422, "give one story")
        if not isinstance(features, Features):
            raise HTTPException(422, getattr(features, "reason", None))
        if not features.photos:
            raise HTTPException(422, "image: the story has no photo to caption")
        with backend.reading(Captioner, story.desk) as captioner:
            annotations, captions = zip(*captioner.suggest(features, backend.settings), strict=True)
        return Trial(annotations=list(annotations), captions=list(captions))

    return router


def _origin() -> Origin:
    return Origin(f"HTTP request {uuid.uuid4().hex[:12]}", datetime.now(UTC))


def _stories_in(
    body: bytes, request: Request, settings: Settings
) -> list[Arrival | FeedbackArrival]:
    origin, address = _origin(), ""
    if kind_of(body[:64]) == "photo":
        address = f"data:application/octet-stream;base64,{base64.b64encode(body).decode()}"
    header = Message()
    header["Content-Type"] = request.headers.get("Content-Type", "")
    declared = Declared.by(settings, header.get_content_charset())
    return _whole(items_in(body, origin, address, declared), origin)


def _whole(items: list[Item], origin: Origin) -> list[Arrival | FeedbackArrival]:
    faults = [item for item in items if isinstance(item, Rejected)]
    if faults:
        status = {"too_large": 413, "unreadable": 400}.get(faults[0].cause, 422)
        reasons = (_placed(fault, origin, len(items)) for fault in faults[:_FAULTS_NAMED])
        raise HTTPException(status, "; ".join(reasons))
    if not items:
        raise HTTPException(400, "the request holds no record")
    return [item for item in items if not isinstance(item, Rejected)]


def _placed(fault: Rejected, origin: Origin, count: int) -> str:
    where = fault.origin.removeprefix(origin.place).replace(":", "line ").removeprefix(", ")
    return f"{where}: {fault.reason}" if where and count > 1 else fault.reason


def _takes(name: str) -> dict[str, Any]:
    schema = {"$ref": f"#/components/schemas/{name}"}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}
