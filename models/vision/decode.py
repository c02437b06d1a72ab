"""A photo's bytes as an upright RGB picture of working size."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

FORMATS = ("JPEG", "PNG", "WEBP", "TIFF")
MAX_PIXELS = 160_000_000
WORKING_SIDE = 512


class PhotoError(Exception):
    """A photo cannot be loaded. The message gives the cause."""


def decode(data: bytes, side: int = WORKING_SIDE) -> Image.Image:
    try:
        # Pillow warns of odd metadata and of large pictures; the pixel limit here decides.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, (side, side))
            picture = _to_rgb(ImageOps.exif_transpose(image))
    except UnidentifiedImageError as error:
        raise PhotoError("not a JPEG, PNG, WebP or TIFF image") from error
    except Image.DecompressionBombError as error:
        raise PhotoError(f"more than {MAX_PIXELS:,} pixels") from error
    except Exception as error:  # Pillow's decoders raise a dozen unrelated types on damaged data
        raise PhotoError(f"damaged image: {error}") from error
    picture.thumbnail((side, side))
    picture.info.clear()
    return picture


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white
        image = Image.fromarray((np.clip(np.asarray(image), 0, 65535) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return image.convert("RGB")
