"""Brings to the store what `run` or a Python program has added to the state, by its journal.

Their photos stay out, as the journal has no originals.
"""

import json

from wirelens.streams.journal.entries import Entry, FiredAlert, FiredBreaking
from wirelens.streams.journal.tables import ENDED, Tables
from wirelens.streams.records.outputs import Output, Relation, Statement, Thread
from wirelens.streams.stages.ledger import MAX_VERSIONS
from wirelens.streams.web.store.items import KeptStory, key_of
from wirelens.streams.web.store.sqlite import Row
from wirelens.streams.web.store.writer import StoreWriter

_KINDS: dict[str, type[Output]] = {ENDED: Relation} | {
    kind.stream: kind for kind in (Statement, Relation, FiredAlert, FiredBreaking)
}
_BATCH = 2000


def catch_up(writer: StoreWriter, journal: Tables, *, has_records: bool) -> None:
    """`has_records` says that the store has heard every output since the last call."""
    store = writer.store
    row = store.get("journal", "read")
    read = json.loads(row.json) if row else {}
    for table, columns in (("stories", "json, body"), ("records", "stream, json")):
        ((last,),) = journal.rows(f"SELECT coalesce(max(number), 0) FROM {table}")
        number = read.get(table, 0) if read.get(table, 0) <= last else 0  # else a new journal
        query = f"SELECT number, {columns} FROM {table} WHERE number > ? ORDER BY number LIMIT ?"
        is_heard = has_records and table == "records"
        while not is_heard and (rows := journal.rows(query, number, _BATCH)):
            with store.transaction():
                for number, *values in rows:  # noqa: B007
                    (_add_story if table == "stories" else _add_record)(writer, *values)
        read[table] = last
    if not has_records and read != (json.loads(row.json) if row else {}):
        _add_threads(writer, journal)
    store.put("journal", "read", Row(store.next_number(), json.dumps(read)), [])


def _add_record(writer: StoreWriter, stream: str, record: str) -> None:
    writer.add_output(_KINDS[stream].model_validate_json(record))


def _add_threads(writer: StoreWriter, journal: Tables) -> None:
    """All of them, as a merger changes the records of old stories."""
    with writer.store.transaction():
        for (record,) in journal.rows("SELECT thread FROM stories WHERE thread NOT NULL"):
            writer.add_output(Thread.model_validate_json(record))


def _add_story(writer: StoreWriter, saved: str, body: str) -> None:
    entry = Entry.model_validate_json(saved)
    digest = entry.digest.split()[0]  # a release, or the end of its time, is no new version
    writer.stories.release()
    row = writer.store.get("stories", key_of(entry.desk, entry.story_id))
    old = KeptStory.model_validate_json(row.json) if row else None
    if not old and entry.status != "usable":
        return
    is_known = old and digest in old.versions
    if old and is_known and (old.status in ("canceled", entry.status) or digest == entry.digest):
        return
    fields = entry.model_dump(include={"desk", "story_id", "status"})
    fields |= {"time": entry.changed, "dated": entry.changed, "usable_until": None}
    fields |= {"is_revised": entry.changed != entry.time}
    fields |= {"versions": [*(old.versions if old else ()), *([] if is_known else [digest])]}
    if entry.status == "usable":
        fields |= entry.model_dump(include={"headline", "source", "url"}) | {"body": body}
        fields |= {"version": digest}
    story = KeptStory.model_validate(dict(old or ()) | fields)
    del story.versions[:-MAX_VERSIONS]
    writer.stories.put(story)
