"""Commands, settings, records, topics and metrics. The routes are in test_serve.py."""

import json

from tests.commands import wirelens
from tests.compatibility import surface
from tests.compatibility.compare import breaks, losses, shape
from tests.compatibility.releases import surface_of, unpack


def test_the_surface_has_only_grown(release):
    assert breaks(surface_of(release, routes=False), surface.installed()) == []


def test_evaluate_keeps_its_methods_and_measures(release, tmp_path):
    old = unpack(release, "run", tmp_path)["evaluation"]
    wirelens("evaluate", tmp_path / "wire.jsonl", "--out", tmp_path)
    new = json.loads((tmp_path / "evaluation.json").read_bytes())
    assert all(old.values())
    assert losses(shape(old), shape(new)) == []


def test_the_list_reaches_each_part_of_the_surface(release):
    inputs, outputs = surface_of(release, routes=False).values()
    assert inputs["wirelens > run > --out"]["required"]
    assert inputs["wirelens > network > --top"]["default"] == 40
    assert inputs["wirelens > worker > --role > each"]["types"] == ["string"]
    assert "composer" in inputs["settings > captioner"]["values"]
    assert inputs["settings > port"]["default"] == 8470
    assert inputs["record feedback > story_id"]["required"]
    assert outputs["record alerts > entities"]["at least"] == 2
    assert {"topic features", "metric wirelens_relation_strength > watched"} <= outputs.keys()
    inputs, outputs = surface_of(release, routes=True).values()
    assert inputs["GET /v1/alerts > query limit"]["default"] == 200
    link = "GET /v1/network > 200 > application/json > relations > each"
    assert outputs[f"{link} > strength"]["types"] == ["number"]
