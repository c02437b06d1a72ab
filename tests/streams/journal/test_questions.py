"""One small wire, asked the same things from Python, the command line and the routes.

day 1   Belmarck offers to buy Corvale       Arle buys Norvik (killed later)
day 2   Corvale sues Belmarck                a story under embargo
day 3   Corvale rejects the offer            Dunmore buys a firm whose name is a formula
"""

import csv
import io
import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.commands import wait_for, wirelens
from tests.desk import desk
from wirelens import Pipeline, UsageError
from wirelens.streams.journal import tables
from wirelens.streams.journal.question import Question
from wirelens.streams.journal.reader import Journal
from wirelens.streams.journal.writer import JournalWriter

OFFER = "Belmarck Holdings Inc said it offered to buy Corvale Shipping Corp for 2 billion dlrs."
TEXTS = {
    "offer": ("01T09:00", "Belmarck bids for Corvale", OFFER),
    "killed": ("01T10:00", "Arle buys Norvik", "Arle Steel Corp said it bought Norvik Mills Inc."),
    "suit": (
        "02T09:00",
        "Corvale sues Belmarck over bid",
        "Corvale Shipping Corp said it sued Belmarck Holdings Inc over its offer to buy Corvale.",
    ),
    "no": (
        "03T09:00",
        "Corvale rejects Belmarck bid",
        "Corvale Shipping Corp said it rejected a 2 billion dlr offer from Belmarck Holdings Inc.",
    ),
    "formula": ("03T23:30", "=1+1 Dunmore", "Dunmore Foods Inc said it agreed to buy Kell Inc."),
}
STORIES = [
    {"id": name, "published": f"2031-05-{time}Z", "headline": headline, "body": body}
    for name, (time, headline, body) in TEXTS.items()
]
HELD = {"id": "held", "body": "Quillon Corp said it bought Zephyr Inc.", "published": "2031-05-02"}
ASKED = [
    ("statements", {"action": "acquire"}, {"offer", "no", "formula"}),
    ("statements", {"action": "sue,reject"}, {"suit", "no"}),
    ("statements", {"action": "acquire", "stage": "denied"}, {"no"}),
    ("statements", {"name": "dunmore"}, {"formula"}),
    ("statements", {"name": "Corvale", "since": "2031-05-02", "until": "2 May 2031"}, {"suit"}),
    ("statements", {"since": "15h"}, {"no", "formula"}),
    ("statements", {"name": "Arle"}, set()),
    ("statements", {"name": "Quillon"}, set()),
    ("threads", {"name": "Belmarck", "until": "2031-05-02"}, {"offer", "suit"}),
    ("threads", {"action": "sue"}, {"suit"}),
    ("breaking", {"name": "Corvale", "until": "2031-05-01"}, {"offer"}),
    ("breaking", {"name": "Norvik"}, set()),
]


def stories_in(records):
    return {record.get("story_id") or record["evidence"][0]["story_id"] for record in records}


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.removeprefix("\ufeff"))))


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    """The server must catch up with what Python has put in its state."""
    folder = tmp_path_factory.mktemp("questions")
    with Pipeline(state=folder / "state") as wire:
        for story in [*STORIES, HELD | {"embargoed_until": "2200-01-01"}]:
            wire.process(story)
        wire.process({"id": "killed", "status": "canceled"})
        found = [wire.find(stream, **filters) for stream, filters, _ in ASKED]
        taken_back = wire.find("statements", name="Arle", retracted=True)
        wire.find("statements", action="acquire", csv=folder / "buying.csv")
        with pytest.raises(UsageError, match="no list of 'statement'"):
            wire.find("statement")
    with desk(folder) as server:
        yield SimpleNamespace(folder=folder, server=server, found=found, taken_back=taken_back)


@pytest.mark.parametrize("case", range(len(ASKED)))
def test_python_and_the_routes_give_one_answer(asked, case):
    stream, filters, expected = ASKED[case]
    records = [record.model_dump(mode="json") for record in asked.found[case]]
    assert stories_in(records) == expected
    status = "firing" if stream == "breaking" else "usable"
    served = asked.server.list(stream, status=status, **filters)
    assert {record["id"] for record in served} == {record["id"] for record in records}


def test_a_killed_statement_is_listed_only_as_retracted(asked):
    assert [record.status for record in asked.taken_back] == ["retracted"]
    assert [one["status"] for one in asked.server.list("statements", name="Arle")] == ["retracted"]


def test_the_journal_keeps_no_text_of_a_held_story(asked):
    with closing(sqlite3.connect(asked.folder / "state/journal.sqlite")) as db:
        everything = "\n".join(db.iterdump()).lower()
    assert "dunmore" in everything
    assert "quillon" not in everything


def test_one_command_lists_who_is_buying_whom(asked):
    state = ("--state", asked.folder / "state")
    printed = wirelens(
        "list", "Statements", "--action", "acquire", "--format", "CSV", *state
    ).stdout
    rows = rows_of(printed)
    assert (rows[0]["actor"], rows[0]["target"], rows[0]["stage"]) == (
        "Dunmore Foods",
        "Kell",
        "planned",
    )
    assert rows == rows_of((asked.folder / "buying.csv").read_text())
    served = asked.server.get("/v1/statements?action=acquire&status=usable&format=csv")
    assert served.headers["content-type"].startswith("text/csv")
    assert sorted(map(str, rows)) == sorted(map(str, rows_of(served.text)))
    assert "Corvale" in wirelens("list", "threads", "--name", "Belmarck", *state).stdout
    lines = wirelens("list", "breaking", "--format", "jsonl", *state).stdout.splitlines()
    assert json.loads(lines[-1])["fired"] == "2031-05-01T09:00:00Z"


def test_a_headline_is_no_formula(asked):
    (row,) = rows_of(asked.server.get("/v1/threads?story_id=formula&format=csv").text)
    assert row["headline"] == "'=1+1 Dunmore"


def test_a_pair_and_a_thread_have_their_timelines(asked):
    moments = asked.server.list("timeline", name=["belmarck", "Corvale"])
    assert [moment["story_id"] for moment in moments] == ["offer", "suit", "no"]
    assert "sue" in [statement["action"] for statement in moments[1]["statements"]]
    thread_id = moments[0]["thread_id"]
    in_thread = {one["story_id"] for one in asked.server.list("timeline", thread_id=thread_id)}
    assert {"offer", "no"} <= in_thread <= {"offer", "suit", "no"}
    assert stories_in(asked.server.list("statements", thread_id=thread_id)) == in_thread
    assert stories_in(asked.server.list("threads", thread_id=thread_id)) == in_thread


def test_the_server_shows_the_stories_that_it_did_not_take_itself(asked):
    assert asked.server.story("offer")["body"] == OFFER
    assert {"killed", "held"}.isdisjoint(
        story["story_id"] for story in asked.server.list("stories")
    )


def test_a_filtered_list_has_pages(asked):
    found, url = [], "/v1/statements?name=Corvale&limit=2"
    while url:
        answer = asked.server.get(url)
        found, url = found + answer.json(), answer.links.get("next", {}).get("url")
    assert len(found) > 2
    assert found == asked.server.list("statements", name="Corvale")


@pytest.mark.parametrize(
    ("url", "status", "warning"),
    [
        ("statements?actor=Arle&limit=1", 200, "unknown parameters were ignored: actor"),
        ("threads?format=csv&form=1", 200, "unknown parameters were ignored: form"),
        ("network?a%0D%0ASet-Cookie:%C3%A9=1", 200, "ignored: a%0D%0ASet-Cookie:%C3%A9"),
        ("statements?action=aquire", 200, "try acquire"),
        ("alerts?since=soon&typo=1", 422, "ignored: typo"),
        ("statements?action=sue&stage=done&name=a&since=1d&q=a&desk=default", 200, None),
    ],
)
def test_what_a_route_ignores_is_named_in_a_header(asked, url, status, warning):
    answer = asked.server.get(f"/v1/{url}")
    assert answer.status_code == status
    header = answer.headers.get("Wirelens-Warning")
    assert header.endswith(warning) if warning else header is None


def test_a_story_that_the_server_takes_is_asked_about_too(asked):
    story = {"id": "own", "desk": "own", "published": "2031-06-01", "body": OFFER}
    asked.server.give("stories", story)
    assert wait_for(lambda: asked.server.list("threads", desk="own", name="Corvale", since="1h"))


def test_the_journal_is_bounded_and_one_wrong_date_is_not_the_latest(demo_features, monkeypatch):
    monkeypatch.setitem(tables._LIMITS, "stories", 200)  # a tenth of it, in memory
    writer = JournalWriter(tables.Tables(None))
    stories = [story for story in demo_features if story.status == "usable"][:40]
    misdated = {"story_id": "misdated", "published": stories[-1].published.replace(year=2099)}
    for story in [*stories, stories[-1].model_copy(update=misdated)]:
        writer.hear(story, [], tells_stories=True)
    writer.tables.sync(retention_days=30)
    journal = Journal(writer.tables, "default")
    assert len(list(journal.stories(Question()))) == 20
    assert writer.tables.rows("SELECT count(*) FROM stories_named") == [(20,)]
    assert journal.latest() == max(story.published for story in stories)
    writer.tables.sync(retention_days=0)
    assert journal.latest() is None
