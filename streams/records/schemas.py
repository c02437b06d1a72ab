"""JSON Schemas of the public records: `python -m wirelens.streams.records.schemas FOLDER`."""

import json
import sys
from pathlib import Path
from typing import Any

from wirelens.streams.records.feedback import Feedback
from wirelens.streams.records.outputs import OUTPUTS
from wirelens.streams.records.story import Story


def schemas() -> dict[str, dict[str, Any]]:
    generated = {
        output.stream: output.model_json_schema(mode="serialization") for output in OUTPUTS
    }
    generated["stories"] = _story_schema()
    generated["feedback"] = Feedback.model_json_schema()
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {name: dialect | schema for name, schema in generated.items()}


def _story_schema() -> dict[str, Any]:
    """As input: any field may be null, and one photo's fields may stand at the top level."""
    schema = Story.model_json_schema()
    photo = schema["$defs"]["Photo"]["properties"]
    schema["properties"] |= photo
    for field in (*schema["properties"].values(), *photo.values()):
        if isinstance(field.get("type"), str):
            field["type"] = [field["type"], "null"]
        if "enum" in field:
            field["enum"].append(None)
    return schema


if __name__ == "__main__":
    for name, schema in schemas().items():
        Path(sys.argv[1], f"{name}.json").write_text(json.dumps(schema, indent=2) + "\n")
