"""Empties one receiver's part of the outbox, in order. A passing failure is tried for ever."""

import logging
import threading
import time
from itertools import takewhile

from filelock import FileLock, Timeout

from wirelens.streams.delivery import letters
from wirelens.streams.delivery.briefings import Knowledge, Order
from wirelens.streams.delivery.outbox import NOTICES, Outbox, Parcel
from wirelens.streams.delivery.roster import Member
from wirelens.streams.delivery.sinks.failure import Failure
from wirelens.streams.delivery.sinks.service import Service
from wirelens.streams.errors import StateError
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.records.outputs import Alert, Notice

log = logging.getLogger(__name__)
IDLE_SECONDS, _LONGEST_PAUSE, _DIGEST_LINES = 0.2, 60, 200


class Sender:
    """One receiver's thread."""

    def __init__(
        self,
        member: Member,
        outbox: Outbox,
        metrics: Metrics,
        knowledge: Knowledge,
        page_url: str | None,
    ) -> None:
        self.name, self._member, self._outbox = member.name, member, outbox
        self._metrics, self._knowledge, self._page_url = metrics, knowledge, page_url
        self.failures = 0
        """In a row, in this process."""
        self.has_turn: bool | None = None
        """Processes may share an outbox, and then one of them sends to a receiver."""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()
        self._member.sink.close()

    def step(self) -> float:
        """Try the first thing that is due, and return how long to rest."""
        now, outbox, entry = time.time(), self._outbox, self._member.entry
        parcels = outbox.due(self.name, now, _DIGEST_LINES if entry and entry.digest else 1)
        if not parcels or now < outbox.not_before(self.name):
            return IDLE_SECONDS
        parcels = self._first_message(parcels)
        if not outbox.begin(parcels):
            return 0
        try:
            failure = self._send(parcels)
        except StateError as error:  # a briefing's journal or checkpoint
            failure = Failure(str(error))
        except Exception as error:  # one message that cannot be written must not block the rest
            failure = Failure(f"it could not be written: {type(error).__name__}", True)
        self._metrics.deliveries.labels("failed" if failure else "sent").inc()
        with outbox.transaction():
            if failure:
                return self._fail(parcels, failure)
            outbox.done(parcels)
            outbox.note_success(self.name)
        self.failures = 0
        return 0

    def _serve(self) -> None:
        path = self._outbox.path
        turn = path and FileLock(f"{path}.{self.name}.lock", timeout=0)
        rest = 0.0
        while not self._stop.wait(rest):
            try:
                if turn and not self.has_turn:
                    turn.acquire()
                self.has_turn = True
                rest = self.step()
            except Timeout:
                self.has_turn, rest = False, IDLE_SECONDS
            except Exception as error:
                rest = self._back_off()
                cause = error if isinstance(error, StateError) else type(error).__name__
                log.warning("%s: %s; trying again in %d s", self.name, cause, rest)
        if turn:
            turn.release()

    def _first_message(self, parcels: list[Parcel]) -> list[Parcel]:
        """As many lines of a digest as one message holds."""
        lines, sink = list(takewhile(lambda one: one.kind in NOTICES, parcels)), self._member.sink
        if len(lines) < 2 or not isinstance(sink, Service):
            return parcels[:1]
        digest = letters.digest_letter(list(map(_alert, lines)), self._page_url)
        return lines[: sink.layout.pages(digest)[0].blocks]

    def _send(self, parcels: list[Parcel]) -> Failure | None:
        sink = self._member.sink
        if not isinstance(sink, Service):
            return sink.send(Alert.model_validate_json(parcels[0].json))
        letter = self._letter(parcels)
        return sink.send(letter) if letter else None

    def _letter(self, parcels: list[Parcel]) -> letters.Letter | None:
        first, entry, page_url = parcels[0], self._member.entry, self._page_url
        if first.kind == "briefing":
            briefing = Order.model_validate_json(first.json).written(self._knowledge, page_url)
            return letters.briefing_letter(briefing) if briefing else None
        if first.kind not in NOTICES:
            is_whole = first.kind == "retraction"
            return letters.retraction_letter(_alert(first), page_url, is_whole=is_whole)
        if entry and entry.digest:
            return letters.digest_letter(list(map(_alert, parcels)), page_url)
        return letters.alert_letter(_alert(first), page_url)

    def _fail(self, parcels: list[Parcel], failure: Failure) -> float:
        outbox, name, wait = self._outbox, self.name, failure.wait_seconds
        if not failure.may_have_arrived:
            outbox.take_back(parcels)
        outbox.note_failure(name, failure.cause, time.time() + wait if wait else 0)
        if not failure.is_permanent:
            rest = self._back_off()
            log.warning("%s: %s; trying again in %d s", name, failure.cause, wait or rest)
            return IDLE_SECONDS if wait else rest
        self.failures = 0
        lost = outbox.set_aside(name, parcels, failure.cause)
        advice = "`wirelens deliveries` lists it" if outbox.path else "only a state would keep it"
        log.warning("%s: %s; it is set aside, and %s", name, failure.cause, advice)
        if lost:
            log.error("%s: the oldest %d that were set aside are dropped, to make room", name, lost)
        return 0

    def _back_off(self) -> float:
        self.failures += 1
        return float(min(2 ** min(self.failures - 1, 10), _LONGEST_PAUSE))


def _alert(parcel: Parcel) -> Notice:
    return Notice.model_validate_json(parcel.json)
