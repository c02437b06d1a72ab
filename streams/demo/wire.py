"""The fictional wire as files: `python -m wirelens.streams.demo.wire FOLDER`."""

import json
import sys
from importlib.resources import files
from pathlib import Path

from wirelens.streams.demo.photos import draw


def write_wire(folder: Path) -> Path:
    """Write the stories, draw their photos, and return the story file."""
    (folder / "photos").mkdir(parents=True, exist_ok=True)
    wire = files(__package__).joinpath("wire.jsonl").read_bytes()
    for image in {json.loads(line).get("image") for line in wire.splitlines()} - {None}:
        draw(Path(image).stem).save(folder / image, quality=90)
    (folder / "wire.jsonl").write_bytes(wire)
    return folder / "wire.jsonl"


if __name__ == "__main__":
    write_wire(Path(sys.argv[1]))
