"""The sources' metrics. They are read at each scrape, since a silence raises no event."""

from collections.abc import Callable, Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from wirelens.streams.web.source_log import SourceHistory, SourceLog

_GAUGES: dict[str, tuple[str, Callable[[SourceHistory], float | None]]] = {
    "up": ("0 while the source is at fault", lambda one: not one.past.fault),
    "quiet": ("1 while it has been silent for far longer than is usual", SourceHistory.is_quiet),
    "last_success_timestamp_seconds": (
        "When it was last read with no fault",
        lambda one: one.past.success.timestamp() if one.past.success else None,
    ),
    "last_story_timestamp_seconds": (
        "When it last gave a story",
        lambda one: one.past.story.time.timestamp() if one.past.story else None,
    ),
}


class SourceGauges(Collector):
    """One series for each source that the server was started with, and one for posts."""

    def __init__(self, log: SourceLog) -> None:
        self._log = log

    def collect(self) -> Iterator[GaugeMetricFamily]:
        for name, (meaning, read) in _GAUGES.items():
            family = GaugeMetricFamily(
                f"wirelens_source_{name}", meaning, labels=["source", "kind"]
            )
            for history in self._log.histories:
                if (value := read(history)) is not None:
                    family.add_metric([history.name, history.kind], value)
            yield family
