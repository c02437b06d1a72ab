"""Ticks: how the learners hear that a live feed has gone quiet."""

import queue
import threading
import time
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from typing import TypeVar

from wirelens.streams.records.features import LogRecord, Tick

T = TypeVar("T")


class Quiet:
    """Each desk's time since its last story, by this process's clock."""

    def __init__(self, desks: Collection[str], interval_seconds: float) -> None:
        self._desks, self._interval = desks, interval_seconds
        self._heard = dict.fromkeys(desks, time.monotonic())
        self._due = time.monotonic() + interval_seconds

    def hear(self, record: LogRecord) -> None:
        """After the learner has had it, so that a desk which was refused is not kept."""
        if record.kind == "story" and record.desk in self._desks:
            self._heard[record.desk] = time.monotonic()

    def ticks(self) -> list[Tick]:
        now = time.monotonic()
        if now < self._due:
            return []
        self._due = now + self._interval
        return [
            Tick(origin="clock", desk=desk, arrived=datetime.now(UTC), quiet_seconds=now - heard)
            for desk, heard in self._heard.items()
            if now - heard >= self._interval
        ]


def with_pauses(items: Iterable[T], seconds: float) -> Iterator[T | None]:
    """The items, and None each time that none has come for so long."""
    waiting: queue.Queue[tuple[T] | Exception | None] = queue.Queue(maxsize=1)

    def read() -> None:
        try:
            for item in items:
                waiting.put((item,))
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            arrival = waiting.get(timeout=seconds)
        except queue.Empty:
            yield None
            continue
        if isinstance(arrival, Exception):
            raise arrival
        if arrival is None:
            return
        yield arrival[0]
