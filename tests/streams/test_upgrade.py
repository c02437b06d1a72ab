"""Files written by each released format. They are never regenerated."""

import gzip
import lzma
from contextlib import closing
from pathlib import Path

import pytest

from tests.stories import arrive, data_uri
from wirelens.streams.delivery.outbox import Outbox
from wirelens.streams.intake.known_items import KnownItems
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.records.features import LOG_RECORD
from wirelens.streams.settings import Settings
from wirelens.streams.stages.desks import Desks
from wirelens.streams.stages.learners import LEARNERS
from wirelens.streams.state.checkpoint import Checkpoint
from wirelens.streams.web.backends.inbox import Inbox
from wirelens.streams.web.store.items import KeptAlert, key_of
from wirelens.streams.web.store.news_reader import NewsReader
from wirelens.streams.web.store.reader import StoreReader
from wirelens.streams.web.store.sqlite import Query, Store

FORMATS = sorted((Path(__file__).parent / "formats").iterdir())
every_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def desks_of(folder, tmp_path):
    path = tmp_path / "embedded.sqlite"
    path.write_bytes(lzma.decompress((folder / "embedded.sqlite.xz").read_bytes()))
    with closing(Checkpoint(path)) as store:
        return [Desks(kind, store.states(kind.name), Settings(), Metrics()) for kind in LEARNERS]


def log_of(folder):
    lines = gzip.decompress((folder / "features.jsonl.gz").read_bytes()).splitlines()
    return [LOG_RECORD.validate_json(line) for line in lines]


@every_format
def test_a_checkpoint_keeps_its_photos_stories_and_alerts(folder, tmp_path, analyzer):
    captioner, relations, _ = desks_of(folder, tmp_path)
    assert captioner.process(log_of(folder)[0]) is None
    again = analyzer.analyze(arrive({"id": "again", "image": data_uri("harbour-1")}))
    assert captioner.process(again)[1].caption == "FILE PHOTO: A ferry at anchor."
    kill = analyzer.analyze(arrive({"id": "0", "status": "canceled"}))
    edge, alert = relations.process(kill)
    assert (edge.target, edge.stories, alert.status) == ("Thomas Ashby", 4, "retracted")


@every_format
def test_a_features_log_replays(folder):
    log = log_of(folder)
    assert {record.kind for record in log} == {"story", "feedback", "tick"}
    desks = [Desks(kind, {}, Settings(), Metrics()) for kind in LEARNERS]
    outputs = [output for record in log for each in desks for output in each.process(record) or []]
    streams = {output.stream for output in outputs}
    assert streams == {"annotations", "captions", "relations", "threads"}


@every_format
def test_a_desk_keeps_its_photos_edits_inbox_feed_items_and_undelivered_alerts(folder, tmp_path):
    def opened(kind, name, *more):
        (tmp_path / name).write_bytes(lzma.decompress((folder / f"{name}.xz").read_bytes()))
        return kind(tmp_path / name, *more)

    reader = StoreReader(opened(Store, "desk.sqlite"))
    (row,) = reader.photo_rows(Query([("story_id", "bridge")], "ferry"))
    photo = reader.shown_photo(row)
    assert (photo.final, photo.headline) == ("A ferry at anchor.", "Mayor opens harbour bridge")
    assert reader.store.file(key_of("default", "bridge"), 0, "original").startswith(b"\xff\xd8")
    (row,) = reader.store.page("alerts", Query([("acknowledged", True), ("severity", "medium")]))
    alert = NewsReader(reader.store).alert(KeptAlert, row)
    (owed,) = opened(Outbox, "outbox.sqlite").due("webhook", now=0, limit=9)
    assert KeptAlert.model_validate_json(owed.json).id == alert.id
    inbox = opened(Inbox, "inbox.sqlite")
    story, feedback, watch, rejected = (inbox.take() for _ in range(inbox.waiting))
    assert (story.story.id, feedback.feedback.story_id) == ("bridge", "bridge")
    assert (watch.watch.entity, rejected.cause) == ("Helen Marsh", "invalid")
    assert list(opened(KnownItems, "sources.sqlite").sift("https://wire.example/", [story])) == []
