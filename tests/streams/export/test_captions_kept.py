"""A caption that a person wrote, checked with exiftool after an export."""

import io
import json

import pytest
from PIL import Image

from tests.commands import write_lines
from tests.exiftool import tagged, tags_of
from tests.stories import BRIDGE, jpeg
from wirelens.streams.cli.export import export_photos
from wirelens.streams.embedded.runner import Runner
from wirelens.streams.export.copies import captioned_files
from wirelens.streams.export.words import PhotoWords
from wirelens.streams.intake.inputs import Inputs
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings

OWN, NEW = "Inés waves from the ferry.", "Łucja’s ferry leaves."
PLACES = ["XMP:Description", "IPTC:Caption-Abstract", "EXIF:ImageDescription"]
MADE = "http://cv.iptc.org/newscodes/digitalsourcetype/trainedAlgorithmicMedia"


def captions_in(data):
    tags = tags_of(data)
    return {tags[name] for name in tags if name.partition("-en")[0] in PLACES}


@pytest.fixture
def export(analyzer, tmp_path):
    def files(data, story=None, *more, suggested=False):
        (tmp_path / "a.jpg").write_bytes(data)
        lines = [BRIDGE | {"image": "a.jpg"} | (story or {}), *more]
        wire, out = write_lines(tmp_path / "wire.jsonl", lines), tmp_path / "newsroom"
        with Runner(tmp_path, Settings(), analyzer, Metrics()) as runner:
            for item in Inputs([wire]):
                runner.process(item)
        export_photos([str(wire)], tmp_path, out, Settings(), sidecar=False, suggested=suggested)
        return {path.suffix[1:]: path.read_bytes() for path in out.iterdir()}

    return files


@pytest.mark.parametrize("place", PLACES)
def test_the_caption_in_a_photo_that_a_story_names_is_kept(export, place):
    files = export(tagged(jpeg("harbour-1"), f"{place}={OWN}"))
    assert captions_in(files["jpg"]) == {OWN}
    assert json.loads(files["json"])["descriptions"][0]["value"] == OWN


def test_a_storys_caption_does_not_replace_the_photos_own(export, capsys):
    files = export(tagged(jpeg("harbour-1"), f"XMP:Description={OWN}"), {"caption": "A ferry."})
    assert captions_in(files["jpg"]) == {OWN}
    assert json.loads(files["json"])["descriptions"][0]["value"] == "A ferry."
    assert "keeps its own caption" in capsys.readouterr().err


def test_a_sidecars_caption_is_kept(export, tmp_path):
    sidecar = captioned_files(jpeg("harbour-1"), PhotoWords(OWN), sidecar=True)["xmp"]
    (tmp_path / "a.xmp").write_bytes(sidecar)
    files = export(jpeg("harbour-1"))
    assert captions_in(files["jpg"]) == captions_in(files["xmp"]) == {OWN}


@pytest.mark.parametrize("asked", ["by feedback", "by --suggested"])
def test_a_caption_that_is_replaced_is_replaced_everywhere(export, asked):
    places = [*PLACES, "XMP:Description-en"]
    more = ["IPTC:City=Málaga", "XMP:Description-fr=Un bac.", "EXIF:Make=Arle"]
    data = tagged(jpeg("harbour-1"), *(f"{place}={OWN}" for place in places), *more)
    if asked == "by feedback":
        files, new = export(data, None, {"story_id": "bridge", "caption": NEW}), NEW
    else:
        files = export(data, suggested=True)
        new = json.loads(files["json"])["descriptions"][0]["value"]
    tags = tags_of(files["jpg"])
    assert {tags[place] for place in places} == {new} != {OWN}
    assert [tags[one.partition("=")[0]] for one in more] == ["Málaga", "Un bac.", "Arle"]
    assert tags["ExifTool:Validate"] == tags_of(data)["ExifTool:Validate"]


@pytest.mark.parametrize("text", ["OLYMPUS DIGITAL CAMERA", "A boy with a digital camera"])
def test_camera_text_gives_way_to_a_suggestion_but_words_about_a_camera_do_not(export, text):
    (caption,) = captions_in(
        export(tagged(jpeg("harbour-1"), f"EXIF:ImageDescription={text}"))["jpg"]
    )
    assert "Helen Marsh" in caption if text.isupper() else caption == text


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF"])
def test_a_sidecar_repeats_the_caption_in_another_format(kind):
    Image.new("RGB", (9, 9)).save(buffer := io.BytesIO(), kind)
    data = tagged(buffer.getvalue(), f"XMP:Description={OWN}")
    copy, sidecar = captioned_files(data, PhotoWords(NEW, replaces=False)).values()
    assert (copy, captions_in(sidecar)) == (data, {OWN})


def test_usage_terms_and_the_digital_source_type_go_out(export):
    data = tagged(jpeg("harbour-1"), f"XMP-iptcExt:DigitalSourceType={MADE}")
    files = export(data, {"usage_terms": "No sales."})
    tags, item = tags_of(files["jpg"]), json.loads(files["json"])
    assert (tags["XMP:UsageTerms"], tags["XMP:DigitalSourceType"]) == ("No sales.", MADE)
    assert (item["usageterms"], item["digitalsourcetype"]) == ("No sales.", {"uri": MADE})


def test_a_caption_follows_its_picture_and_is_left_out_after_a_correction(export, tmp_path):
    (tmp_path / "b.jpg").write_bytes(jpeg("fields-1"))
    saved, moved = {"story_id": "bridge", "caption": NEW}, {"image": "b.jpg"}
    moved |= {"photos": [{"image": "a.jpg"}]}
    export(jpeg("harbour-1"), None, saved, BRIDGE | moved)
    copies = sorted(tmp_path.glob("newsroom/*.jpg"))
    assert [NEW in captions_in(path.read_bytes()) for path in copies] == [False, True]
    export(jpeg("harbour-1"), None, saved, BRIDGE | moved | {"body": "No bridge was opened."})
    assert not any(NEW in captions_in(path.read_bytes()) for path in copies)


def test_a_wrong_keyword_is_taken_out_of_the_file():
    own = [
        f"{field}={word}" for field in ("XMP:Subject", "IPTC:Keywords") for word in ("Cat", "sea")
    ]
    words = PhotoWords(NEW, ["ferry"], wrong_keywords=["cat"])
    tags = tags_of(captioned_files(tagged(jpeg("harbour-1"), *own), words)["jpg"])
    assert tags["XMP:Subject"] == tags["IPTC:Keywords"] == ["sea", "ferry"]


@pytest.mark.parametrize("own", [[], [f"IPTC:Caption-Abstract={OWN}"]])
def test_a_multi_picture_jpeg_stays_one_jpeg_with_all_its_pictures(own):
    first, second = (Image.open(io.BytesIO(jpeg(name))) for name in ("harbour-1", "fields-1"))
    first.save(buffer := io.BytesIO(), "MPO", save_all=True, append_images=[second])
    data = tagged(buffer.getvalue(), *own) if own else buffer.getvalue()
    files = captioned_files(data, PhotoWords(NEW * 9))
    assert files.keys() == {"jpg"}
    assert captions_in(files["jpg"]) == {NEW * 9}
    before, after = (Image.open(io.BytesIO(one)) for one in (data, files["jpg"]))
    sizes = [[entry["Size"] for entry in one.mpinfo[0xB002]] for one in (before, after)]
    assert sum(sizes[1]) - sum(sizes[0]) == len(files["jpg"]) - len(data)
    for frame in (0, 1):
        before.seek(frame), after.seek(frame)
        assert after.tobytes() == before.tobytes()
