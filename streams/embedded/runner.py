"""The three stages in one process, with files in place of topics.

A checkpoint is (1) sync the output files, then (2) commit their lengths, the learners and the
digests of the input read. After a crash the files are cut back to those lengths, and input with a
known digest is skipped, so the same command leaves the files that an unbroken run would have.
"""

import time
from collections import Counter
from pathlib import Path
from typing import Self

from wirelens.streams.checkpoint import Checkpoint, next_due
from wirelens.streams.embedded.output_files import OutputFiles, cut_back
from wirelens.streams.intake.arrival import Arrival, Item
from wirelens.streams.intake.quiet import Quiet
from wirelens.streams.metrics import Metrics
from wirelens.streams.records.outputs import Output, Rejected
from wirelens.streams.settings import Settings
from wirelens.streams.stages.analyze import Analyzer, digest_of
from wirelens.streams.stages.desks import LEARNERS, Desks

CHECKPOINT_NAME = "embedded.sqlite"


class Runner:
    def __init__(self, out: Path, settings: Settings, analyzer: Analyzer, metrics: Metrics) -> None:
        self.counts: Counter[str] = Counter()
        self._out = out.resolve()
        self._analyzer = analyzer
        self._metrics = metrics
        self._interval = settings.checkpoint_seconds
        self._newly_seen: dict[str, None] = {}
        store = self._store = settings.state and Checkpoint(settings.state / CHECKPOINT_NAME)
        self.desks = {
            kind.name: Desks(kind, store.states(kind.name) if store else {}, settings, metrics)
            for kind in LEARNERS
        }
        if store and (unfinished := store.position()).get("out") == str(self._out):
            cut_back(out, unfinished["lengths"])
        self._files = OutputFiles(out, append=store is not None)
        self._quiet = Quiet(self.desks["relations"].learners, settings.tick_seconds)
        self._too_old_before = self.desks["relations"].total("stories_too_old")
        self.checkpoint()

    def stories_too_old(self) -> int:
        return self.desks["relations"].total("stories_too_old") - self._too_old_before

    def process(self, item: Item) -> list[Output]:
        """Take one piece of input through every stage, and return what was written for it."""
        if isinstance(item, Arrival):
            item = item.embargo() or item
        outputs = self._outputs(item) if self._is_new(item) else None
        if outputs is None:
            self.counts["skipped"] += 1
            return []
        kind = "stories" if isinstance(item, Arrival) else "feedback"
        self.counts[kind] += not any(isinstance(output, Rejected) for output in outputs)
        self._write(outputs)
        return outputs

    def idle(self) -> None:
        """On a live feed only: an archive must never jump to today."""
        relations = self.desks["relations"]
        self._write([o for tick in self._quiet.ticks() for o in relations.process(tick) or []])

    def checkpoint(self, *, finished: bool = False) -> None:
        started = time.monotonic()
        for desks in self.desks.values():
            desks.report_sizes()
        if self._store:
            lengths = self._files.sync()
            # A finished run leaves no lengths: its files are the user's to move or add to.
            position = {} if finished else {"out": str(self._out), "lengths": lengths}
            states = {name: desks.take_changes() for name, desks in self.desks.items()}
            self._store.save(states, position, self._newly_seen)
            self._newly_seen.clear()
            self._metrics.checkpointed("embedded")
        self._due = next_due(started, self._interval)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is None:  # after an error the learners may be half way through a story
                self.checkpoint(finished=True)
        finally:
            if self._store:
                self._store.close()
            self._files.close()

    def _write(self, outputs: list[Output]) -> None:
        self._files.write(outputs)
        for output in outputs:
            self.counts[output.stream] += 1
            self._metrics.count(output)
        if time.monotonic() >= self._due:
            self.checkpoint()

    def _is_new(self, item: Item) -> bool:
        if not self._store:
            return True
        digest = item.digest() if isinstance(item, Rejected) else digest_of(item)
        if digest in self._newly_seen or self._store.has_seen(digest):
            return False
        self._newly_seen[digest] = None
        return True

    def _outputs(self, item: Item) -> list[Output] | None:
        story = item if isinstance(item, Rejected) else self._analyzer.analyze(item)
        if isinstance(story, Rejected):
            return [story]
        results = [desks.process(story) for desks in self.desks.values()]
        self._quiet.hear(story)
        if all(result is None for result in results):
            return None
        # Both learners reject a story for a desk too many, with the same record.
        return list({output.id: output for result in results for output in result or []}.values())
