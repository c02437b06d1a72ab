"""Files written by each released format. They are never regenerated."""

import gzip
import lzma
from contextlib import closing
from pathlib import Path

import pytest

from tests.stories import arrive, data_uri
from wirelens.streams.checkpoint import Checkpoint
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.records.features import LOG_RECORD
from wirelens.streams.settings import Settings
from wirelens.streams.stages.desks import LEARNERS, Desks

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
    captioner, relations = desks_of(folder, tmp_path)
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
    assert {output.stream for output in outputs} == {"annotations", "captions", "relations"}
