"""A photo's bytes, from the reference that its story gives."""

import base64
from pathlib import Path
from urllib.parse import unquote

from wirelens.streams.intake.arrival import Arrival
from wirelens.streams.records.story import Story

MAX_PHOTO_BYTES = 256 * 2**20


class PhotoUnavailableError(Exception):
    """The message gives the cause."""


def photo_bytes(image: str, folder: Path | None) -> bytes:
    if _is_data(image):
        try:
            return base64.b64decode(unquote(image.partition(",")[2]) + "==")
        except ValueError as error:
            raise PhotoUnavailableError("the data: URI is not valid base64") from error
    if _is_url(image):
        raise PhotoUnavailableError("photos are not fetched by URL; give a path or a data: URI")
    if folder is None:
        raise PhotoUnavailableError("a story from Kafka cannot read a file; send a data: URI")
    path = _path(image, folder)
    try:
        if path.stat().st_size > MAX_PHOTO_BYTES:
            raise PhotoUnavailableError(f"larger than {MAX_PHOTO_BYTES >> 20} MB")
        if not path.is_file():
            raise PhotoUnavailableError("not a file")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise PhotoUnavailableError(getattr(error, "strerror", None) or str(error)) from error


def photo_warning(index: int, image: str, cause: Exception) -> str:
    shown = "data: URI" if _is_data(image) else image[:500]
    return f"photo {index} ({shown}) was not loaded: {cause}"


def with_absolute_paths(arrival: Arrival) -> Story:
    """The story, fit to be saved in any folder."""
    story = arrival.story.model_copy(deep=True)
    for photo in story.photos:
        image, folder = photo.image, arrival.origin.folder
        if image and folder and not _is_data(image) and not _is_url(image):
            photo.image = str(_path(image, folder))
    return story


def _path(image: str, folder: Path) -> Path:
    return folder / image.replace("\\", "/")  # as a story file from Windows has it


def _is_data(image: str) -> bool:
    return image[:5].lower() == "data:"


def _is_url(image: str) -> bool:
    return image[:8].lower().startswith(("http://", "https://"))
