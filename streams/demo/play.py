"""`wirelens demo --serve`: the fictional wire, a story at a time, into a server of its own."""

import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path

from wirelens.streams.demo.wire import write_wire
from wirelens.streams.intake.inputs import Inputs
from wirelens.streams.intake.live.source import Check, Deliver, Report, SourceKind
from wirelens.streams.settings import Settings
from wirelens.streams.web.server import serve

_PAUSE_SECONDS = 0.25


@dataclass
class _Player:
    wire: Path
    name: str = "The fictional demo wire"
    kind: SourceKind = "demo"
    address: str = "demo"

    async def follow(self, deliver: Deliver, report: Report) -> None:
        report(Check())
        for item in Inputs([self.wire]):
            await deliver([item])
            await asyncio.sleep(_PAUSE_SECONDS)
        await asyncio.Event().wait()


def play_demo(keep: Path | None, settings: Settings) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        player = _Player(write_wire((keep or Path(scratch)) / "input"))
        own = {"state": Path(scratch, "state"), "writer": None}
        serve([], keep, settings.model_copy(update=own), [player])
