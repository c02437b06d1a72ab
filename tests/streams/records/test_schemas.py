import json

import jsonschema
import pytest

from tests.commands import ROOT, records
from tests.stories import arrive
from wirelens.streams.records.schemas import schemas


def test_the_published_schemas_are_current():
    """To renew them: make schemas."""
    published = {p.stem: json.loads(p.read_text()) for p in (ROOT / "docs/schemas").glob("*.json")}
    assert published == schemas()


@pytest.mark.parametrize("stream", ["annotations", "captions", "relations", "alerts"])
def test_real_outputs_fit_their_schema(demo_out, stream):
    written = records(demo_out / f"{stream}.jsonl")
    assert len({record["id"] for record in written}) == len(written) > 0
    validator = jsonschema.Draft202012Validator(schemas()[stream])
    for record in written:
        validator.validate(record)


def test_stories_and_rejections_fit_their_schema(demo_wire):
    jsonschema.validate(arrive({}).model_dump(mode="json"), schemas()["rejected"])
    jsonschema.validate(records(demo_wire)[0] | {"keywords": None}, schemas()["stories"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"image": 5}, schemas()["stories"])
