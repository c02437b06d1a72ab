from itertools import count

import pytest

from tests.stories import jpeg
from tests.streams.intake.dropped import FOREIGN, LITTER
from tests.streams.intake.formats.samples import sample
from wirelens.streams.intake.live.folders import (
    EMPTY_SECONDS,
    PATIENCE_SECONDS,
    SETTLE_SECONDS,
    Folder,
)
from wirelens.streams.loading.photos import PhotoUnavailableError, photo_bytes
from wirelens.streams.settings import Settings


@pytest.fixture
def drop(tmp_path):
    """Writes a file, and returns what is read once it has had time to settle."""
    folder, clock = Folder(tmp_path), count(0, SETTLE_SECONDS)

    def write(name, data):
        (tmp_path / name).write_bytes(data)
        assert not list(folder.scan(next(clock)))
        return list(folder.scan(next(clock)))

    write.folder = folder
    return write


@pytest.mark.parametrize("name", ["g2-text.xml", "ninjs-1.json", "rss.xml", "table.csv", "a.jpg"])
def test_a_stalled_upload_is_not_read_until_it_is_whole(drop, name):
    data = jpeg("harbour-1") if name == "a.jpg" else sample(name)
    assert drop(name, data[: len(data) * 3 // 4]) == []
    (arrival,) = drop(name, data)
    assert arrival.story.id
    assert drop(f"{name}.part", data) == []


def test_a_file_that_stays_broken_is_rejected_in_the_end(drop):
    assert drop("a.xml", b"<nitf><body>") == []
    (rejected,) = drop.folder.scan(10 * PATIENCE_SECONDS)
    assert "broken XML" in rejected.reason


def test_parts_that_come_later_make_new_versions_of_their_story(drop):
    assert drop("text.xml", sample("g2-text.xml"))[0].story.photos == []
    drop("package.xml", sample("g2-package.xml"))
    (joined,) = drop("picture.xml", sample("g2-picture.xml"))
    assert (joined.story.id, len(joined.story.photos)) == ("urn:wire:bridge", 1)
    kill = sample("g2-picture.xml", ("stat:usable", "stat:canceled"), ("T09:30", "T15:00"))
    _, without = drop("kill.xml", kill)
    assert (without.story.photos, without.story.updated.hour) == ([], 15)


def test_a_photo_that_follows_its_story_brings_the_story_back(drop):
    drop("story.json", b'{"id": "1", "image": "a.jpg"}')
    assert [arrival.story.id for arrival in drop("a.jpg", jpeg("harbour-1"))] == ["1"]


def test_a_dropped_story_reads_nothing_outside_the_folder(drop):
    (arrival,) = drop("story.json", b'{"image": "../a.jpg"}')
    with pytest.raises(PhotoUnavailableError, match="outside the watched folder"):
        photo_bytes(arrival, "../a.jpg", Settings())


@pytest.mark.parametrize("name", FOREIGN)
def test_a_file_that_is_no_news_is_rejected_with_its_cause(drop, name):
    data, cause = FOREIGN[name]
    (rejected,) = drop(name, data)
    assert (rejected.origin.endswith(name), cause in rejected.reason) == (True, True)
    assert drop(name, data + data) == []


def test_another_file_of_a_name_that_was_rejected_is_no_repeat(drop, tmp_path):
    (first,) = drop("notes.txt", b"The ferry is late.")
    (tmp_path / "notes.txt").unlink()
    drop(".other", b"")
    (second,) = drop("notes.txt", b"The bridge is shut today.")
    assert first.digest() != second.digest()


@pytest.mark.parametrize("name", ["a.pdf", "a.docx"])
def test_a_document_that_is_still_being_copied_is_waited_for(drop, name):
    data, _ = FOREIGN[name]
    assert drop(name, b"") == drop(name, data[:30]) == []
    assert drop.folder.check.unfinished == (name,)
    assert (len(drop(name, data)), drop.folder.check.unfinished) == (1, ())


def test_a_file_that_stays_empty_is_rejected_once_and_read_when_it_is_filled(tmp_path):
    (tmp_path / "a.json").touch()
    folder = Folder(tmp_path)
    found = [list(folder.scan(now)) for now in (0, EMPTY_SECONDS - 1, EMPTY_SECONDS, 99)]
    assert [[one.reason for one in each] for each in found] == [[], [], ["the file is empty"], []]
    (tmp_path / "a.json").write_bytes(sample("ninjs-1.json"))
    assert [len(list(folder.scan(now))) for now in (100, 109)] == [0, 1]


def test_a_dropped_file_with_no_story_is_rejected(drop):
    assert [one.reason for one in drop("a.csv", b"id,headline\n")] == ["the file holds no story"]


def test_litter_and_sidecars_are_no_noise(drop):
    assert [name for name in LITTER if drop(name, b"junk")] == []


def test_a_folder_that_is_gone_is_at_fault(tmp_path):
    folder = Folder(tmp_path)
    tmp_path.rmdir()
    assert (list(folder.scan(0)), folder.check.fault) == ([], "it does not exist")
