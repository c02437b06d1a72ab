"""`wirelens demo`: the fictional wire through the embedded runner, and what came out."""

import json
import tempfile
from importlib.resources import files
from pathlib import Path

from rich import box
from rich.table import Table

from wirelens.streams.cli.console import out, plain, with_progress
from wirelens.streams.demo.photos import draw
from wirelens.streams.embedded.runner import Runner
from wirelens.streams.intake.files import Inputs
from wirelens.streams.metrics import Metrics
from wirelens.streams.records.outputs import Alert, Annotation, Caption, Output, Relation
from wirelens.streams.settings import Settings
from wirelens.streams.stages.analyze import Analyzer

_CAPTIONS, _KEYWORDS, _EDGES = 6, 6, 12


def write_wire(folder: Path) -> Path:
    """Write the stories, draw their photos, and return the story file."""
    (folder / "photos").mkdir(parents=True, exist_ok=True)
    wire = files(__package__).joinpath("wire.jsonl").read_bytes()
    for image in {json.loads(line).get("image") for line in wire.splitlines()} - {None}:
        draw(Path(image).stem).save(folder / image, quality=90)
    (folder / "wire.jsonl").write_bytes(wire)
    return folder / "wire.jsonl"


def show_demo(keep: Path | None, settings: Settings) -> None:
    settings = settings.model_copy(update={"state": None})  # fiction stays out of a real desk
    metrics = Metrics()
    analyzer = Analyzer(settings, metrics)
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        inputs = Inputs([write_wire(folder / "input")])
        with Runner(folder, settings, analyzer, metrics) as runner, with_progress(inputs) as items:
            outputs = [output for item in items for output in runner.process(item)]
    counts = runner.counts
    out.print(
        f"A fictional wire of {counts['stories']} stories and {counts['captions']} drawn photos. "
        "Every person, place and event in it is invented.\n"
    )
    out.print(_captions(outputs), _network(outputs), _alerts(outputs))
    out.print("Your own stories: wirelens run FILE.jsonl --out out")


def _captions(outputs: list[Output]) -> Table:
    table = _table("Captions of the latest photos", "Story", "Caption", "Keywords")
    annotations = (output for output in outputs if isinstance(output, Annotation))
    captions = (output for output in outputs if isinstance(output, Caption))
    for annotation, caption in list(zip(annotations, captions, strict=True))[-_CAPTIONS:]:
        keywords = ", ".join(keyword.word for keyword in annotation.keywords[:_KEYWORDS])
        table.add_row(plain(caption.story_id), plain(caption.caption or ""), plain(keywords))
    return table


def _network(outputs: list[Output]) -> Table:
    latest = {output.key(): output for output in outputs if isinstance(output, Relation)}
    edges = sorted((e for e in latest.values() if e.strength), key=lambda edge: -edge.strength)
    title = f"The network at the end: the strongest of {len(edges)} relations"
    table = _table(title, "Between", "Strength", "Stories", "About")
    for edge in edges[:_EDGES]:
        pair = plain(f"{edge.source} – {edge.target}")
        table.add_row(pair, f"{edge.strength:.1f}", str(edge.stories), plain(edge.types[0].label))
    return table


def _alerts(outputs: list[Output]) -> Table:
    table = _table("Alerts", "Date", "Names", "Evidence")
    for alert in outputs:
        if isinstance(alert, Alert) and alert.status == "firing":
            quote = alert.evidence[0]
            evidence = plain(f"{quote.sentence} ({quote.story_id})")
            table.add_row(f"{alert.time:%Y-%m-%d}", plain("\n".join(alert.entities)), evidence)
    return table


def _table(title: str, *columns: str) -> Table:
    table = Table(
        *columns, title=title, title_justify="left", title_style="bold", box=box.HORIZONTALS
    )
    table.show_lines = "Strength" not in columns
    table.columns[0].no_wrap = True
    return table
