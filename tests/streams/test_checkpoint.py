import sqlite3
from contextlib import closing

import pytest

from wirelens.streams import checkpoint
from wirelens.streams.checkpoint import Checkpoint
from wirelens.streams.errors import StateError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state.sqlite"


def test_a_save_that_fails_half_way_leaves_the_one_before(path):
    with closing(Checkpoint(path)) as store:
        store.save({"captioner": {"news": b"1"}}, {"next_offset": 1})
        with pytest.raises(TypeError):
            store.save({"captioner": {"news": b"2"}}, {"next_offset": object()})
    with closing(Checkpoint(path)) as store:
        assert (store.states("captioner"), store.position()) == ({"news": b"1"}, {"next_offset": 1})


def test_one_process_at_a_time(path):
    with closing(Checkpoint(path)), pytest.raises(StateError, match="in use"):
        Checkpoint(path)


def test_it_can_be_read_while_in_use(path):
    with closing(Checkpoint(path)) as store, closing(Checkpoint(path, read_only=True)) as reader:
        store.save({"relations": {"news": b"1"}}, {})
        assert reader.states("relations") == {"news": b"1"}


def test_a_newer_format_is_refused(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    with pytest.raises(StateError, match="newer wirelens"):
        Checkpoint(path)


def test_the_oldest_digests_are_forgotten(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "MAX_SEEN", 2)
    with closing(Checkpoint(path)) as store:
        store.save({}, {}, "abc")
        assert [store.has_seen(digest) for digest in "abc"] == [False, True, True]
