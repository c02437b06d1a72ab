"""The picture editor's routes: photos with their captions, keywords and files."""

from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Response

from wirelens.streams.records.outputs import Annotation, Caption
from wirelens.streams.records.story import DEFAULT_DESK, MAX_PHOTOS
from wirelens.streams.search.finder import Finder
from wirelens.streams.web.routes.downloads import Draft, attachment
from wirelens.streams.web.routes.paging import Page, Words
from wirelens.streams.web.routes.search import CANDIDATES, shown
from wirelens.streams.web.store.history import History, history_of
from wirelens.streams.web.store.items import key_of
from wirelens.streams.web.store.reader import Group, StoreReader
from wirelens.streams.web.store.shown import ShownPhoto
from wirelens.streams.web.store.work import Works

_BELOW = Query(ge=5, le=100, multiple_of=5, description="Confidence under this many percent")


def _filters(
    status: Literal["usable", "retracted"] | None = None,
    below: Annotated[int | None, _BELOW] = None,
    reviewed: bool | None = None,
    scene: int | None = None,
    topic: str | None = None,
) -> dict[str, object]:
    given = {"status": status, "below": below, "reviewed": reviewed, "scene": scene, "topic": topic}
    return {name: value for name, value in given.items() if value is not None}


Filters = Annotated[dict[str, object], Depends(_filters)]


def routes(finder: Finder, reader: StoreReader) -> APIRouter:
    router = APIRouter(prefix="/v1")

    def listed_photos(page: Page, filters: Filters, q: Words = None) -> list[ShownPhoto]:
        return list(reader.shown_photos(page.of(reader.photo_rows, q, **filters)))

    def one_photo(
        story_id: str,
        photo: Annotated[int, Query(ge=0, lt=MAX_PHOTOS)] = 0,
        desk: str = DEFAULT_DESK,
    ) -> ShownPhoto:
        if found := reader.photo(desk, story_id, photo):
            return found
        raise HTTPException(404, "story_id: there is no such photo on this desk")

    def file_of(photo: ShownPhoto, kind: str) -> bytes:
        data = reader.store.file(key_of(photo.desk, photo.story_id), photo.photo, kind)
        if data is None or photo.details is None:
            raise HTTPException(404, "no file of this photo is kept")
        return data

    listed, named = Depends(listed_photos), Depends(one_photo)

    @router.get("/captions")
    def captions(found: list[ShownPhoto] = listed) -> list[Caption]:
        """The latest record of each photo."""
        return [photo.suggestion for photo in found if photo.suggestion]

    @router.get("/annotations")
    def annotations(found: list[ShownPhoto] = listed) -> list[Annotation]:
        """The latest record of each photo."""
        return [photo.annotation for photo in found if photo.annotation]

    @router.get("/photos")
    def photos(found: list[ShownPhoto] = listed) -> list[ShownPhoto]:
        """Both records of each photo, with the editor's caption and the state of its story."""
        return found

    @router.get("/photos/history")
    def history(photo: ShownPhoto = named, since: str | None = None) -> History:
        """A picture's saves, and how its story has changed `since` a `story_version`."""
        return history_of(photo, Works(reader.store).of(photo.desk, photo.story_id), since)

    @router.get("/photos/groups")
    def groups(desk: str = DEFAULT_DESK) -> list[Group]:
        """The scenes and topics of the latest photos, largest first."""
        return reader.groups(desk)

    @router.get("/photos/similar")
    def similar(
        filters: Filters, photo: ShownPhoto = named, limit: Annotated[int, Query(ge=1, le=100)] = 24
    ) -> list[ShownPhoto]:
        """The pictures that look most like this one, the nearest first."""
        hits = finder.similar((photo.desk, photo.story_id, photo.photo), CANDIDATES)
        found = reader.similar(photo) if hits is None else shown(reader, photo.desk, hits)
        return list(islice((one for one in found if filters.items() <= {*one.marks()}), limit))

    @router.get("/photos/preview", response_class=Response)
    def preview(photo: ShownPhoto = named) -> Response:
        """A JPEG for the screen."""
        headers = {"Cache-Control": "private, max-age=600"}
        return Response(file_of(photo, "preview"), media_type="image/jpeg", headers=headers)

    @router.get("/photos/download", response_class=Response)
    def download(draft: Annotated[Draft, Depends()], photo: ShownPhoto = named) -> Response:
        """The original with its caption and keywords: a JPEG, or a ZIP with an XMP sidecar."""
        if photo.status != "usable":
            raise HTTPException(410, f"the photo is {photo.status}, and must not be used")
        return attachment(photo, file_of(photo, "original"), draft)

    return router
