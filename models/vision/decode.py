"""A photo's bytes as an upright RGB picture of working size, in bounded memory."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from wirelens.models.vision.large_photos import pixels_in, reduced, streaming_bytes

FORMATS = ("JPEG", "PNG", "WEBP", "TIFF")
MAX_PIXELS = 160_000_000
MAX_MEMORY = 384 * 2**20
"""For the file and its decoding together."""
MAX_SIDE = 65_535
MAX_STORY_PIXELS = 1_000_000_000
WORKING_SIDE = 512
_JPEG_SPEED = 8
"""How many pixels of a JPEG's scan are decoded in the time of one of another format."""


class PhotoError(Exception):
    """A photo cannot be loaded. The message gives the cause."""


class PhotoTooLargeError(PhotoError):
    """A photo is past a limit."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"too_large: {cause}")


class PixelBudget:
    """Bounds the time that one story's photos take, without a clock, so that a replay agrees."""

    def __init__(self) -> None:
        self._left = MAX_STORY_PIXELS

    def spend(self, pixels: int) -> None:
        if pixels > self._left:
            raise PhotoTooLargeError(f"the story has more than {MAX_STORY_PIXELS:,} pixels")
        self._left -= pixels


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """The picture, not yet decoded. Whatever goes wrong with it becomes a `PhotoError`."""
    with _explained(), _open(data) as image:
        yield image


def small_jpeg(picture: Image.Image, side: int) -> str:
    """In base64. It has none of the file's metadata, so none of its caption."""
    small = picture.copy()
    small.thumbnail((side, side))
    small.save(buffer := io.BytesIO(), "JPEG", quality=75, comment=b"")
    return base64.b64encode(buffer.getvalue()).decode()


def _open(data: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(data), formats=FORMATS)
    except OSError as error:
        # libwebp reserves two whole pictures at once, and fails as it does on damage.
        if data[8:12] == b"WEBP" and pixels_in(data) > MAX_MEMORY // 64:
            raise MemoryError from error
        raise


@contextmanager
def _explained() -> Iterator[None]:
    try:
        # Pillow warns of odd metadata and of large pictures; the limits here decide.
        with warnings.catch_warnings(action="ignore"):
            yield
    except PhotoError:
        raise
    except UnidentifiedImageError as error:
        raise PhotoError("not a JPEG, PNG, WebP or TIFF image") from error
    except Image.DecompressionBombError as error:
        raise PhotoTooLargeError(f"more than {MAX_PIXELS:,} pixels") from error
    except MemoryError as error:
        raise PhotoTooLargeError("there is not enough memory to decode it") from error
    except Exception as error:  # the decoders raise a dozen unrelated types on damaged data
        raise PhotoError(f"damaged image: {' '.join(str(error).split())}") from error


def decode(data: bytes, side: int = WORKING_SIDE, budget: PixelBudget | None = None) -> Image.Image:
    with opened(data) as image:
        pixels, is_jpeg = image.width * image.height, image.format in ("JPEG", "MPO")
        if pixels > MAX_PIXELS:
            raise Image.DecompressionBombError
        if max(image.size) > MAX_SIDE:
            raise PhotoTooLargeError(f"a side of more than {MAX_SIDE:,} pixels")
        scans = data.count(b"\xff\xda") if image.info.get("progressive") else 1
        (budget or PixelBudget()).spend(
            pixels * (scans + 4) // (5 * _JPEG_SPEED) if is_jpeg else pixels
        )
        room, least = MAX_MEMORY - len(data), streaming_bytes(image, data)
        image.draft(None, (side, side))
        if _whole_bytes(image) + (least if is_jpeg else 0) <= room:
            ImageOps.exif_transpose(image, in_place=True)
            picture = _to_rgb(image)
        elif least <= room:
            picture = None
        else:
            raise PhotoTooLargeError(
                f"decoding it needs more than {MAX_MEMORY >> 20} MB; "
                "save it as a JPEG that is not progressive, or smaller"
            )
    del image  # with whatever its decoder has reserved
    with _explained():
        picture = picture or _to_rgb(reduced(data, side))
        picture.thumbnail((side, side))
    picture.info.clear()
    return picture


def _whole_bytes(image: Image.Image) -> int:
    """Pillow holds four bytes a pixel in each copy, and most pictures need two copies."""
    is_plain = image.mode in ("RGB", "L", "CMYK") and not image.has_transparency_data
    is_deep = ExifTags.Base.BitsPerSample in (tags := getattr(image, "tag_v2", {})) and (
        max(tags[ExifTags.Base.BitsPerSample]) > 8
    )
    copies = 2 if is_plain and image.format != "WEBP" and not is_deep else 4
    return 4 * copies * image.width * image.height


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white
        image = Image.fromarray((np.clip(np.asarray(image), 0, 65535) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
