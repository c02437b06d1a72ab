"""What the commands print. Text from a story is never read as markup or a terminal code."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    TaskProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from wirelens.streams.embedded.runner import Step
    from wirelens.streams.intake.arrival import Item
    from wirelens.streams.intake.inputs import Inputs
    from wirelens.streams.records.outputs import Rejected

MAX_FAULTS_SHOWN = 20

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)


def plain(text: str, style: str = "") -> Text:
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\ufffd", text), style)


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    shown = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    shown.pad_edge, shown.show_edge, shown.caption = False, False, " "
    for column in columns:
        shown.add_column(column, overflow="fold")
    for row in rows:
        shown.add_row(*(plain(str(cell)) for cell in row))
    return shown


class Faults:
    """Prints rejections and warnings: the first few, if all of them are kept somewhere else."""

    def __init__(self, kept_in: str | None = None) -> None:
        self.rejected = self.warnings = 0
        self._kept_in = kept_in

    def reject(self, record: "Rejected") -> None:
        self.rejected += 1
        self._show(f"{record.origin}: rejected: {record.reason}")

    def warn(self, place: str, warning: str) -> None:
        self.warnings += 1
        self._show(f"{place}: warning: {warning}")

    def note(self, step: "Step") -> None:
        from wirelens.streams.records.outputs import Caption, Rejected
        from wirelens.streams.stages.analyze import foreign_warning

        story = step.record if step.record and step.record.kind == "story" else None
        if story and story.foreign and not story.photos and not story.held:
            self.warn(story.origin, foreign_warning(story.foreign))
        for output in step.outputs:
            if isinstance(output, Rejected):
                self.reject(output)
            elif isinstance(output, Caption):
                for warning in output.warnings:
                    self.warn(story.origin if story else output.story_id, warning)

    def _show(self, message: str) -> None:
        number = self.rejected + self.warnings
        if number <= MAX_FAULTS_SHOWN or not self._kept_in:
            err.print(plain(message, "yellow"))
        elif number == MAX_FAULTS_SHOWN + 1:
            err.print(plain(f"Further faults are in {self._kept_in}.", "yellow"))


@contextmanager
def with_progress(inputs: "Inputs") -> Iterator[Iterator["Item"]]:
    """The input's items, with a bar on a terminal. Compressed bytes measure the way."""
    count = TextColumn("{task.fields[items]:,} read")
    columns = (BarColumn(), TaskProgressColumn(), count, TimeRemainingColumn())
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task("", total=inputs.total_bytes, items=0)

        def items() -> Iterator["Item"]:
            for number, item in enumerate(inputs, 1):
                yield item
                bar.update(task, completed=inputs.bytes_read, items=number)

        yield items()
