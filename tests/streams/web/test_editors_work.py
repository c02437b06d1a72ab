"""An editor's work belongs to a picture, and to the version of its story that the editor saw."""

import copy
import json
import lzma
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.stories import arrive
from tests.streams.web.editors_model import Day
from tests.streams.web.news import store_writer
from tests.streams.web.picture_desk import TWELVE, TWO, ferry, naming, picture, picture_desk
from wirelens.streams.settings import Settings
from wirelens.streams.stages.captioner import Captioner
from wirelens.streams.web.store.reader import StoreReader

MINE = "Twelve are hurt as a ferry lies against the pier."
AGAIN = {"id": "again", "body": "Ferry fares rose on Friday.", "image": picture("harbour-1")}


@pytest.fixture(scope="module")
def analyzer(analyzer):
    """It looks at each picture once."""
    quick, looks = copy.copy(analyzer), {}

    def extract(picture):
        if (pixels := picture.tobytes()) not in looks:
            looks[pixels] = analyzer._extractor.extract(picture)
        return looks[pixels]

    quick._extractor = SimpleNamespace(extract=extract)
    return quick


@pytest.fixture
def desk(tmp_path, analyzer):
    with picture_desk(tmp_path, analyzer) as desk:
        desk.send(ferry())
        yield desk


def history(desk, **parameters):
    return desk.get("photos/history", story_id="ferry", **parameters).json()


def test_a_caption_follows_its_picture_in_the_store_the_search_and_the_briefing(desk):
    desk.save(desk.photos()[0], caption=MINE, alt_text="A dinghy.")
    desk.send(ferry(scale=1.5))
    assert desk.backend.journal("default").illustration("ferry").caption == MINE
    desk.send(ferry(pictures=["fields-1", "harbour-1"]))
    new, old = desk.photos()
    assert (new["final"], old["final"], old["reviewed"]) == (None, MINE, None)
    assert MINE in desk.xmp(photo=1)
    assert MINE not in desk.xmp(photo=0)
    assert [one["photo"] for one in desk.get("photos/search", q="dinghy").json()] == [1]
    assert desk.backend.journal("default").illustration("ferry").by == "suggestion"
    desk.send(ferry(pictures=["fields-1"]))
    assert [save["caption"] for save in history(desk)["elsewhere"]] == [MINE]
    desk.send(ferry(scale=0.8), AGAIN)
    assert desk.photos()[0]["final"] == MINE
    assert desk.photos("again")[0]["suggestion"]["caption"] == f"FILE PHOTO: {MINE}"


def test_a_save_that_has_missed_a_correction_is_refused_and_the_change_is_told(desk):
    (seen,) = desk.photos()
    desk.send(ferry(TWO))
    assert desk.post("feedback", naming(seen, caption=MINE)).status_code == 409
    about = {"story_id": "ferry", "story_version": seen["story_version"]}
    assert desk.get("photos/download", **about, caption=MINE).status_code == 409
    (change,) = history(desk, since=seen["story_version"])["changes"]
    assert (change["removed"], change["added"]) == ("Twelve", "Two")


@pytest.mark.parametrize("order", ["queued", "crash", "crash, naming no version"])
def test_a_save_before_a_correction_is_not_reviewed_downloaded_or_lent(desk, order):
    said = naming(desk.photos()[0], caption=MINE)
    if order == "queued":
        desk.post("stories", ferry(TWO))
        assert desk.post("feedback", said).status_code == 202
    else:
        desk.send(said if order == "crash" else {"story_id": "ferry", "caption": MINE}, ferry(TWO))
        desk.crash()
    desk.send(AGAIN)
    (photo,) = desk.photos()
    assert (photo["final"], photo["reviewed"], photo["is_outdated"]) == (MINE, None, True)
    assert len(desk.get("photos", story_id="ferry", reviewed=False).json()) == 1
    assert len(history(desk)["saves"]) == 1
    briefed = desk.backend.journal("default").illustration("ferry").caption
    assert "Twelve" not in desk.xmp() + json.dumps(desk.photos("again")) + briefed


def test_feedback_that_names_no_version_is_for_the_one_before_it_in_the_queue(desk):
    desk.send(ferry(TWO), {"story_id": "ferry", "caption": "Two are hurt."})
    (photo,) = desk.photos()
    assert (photo["final"], photo["reviewed"]) == ("Two are hurt.", photo["suggestion"]["id"])


@pytest.mark.parametrize("news", [ferry(TWO), {"id": "ferry", "status": "canceled"}])
def test_a_correction_or_a_kill_reaches_a_file_photo_and_what_was_saved_of_it(desk, news):
    desk.save(desk.photos()[0], caption=MINE)
    desk.send(AGAIN)
    (lent,) = desk.photos("again")
    seen = desk.save(lent, caption=lent["suggestion"]["caption"])
    assert MINE in desk.xmp("again")
    desk.send(news, AGAIN | {"id": "third"})
    (photo,) = desk.photos("again")
    assert (photo["is_outdated"], photo["reviewed"]) == (True, None)
    assert desk.get("photos", story_id="again", reviewed=True).json() == []
    offered = json.dumps([photo["suggestion"], desk.photos("third")])
    assert "Twelve" not in desk.xmp("again") + offered
    assert desk.post("feedback", naming(seen, caption=seen["final"])).status_code == 409
    assert desk.save(photo, caption=seen["final"])["reviewed"]


def test_the_learner_sends_a_new_record_for_a_photo_that_quoted_a_killed_story(send):
    send(ferry(photos=[{"image": picture("harbour-1"), "caption": MINE}]))
    assert MINE in send(AGAIN)[1].caption
    *_, recalled = send({"id": "ferry", "status": "canceled"})
    assert (recalled.story_id, recalled.status) == ("again", "usable")
    assert "Ferry fares" in recalled.caption
    assert "Twelve" not in recalled.model_dump_json()


def test_a_caption_of_a_story_that_has_grown_is_lent_with_a_warning(send):
    for record in (ferry(), {"story_id": "ferry", "caption": MINE}, ferry(f"{TWELVE} It sank.")):
        send(record)
    _, caption = send(AGAIN)
    assert MINE in caption.caption
    assert "added to" in caption.warnings[0]


def test_an_agencys_caption_is_named_as_such_and_never_displaces_an_editors(desk):
    desk.send(AGAIN | {"id": "agency", "caption": "A tanker burns."}, AGAIN)
    assert desk.photos("again")[0]["from_wire"] == ["A tanker burns."]
    desk.save(desk.photos()[0], caption=MINE)
    desk.send(AGAIN | {"id": "resent", "caption": "A tanker burns."}, AGAIN | {"id": "last"})
    (photo,) = desk.photos("last")
    assert (photo["suggestion"]["caption"], photo["from_wire"]) == (f"FILE PHOTO: {MINE}", [])


def test_the_second_editor_is_given_the_firsts_text_and_an_undo_loses_nothing(desk):
    (seen,) = desk.photos()
    first = desk.save(seen, caption=MINE, saved_by="Ida", save_id="1")
    assert desk.save(seen, caption=MINE, save_id="1") == first
    refused = desk.post("feedback", naming(seen, caption="Mine."))
    assert refused.status_code == 409
    assert "Ida" in refused.text and MINE in refused.text
    second = desk.save(first, caption="A ferry waits.")
    assert desk.post("feedback", naming(second, undo="1")).status_code == 409
    undone = desk.save(second, undo=second["last_save"])
    assert (undone["final"], bool(undone["reviewed"])) == (MINE, True)
    assert desk.save(undone, undo="1")["final"] is None
    assert [save["caption"] for save in history(desk)["saves"]] == [
        None,
        None,
        "A ferry waits.",
        MINE,
    ]
    assert desk.backend.journal("default").illustration("ferry").by == "suggestion"


def test_keywords_are_corrected_in_the_file_and_taught_and_an_undo_unteaches(desk):
    def tried():
        trial = desk.post("try", ferry()).json()
        keywords = {one["word"]: one["score"] for one in trial["annotations"][0]["keywords"]}
        return keywords, trial["captions"][0]["caption"], trial["captions"][0]["confidence"]

    before = tried()
    said = {"caption": MINE, "tags": ["gangway"], "wrong_tags": ["Pier"]}
    saved = desk.save(desk.photos()[0], **said)
    assert ">gangway<" in desk.xmp() and ">pier<" not in desk.xmp()
    assert "pier" in before[0] and {"gangway", "pier"} & tried()[0].keys() == {"gangway"}
    desk.checkpoint()
    desk.crash()
    desk.save(saved, undo=saved["last_save"])
    assert tried() == before
    assert ">pier<" in desk.xmp()


def test_search_finds_part_of_a_name_and_similar_obeys_the_filters(desk):
    names = ", ".join(f"Ann {one}ley" for one in "Bar Cow Dud Far Had Kel Mor Pux".split() * 3)
    body = f"A ferry sailed.\n\nOn board were {names} and Tom Belmarck."
    desk.send(ferry(body, ["harbour-2"], id="list"), ferry(TWO, ["harbour-3"], id="done"))
    for route in ("photos", "photos/search"):
        assert [one["story_id"] for one in desk.get(route, q="Belm").json()] == ["list"]
    desk.save(desk.photos("done")[0], caption="A ferry.")
    similar = desk.get("photos/similar", story_id="ferry", reviewed=False).json()
    assert [one["story_id"] for one in similar] == ["list"]


def test_the_topics_of_a_broker_may_be_read_in_any_order(analyzer):
    first = analyzer.analyze(arrive(ferry()))
    save = {"story_id": "ferry", "caption": MINE, "story_version": first.digest, "save_id": "1"}
    later = {"story_id": "ferry", "photo": 0, "caption": "Furrows cross a field."}
    wire = [ferry(), AGAIN, ferry(TWO, ["fields-1", "harbour-1"]), later]
    arrivals = [arrive(record) for record in (wire[0], save, *wire[1:])]
    learner, topics = Captioner(), {"stories": [], "features": [], "captions": []}
    for arrival in arrivals:
        record = analyzer.analyze(arrival)
        topics["captions"] += [("add_outputs", [o]) for o in learner.process(record, Settings())]
        topics["features"].append(("add_record", record, learner.version_of("ferry")))
        topics["stories"] += [("add_story", arrival)] if record.kind == "story" else []
    for seed in range(8):
        writer, turns = store_writer(), [name for name in topics for _ in topics[name]]
        random.Random(seed).shuffle(turns)
        reader, left = StoreReader(writer.store), {name: iter(topics[name]) for name in topics}
        for method, *arguments in (next(left[name]) for name in turns):
            getattr(writer, method)(*arguments)
            story, photo = reader.story("default", "ferry"), reader.photo("default", "ferry", 0)
            if story and photo and story.body == TWO:
                assert "Twelve" not in f"{photo.suggestion.caption} {photo.caption()}"
        field, harbour = (reader.photo("default", "ferry", index) for index in (0, 1))
        assert (field.final, field.reviewed) == (later["caption"], field.suggestion.id)
        assert (harbour.final, harbour.is_outdated, harbour.reviewed) == (MINE, True, None)
        assert "Twelve" not in reader.photo("default", "again", 0).model_dump_json()


@pytest.mark.parametrize("was_reviewed", [True, False])
def test_a_released_stores_saved_caption_begins_its_history(tmp_path, analyzer, was_reviewed):
    packed = Path(__file__).parent.parent / "formats/1/desk.sqlite.xz"
    (tmp_path / "desk.sqlite").write_bytes(lzma.decompress(packed.read_bytes()))
    with closing(sqlite3.connect(tmp_path / "desk.sqlite")) as db, db:
        if not was_reviewed:
            db.execute("UPDATE items SET json = json_replace(json, '$.reviewed', 'an older one')")
    with picture_desk(tmp_path, analyzer) as desk:
        (photo,) = desk.photos("bridge")
        assert photo["final"] == "A ferry at anchor."
        assert (bool(photo["reviewed"]), photo["is_outdated"]) == (was_reviewed, not was_reviewed)
        desk.send(ferry(pictures=["fields-1", "harbour-1"], id="bridge", updated="2032-01-01"))
        moved = desk.save(desk.photos("bridge")[1], caption=MINE)
        assert desk.save(moved, undo=moved["last_save"])["final"] == "A ferry at anchor."


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_events_loses_work_or_serves_what_is_not_true(tmp_path, analyzer, seed):
    with picture_desk(tmp_path, analyzer) as desk:
        day = Day(desk, seed)
        assert day.play(35) == set()
        assert day.saved
