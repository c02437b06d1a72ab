"""The commands, with SigLIP itself as the judge."""

from pathlib import Path

import pytest
import skimage

from tests.commands import records, wait_for, wirelens, write_lines
from tests.desk import desk
from tests.stories import NOW, arrive, data_uri
from tests.streams.broker.newsroom import Newsroom
from tests.streams.writing.mock_writer import KEY, completion, story
from wirelens.streams.cli.doctor import examine
from wirelens.streams.embedded.runner import Runner
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings
from wirelens.streams.stages.assignments import is_from_writer
from wirelens.streams.web.changes import ChangeFeed
from wirelens.streams.web.store.items import Save
from wirelens.streams.web.store.reader import StoreReader
from wirelens.streams.web.store.sqlite import Store
from wirelens.streams.web.store.writer import StoreWriter

ROCKET = "A rocket stands on a launch pad at dusk."


def photographed(name, file="rocket.jpg"):
    return story(name, image=data_uri(Path(skimage.data_dir, file).read_bytes()))


@pytest.fixture
def settings(server, siglip_folder):
    server.reply = completion(ROCKET)
    return server.settings | {"vision": "full"}


def variables(settings):
    return {f"WIRELENS_{name.upper()}": value for name, value in settings.items()}


def test_run_waits_for_every_answer_and_siglip_judges_it(settings, tmp_path):
    wire = write_lines(tmp_path / "wire", [photographed("a"), photographed("b", "coffee.png")])
    env = variables(settings | {"processes": "2"})
    wirelens("run", wire, "--out", tmp_path / "out", env=env)
    last = {record["story_id"]: record for record in records(tmp_path / "out/captions.jsonl")}
    assert last["a"]["caption"] == ROCKET
    assert "does not fit the picture" in last["b"]["warnings"][-1]


def test_the_server_keeps_what_waits_across_a_kill(server, settings, tmp_path):
    server.gate.clear()
    with desk(tmp_path, env=variables(settings)) as client:
        client.give("stories", photographed("a"))
        assert client.caption("a")["method"] != "written"
    server.gate.set()
    with desk(tmp_path, env=variables(settings)) as client:
        assert client.caption("a", method="written")["caption"] == ROCKET


def test_a_worker_writes_beside_the_log_and_a_rebuild_asks_nothing(
    server, settings, kafka, tmp_path
):
    server.gate.clear()
    room = Newsroom(kafka, tmp_path, **settings)
    room.publish(write_lines(tmp_path / "wire", [photographed("a")]))
    with room.worker() as worker:
        wait_for(lambda: server.requests)
        room.drain(worker)
        assert len(room.read("captions")) == 1
        server.gate.set()
        wait_for(lambda: len(room.read("captions")) == 2)
        room.drain(worker)
        worker.terminate()
        assert worker.wait(60) == 0
    for path in tmp_path.glob("*features-*/*.sqlite*"):
        path.unlink()
    room.publish(write_lines(tmp_path / "wire", [photographed("b")]))
    with room.worker():
        wait_for(lambda: len(room.read("captions")) == 4)
    assert [one["story_id"] for one in room.read("captions") if one["caption"] == ROCKET] == [*"ab"]
    assert len(server.requests) == 2
    assert KEY not in room.log.read_text()


@pytest.mark.parametrize("reply", [completion(ROCKET), (400, {}, b"")])
def test_an_answer_does_not_unreview_what_an_editor_has_saved(server, seeing, tmp_path, reply):
    server.reply, settings = reply, Settings(**server.settings)
    page = StoreWriter(Store(tmp_path / "desk.sqlite"), ChangeFeed(), settings)
    with Runner(None, settings, seeing, Metrics(), lambda s: page.add_outputs(s.outputs)) as runner:
        runner.process(arrive(story()))
        page.add_story(arrive(story()))
        version = StoreReader(page.store).story("default", "bridge").version
        mine = Save(save_id="1", time=NOW, version=version, photo=0, caption="Mine.")
        page.photos.add_save("default", "bridge", mine)  # the learners have yet to hear
        runner.wait_for_writer()
        assert runner.counts["captions"] == 2
    photo = StoreReader(page.store).photo("default", "bridge", 0)
    assert not is_from_writer(photo.suggestion)
    assert (photo.final, photo.reviewed) == ("Mine.", photo.suggestion.id)


def test_the_doctor_asks_the_writer(server, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("wirelens.streams.cli.doctor._models", lambda _: iter(()))
    settings = Settings(**server.settings, state=tmp_path, vision="full")
    assert examine(settings) == 0
    server.reply = (401, {}, KEY.encode())
    assert examine(settings.model_copy(update={"vision": "light"})) == 1
    said = capsys.readouterr().out
    assert "answered about a picture" in said and "answered 401" in said and "is off" in said
    assert KEY not in said
