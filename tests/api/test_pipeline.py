import asyncio
import json
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta

import pandas
import pytest

from tests.commands import records, wait_for, wirelens
from tests.stories import BRIDGE, jpeg
from tests.web_server import web_server
from wirelens import Pipeline, StateError, Story, UsageError, read

PHOTO = BRIDGE | {"credit": "Wire"}
HOST = """
import gc, json, logging, os, signal, threading
import numpy, scipy.linalg, sklearn.cluster, spacy, thinc.api, threadpoolctl

def host():
    blas = [library["num_threads"] for library in threadpoolctl.threadpool_info()]
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    return [blas, threading.enumerate(), gc.get_threshold(), gc.get_freeze_count(), handlers,
            list(logging.root.handlers), logging.root.level, os.listdir(), dict(os.environ),
            thinc.api.get_current_ops(), numpy.random.get_state()[1].tolist()]

threadpoolctl.threadpool_limits(2)
before = host()
from wirelens import Pipeline, read
with Pipeline() as wire:
    for story in read(os.environ["WIRE"]):
        for record in wire.process(story):
            print(json.dumps([record.stream, record.model_dump(mode="json")]))
    assert host() == before, [pair for pair in zip(host(), before) if pair[0] != pair[1]]
"""


@pytest.fixture(scope="module")
def wire():
    with Pipeline() as wire:
        yield wire


def test_it_gives_the_records_of_run_and_leaves_its_host_alone(
    demo_wire, demo_out, tmp_path, monkeypatch
):
    monkeypatch.setenv("WIRE", str(demo_wire))
    monkeypatch.setenv("WIRELENS_STATE", str(tmp_path / "a-servers-state"))
    done = subprocess.run([sys.executable, "-c", HOST], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(found) > 100
    for file in demo_out.glob("*.jsonl"):
        assert [record for stream, record in found if stream == file.stem] == records(file)


def test_a_state_passes_between_it_and_the_commands(demo_wire, demo_out, tmp_path):
    stories, state = list(read(demo_wire)), tmp_path / "state"
    with pytest.raises(KeyError), Pipeline(state=state) as wire:
        alerts = [r for story in stories for r in wire.process(story) if r.stream == "alerts"]
        with pytest.raises(StateError, match="in use"):
            Pipeline(state=state)
        raise KeyError("the caller's own fault loses nothing")
    with pytest.raises(UsageError, match="closed"):
        wire.process(PHOTO)
    with Pipeline(state=str(state)) as wire:
        assert wire.process(stories[-1]) == []
        pair = alerts[0].entities[:2]
        printed = wirelens("network", *pair, "--state", demo_out / "state", "--format", "json")
        assert wire.network(*pair).model_dump(mode="json") == json.loads(printed.stdout)
        assert wire.network(at="20 March 2031").day.isoformat() == "2031-03-20"
        with pytest.raises(UsageError, match="'default'"):
            wire.network(desk="sport")


def test_feedback_teaches(wire, tmp_path):
    (tmp_path / "ferry.jpg").write_bytes(jpeg("harbour-1"))
    wire.process(BRIDGE | {"id": "first", "image": tmp_path / "ferry.jpg"})
    assert wire.feedback("first", "A ferry at anchor.") == []
    _, caption = wire.process({"id": "again", "image": tmp_path / "ferry.jpg"})
    assert caption.caption == "FILE PHOTO: A ferry at anchor."
    assert "no usable photo 3" in wire.feedback("first", "A ferry.", photo=3)[0].reason


def test_a_story_may_be_a_row_of_a_table_or_an_object(wire):
    rows = pandas.DataFrame([PHOTO | {"id": 7}, {"id": 8, "category": "port"}])
    rows["published"] = pandas.to_datetime(rows["published"])
    (_, caption, _), (rejected,) = map(wire.process, rows.to_dict("records"))
    assert (caption.story_id, caption.time) == ("7", datetime(2031, 5, 1, 9, tzinfo=UTC))
    assert rejected.reason.endswith("it has no headline, body or photo")
    assert "Helen Marsh" in wire.process(Story(**PHOTO | {"id": "object"}))[1].caption


def test_bad_input_is_a_record_and_a_wrong_call_an_error(wire, tmp_path):
    assert "bytes" in wire.process(PHOTO | {"image": b"\xff\xd8"})[0].reason
    with pytest.raises(TypeError, match="not str"):
        wire.process("wire.jsonl")
    with pytest.raises(UsageError, match="unknown setting stat"):
        Pipeline(stat="state")
    with pytest.raises(UsageError, match="does not exist"):
        read(tmp_path / "absent.jsonl")


def test_an_embargoed_story_is_held_or_refused_but_never_dropped(wire, tmp_path):
    later = PHOTO | {"id": "later", "embargoed_until": "2200-01-01"}
    assert [record.cause for record in wire.process(later)] == ["embargoed"]
    with Pipeline(state=tmp_path) as kept:
        ends = datetime.now(UTC) + timedelta(seconds=3)
        early = kept.process(PHOTO | {"embargoed_until": ends})
        wait_for(lambda: datetime.now(UTC) > ends)
    with Pipeline(state=tmp_path) as kept:
        released = kept.process({"body": "Rain fell."})
    assert [r.story_id for r in early + released if r.stream == "captions"] == ["bridge"]


def test_it_fetches_inside_an_event_loop_and_ends_the_threads_that_it_was_asked_for():
    async def notebook(url):
        with Pipeline(allow_networks=["127.0.0.1"], webhook=f"{url}/hook") as wire:
            return wire.process(BRIDGE | {"image": f"{url}/ferry.jpg"})

    with web_server({"/ferry.jpg": (200, {}, jpeg("harbour-1"))}) as server:
        annotation, _, _ = asyncio.run(notebook(server.url))
    assert (annotation.scene, annotation.warnings) == (0, [])
    assert not [thread for thread in threading.enumerate() if "(_serve)" in thread.name]


def test_a_verdict_teaches(wire):
    def alert_of(headline):
        flash = {"headline": headline, "urgency": 1, "desk": "verdicts"}
        return wire.process(flash)[-1]

    first = alert_of("Arle Steel Corp sues Dunmore Foods Inc")
    wire.verdict(first, is_useful=True)
    assert alert_of("Elsing Motors Inc sues Fenwick Paper Corp").score > first.score
    with pytest.raises(TypeError, match="Breaking"):
        wire.verdict(first.alert_id, is_useful=True)
