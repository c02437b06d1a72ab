import gzip
import os
from pathlib import Path

import pytest

from tests.stories import NOW, arrive
from tests.streams.intake.dropped import FOREIGN, LITTER
from wirelens.streams.errors import UsageError
from wirelens.streams.intake import documents
from wirelens.streams.intake.inputs import Inputs
from wirelens.streams.loading.photos import PhotoUnavailableError, photo_bytes
from wirelens.streams.settings import Settings

FIRST, SECOND = b'{"headline": "First"}', b'{"headline": "Second"}'


def read(*paths, outputs=()):
    return [
        item.story.headline if hasattr(item, "story") else item for item in Inputs(paths, outputs)
    ]


def test_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "wire.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + FIRST + b"\r\n\r\n  \r\n" + SECOND)
    assert read(path) == ["First", "Second"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"headline": ', "broken JSON"),
        (b'{"headline": "caf\xe9"}', "not UTF-8"),
        (b"42", "expected one JSON object"),
        (b'{"a":' * 20_000, "nests too deeply"),
    ],
    ids=range(4),
)
def test_a_bad_line_is_rejected_with_its_place_and_reading_goes_on(tmp_path, line, reason):
    path = tmp_path / "wire.jsonl"
    path.write_bytes(b"\n".join([FIRST, line, SECOND]))
    first, rejected, second = read(path)
    assert (first, second, rejected.origin) == ("First", "Second", f"{path}:2")
    assert reason in rejected.reason
    assert rejected.payload == line.decode(errors="backslashreplace")


def test_an_oversized_line_is_one_rejection(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_RECORD_BYTES", 2**20)
    path = tmp_path / "wire.jsonl"
    path.write_bytes(b"x" * 5 * 2**20 + b"\n" + SECOND)
    rejected, second = read(path)
    assert (rejected.reason, second) == ("the record is larger than 1 MB", "Second")


def test_a_cut_archive_keeps_what_came_before(tmp_path):
    path = tmp_path / "wire.jsonl.gz"
    path.write_bytes(gzip.compress(FIRST + b"\n") + gzip.compress(SECOND)[:-12])
    first, rejected = read(path)
    assert first == "First"
    assert "cannot be read from here on" in rejected.reason


def test_a_folder_is_read_in_order_without_the_runs_own_outputs(tmp_path):
    (tmp_path / "b.JSONL").write_bytes(SECOND)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(FIRST))
    for other in ("captions.jsonl", *LITTER, ".hidden.jsonl", "c.jsonl.part"):
        (tmp_path / other).write_bytes(b"junk")
    assert read(tmp_path, outputs=[tmp_path / "captions.jsonl"]) == ["First", "Second"]


def test_each_file_of_a_folder_that_is_no_news_is_rejected_once(tmp_path):
    files = FOREIGN | {"empty.xml": (b"", "the file is empty"), "blank": (b"\r\n", "is empty")}
    (tmp_path / "a.docx").write_bytes(FOREIGN["a.docx"][0])
    with pytest.raises(UsageError, match=r"no story file or photo\. a\.docx: it is a word"):
        read(tmp_path)
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "story").write_bytes(FIRST)
    first, *rejected = read(tmp_path)
    assert (first, [Path(one.origin).name for one in rejected]) == ("First", sorted(files))
    assert all(files[Path(one.origin).name][1] in one.reason for one in rejected)


def test_a_storys_own_picture_and_the_runs_state_are_not_rejected(tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state/embedded.sqlite").write_bytes(b"SQLite format 3\0")
    (tmp_path / "a.gif").write_bytes(FOREIGN["a.gif"][0])
    (tmp_path / "b.json").write_text('{"id": "1", "image": "a.gif"}')
    (arrival,) = Inputs([tmp_path], (), Settings(state=tmp_path / "state"))
    assert arrival.story.id == "1"


def test_a_pdf_is_named_as_one_whatever_its_ending(tmp_path):
    (tmp_path / "a.xml").write_bytes(FOREIGN["a.pdf"][0])
    assert "it is a PDF" in read(tmp_path / "a.xml")[0].reason


def test_an_undated_story_arrived_when_its_file_was_written(tmp_path):
    path = tmp_path / "wire.jsonl"
    path.write_bytes(FIRST)
    os.utime(path, (0, NOW.timestamp()))
    assert [item.origin.arrived for item in Inputs([path])] == [NOW]


@pytest.mark.parametrize(("name", "cause"), [("absent", "does not exist"), ("", "no story file")])
def test_inputs_are_checked_before_any_is_read(tmp_path, name, cause):
    with pytest.raises(UsageError, match=cause):
        Inputs([tmp_path / name])


def load(image, folder):
    return photo_bytes(arrive({"image": image}, folder), image, Settings())


def test_only_a_local_story_reads_a_local_photo(tmp_path):
    (tmp_path / "a.jpg").write_bytes(b"pixels")
    assert load("a.jpg", tmp_path) == b"pixels"
    with pytest.raises(PhotoUnavailableError, match="cannot read a file"):
        load(str(tmp_path / "a.jpg"), None)


def test_a_pipe_is_not_read_as_a_photo(tmp_path):
    os.mkfifo(tmp_path / "a.jpg")
    with pytest.raises(PhotoUnavailableError, match="not a file"):
        load("a.jpg", tmp_path)


@pytest.mark.parametrize("content", ["", "id,headline\n"])
def test_a_file_with_no_story_is_warned_of(tmp_path, caplog, content):
    (tmp_path / "export.csv").write_text(content)
    assert list(Inputs([tmp_path / "export.csv"])) == []
    assert "export.csv holds no story" in caplog.text
