import copy

import pytest

from tests.stories import BRIDGE, data_uri
from wirelens.streams.settings import Settings
from wirelens.streams.stages.captioner import Captioner


@pytest.fixture(scope="module")
def trained(demo_features):
    captioner = Captioner()
    for story in demo_features:
        captioner.process(story, Settings())
    return captioner


def words(annotation):
    return [keyword.word for keyword in annotation.keywords]


def test_the_first_story_gets_a_sensible_caption_and_keywords(send):
    annotation, caption = send(BRIDGE | {"image": data_uri("harbour-1")})
    assert caption.caption.startswith("Mayor Helen Marsh open")
    assert caption.evidence[0].sentence in BRIDGE["body"]
    assert len(annotation.keywords) >= 10
    assert {"Helen Marsh", "bridge"} <= set(words(annotation)[:5])


def test_a_lone_photo_gets_no_invented_caption(send):
    _, caption = send({"image": data_uri("harbour-1")})
    assert (caption.caption, caption.confidence) == (None, 0)


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.jpg", "No such file"), ("bad.jpg", "not a JPEG")]
)
def test_a_photo_that_cannot_be_loaded_is_captioned_from_the_text(send, tmp_path, name, cause):
    (tmp_path / "bad.jpg").write_text("<html>")
    _, caption = send(BRIDGE | {"image": name})
    assert "Helen Marsh" in caption.caption
    (warning,) = caption.warnings
    assert name in warning
    assert cause in warning


def test_tags_reach_similar_pictures_but_names_do_not(send):
    for number in range(1, 4):
        send({"image": data_uri(f"harbour-{number}"), "tags": ["ship", "Ann Reed"]})
        send({"image": data_uri(f"skyline-{number}"), "tags": ["tower"]})
    annotation, _ = send({"image": data_uri("harbour-4")})
    assert words(annotation)[0] == "ship"
    assert "ann reed" not in map(str.lower, words(annotation))


def test_a_photos_own_caption_and_tags_never_reach_its_records(send, trained):
    def outputs(text):
        photos = [{"image": data_uri("harbour-9"), "caption": text, "tags": text.split()}] * 2
        captioner = copy.deepcopy(trained)
        versions = (BRIDGE | {"photos": photos, "keywords": [version]} for version in "12")
        return [send(version, captioner) for version in versions]

    assert outputs("") == outputs("Engineers test trams at the container docks.") == outputs("owl")


def test_a_kill_retracts_and_forgets(send):
    send(BRIDGE | {"image": data_uri("harbour-1"), "tags": ["secret"]})
    retractions = send({"id": "bridge", "status": "canceled"})
    assert [(r.stream, r.status) for r in retractions] == [
        ("annotations", "retracted"),
        ("captions", "retracted"),
    ]
    annotation, _ = send({"image": data_uri("harbour-1")})
    assert words(annotation) == []


EARLY, LATE = {"updated": "2031-05-01T10:00:00Z"}, {"updated": "2031-05-01T11:00:00Z"}


@pytest.mark.parametrize(
    ("first", "second", "counts"),
    [
        ({}, {}, False),
        ({}, {"headline": "Changed"}, True),
        (EARLY, LATE, True),
        (LATE, EARLY, False),
        (LATE, {"status": "canceled"}, True),
        ({"status": "canceled"}, {}, False),
        (EARLY | {"status": "withheld"}, LATE, True),
    ],
)
def test_which_version_counts(send, first, second, counts):
    send(BRIDGE | {"credit": "Wire"} | first)
    assert (send(BRIDGE | {"credit": "Wire"} | second) is not None) == counts
