"""How the server is, as open pages are told every few seconds. Its absence tells them too."""

import threading

from pydantic import BaseModel

from wirelens.streams.monitoring.health import Health
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.source_log import SourceLog


class Trouble(BaseModel):
    """A source that is at fault or, with no fault, quiet."""

    name: str
    fault: str | None


class Pulse(BaseModel):
    """All that the page's word on its connection depends on."""

    stalled: str | None
    waiting: int
    sources: list[Trouble]
    has_token: bool


class PulseTaker:
    """It takes no lock, since a pipeline that hangs may be holding any."""

    def __init__(self, backend: Backend, log: SourceLog, stop: threading.Event) -> None:
        self._backend, self._log = backend, log
        self._workers = Health(backend.settings.stall_seconds)
        if backend.settings.broker:
            from wirelens.streams.web.workers import watch_workers

            given = backend.settings, self._workers, stop
            threading.Thread(target=watch_workers, args=given, daemon=True).start()

    def take(self) -> Pulse:
        troubled = (one for one in self._log.histories if one.condition() in ("fault", "quiet"))
        return Pulse(
            stalled=self._backend.metrics.health.fault() or self._workers.fault(),
            waiting=self._backend.waiting(),
            sources=[Trouble(name=one.name, fault=one.fault()) for one in troubled],
            has_token=bool(self._backend.settings.token),
        )
