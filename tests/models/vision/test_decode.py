import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from wirelens.models.vision.decode import PhotoError, decode


def saved(image, file_format, **options):
    buffer = io.BytesIO()
    image.save(buffer, file_format, **options)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("file_format", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("WEBP", "RGB"), ("TIFF", "CMYK")],
)
def test_red_stays_red(file_format, mode):
    picture = decode(saved(Image.new("RGB", (40, 30), "red").convert(mode), file_format))
    assert picture.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=4)


def test_transparency_is_white_paper():
    assert decode(saved(Image.new("RGBA", (8, 8)), "PNG")).getpixel((0, 0)) == (255, 255, 255)


def test_sixteen_bit_grey_keeps_its_tone():
    grey = Image.fromarray(np.full((8, 8), 0x4000, np.uint16))
    assert decode(saved(grey, "TIFF")).getpixel((0, 0)) == (64, 64, 64)


def test_exif_rotation_is_applied():
    sideways = Image.new("RGB", (60, 20), "blue")
    sideways.paste("red", (0, 0, 30, 20))
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = decode(saved(sideways, "JPEG", exif=exif))
    assert upright.size == (20, 60)
    assert upright.getpixel((10, 5))[0] > 200


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<html>", "not a JPEG"),
        (saved(Image.effect_noise((99, 99), 50), "JPEG")[:900], "damaged"),
        (saved(Image.new("1", (13_000, 13_000)), "PNG"), "pixels"),
    ],
    ids=["not an image", "cut short", "too many pixels"],
)
def test_the_cause_is_named(data, cause):
    with pytest.raises(PhotoError, match=cause):
        decode(data)


@given(st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 300), st.binary(max_size=4))
def test_damage_gives_a_picture_or_a_photo_error(file_format, at, junk):
    data = saved(Image.linear_gradient("L").resize((32, 32)), file_format)
    try:
        assert decode(data[:at] + junk + data[at + len(junk) :]).mode == "RGB"
    except PhotoError as error:
        assert str(error)
