import time

from wirelens.streams.web.store import sqlite
from wirelens.streams.web.store.sqlite import Query, Row, Store


def test_retention_takes_old_items_with_their_files_but_no_relation_or_held_story(monkeypatch):
    store, now = Store(None), time.time()
    for shelf, key, hidden_until in [
        ("stories", "old", 0),
        ("held", "held", now + 9e6),
        ("relations", "r", 0),
    ]:
        store.put(
            shelf, key, Row(store.next_number(), "{}", hidden_until), [("desk", "d")], ["word"]
        )
        store.put_file(key, 0, "preview", b"x")
    monkeypatch.setattr(time, "time", lambda: now + 31 * 86_400)
    store.put("stories", "new", Row(store.next_number(), '"new"'), [], ["word"])
    store.trim(30)
    assert store.rows("SELECT key FROM items ORDER BY number") == [("held",), ("r",), ("new",)]
    assert store.rows("SELECT story FROM files") == [("held",)]
    assert store.rows("SELECT count(*) FROM search") == [(3,)]
    assert [row.json for row in store.page("stories", Query(words="words"))] == ['"new"']


def test_the_number_of_items_is_bounded(monkeypatch):
    monkeypatch.setattr(sqlite, "MAX_ITEMS", 2)
    store = Store(None)
    for key in "abcd":
        store.put("alerts", key, Row(store.next_number(), key), [])
    store.trim(30)
    assert [row.json for row in store.page("alerts", Query())] == ["d", "c"]
