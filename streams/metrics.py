"""Prometheus metrics, the same in both runners."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)
from river import stats, utils

from wirelens.models.evaluation.rouge import rouge_l
from wirelens.streams.errors import UsageError
from wirelens.streams.records.features import Features
from wirelens.streams.records.outputs import STREAMS, Alert, Caption, Output

_CAPTIONS_AVERAGED = 200
_SIZES = {
    "scenes": "Scene clusters",
    "topic_words": "Words in the topic model's vocabulary",
    "remembered_photos": "Photos whose editor's words are remembered",
    "window_stories": "Stories in the relation window",
    "window_entities": "Entities named in the relation window",
    "edges": "Relations in the network",
    "edge_turnover_ratio": "Share of edges that came or went on the last whole day",
    "connectivity": "Edges for each entity that has any",
    "topic_drift_ratio": "Distance between the last week's words and the earlier ones",
    "stories_too_old": "Stories that were dated before the relation window when they came",
}


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._seconds = Histogram(
            "wirelens_stage_seconds", "Time for one story", ["stage"], registry=registry
        )
        self._records = Counter(
            "wirelens_records", "Records put out", ["stream"], registry=registry
        )
        self._alerts = Counter("wirelens_alerts", "Alert records", ["status"], registry=registry)
        self._unloaded = Counter(
            "wirelens_photo_warnings", "Photos captioned with a warning", registry=registry
        )
        self._quality = Gauge(
            "wirelens_caption_rouge_l_ratio",
            f"Mean ROUGE-L against the editor's, over the last {_CAPTIONS_AVERAGED} captions",
            ["desk"],
            registry=registry,
        )
        self._checkpoint = Gauge(
            "wirelens_checkpoint_timestamp_seconds", "Last checkpoint", ["stage"], registry=registry
        )
        self._sizes = {
            name: Gauge(f"wirelens_{name}", meaning, ["desk"], registry=registry)
            for name, meaning in _SIZES.items()
        }
        self._recent_quality: dict[str, utils.Rolling[stats.Mean]] = {}
        # A counter that first appears at one shows no increase.
        for stream in STREAMS:
            self._records.labels(stream)
        for status in ("firing", "resolved", "retracted"):
            self._alerts.labels(status)

    def serve(self, host: str, port: int) -> str:
        """Start /metrics in a thread, and return its address."""
        try:
            server, _ = start_http_server(port, host, self.registry)
        except OSError as error:
            raise UsageError(
                f"cannot serve metrics on {host}:{port}: {error.strerror}; set --metrics-port"
            ) from error
        return f"http://{host}:{server.server_port}/metrics"

    def timing(self, stage: str) -> AbstractContextManager[object]:
        return self._seconds.labels(stage).time()

    def count(self, output: Output) -> None:
        self._records.labels(output.stream).inc()
        if isinstance(output, Alert):
            self._alerts.labels(output.status).inc()
        if isinstance(output, Caption) and output.warnings:
            self._unloaded.inc()

    def compare_captions(self, story: Features, outputs: Iterable[Output]) -> None:
        suggested = (output for output in outputs if isinstance(output, Caption))
        for caption, photo in zip(suggested, story.photos, strict=False):
            if photo.editor and photo.editor.caption:
                fresh = utils.Rolling(stats.Mean, window_size=_CAPTIONS_AVERAGED)
                recent = self._recent_quality.setdefault(story.desk, fresh)
                recent.update(rouge_l(caption.caption or "", photo.editor.caption))
                self._quality.labels(story.desk).set(recent.obj.get())

    def set_sizes(self, desk: str, sizes: Mapping[str, float]) -> None:
        for name, size in sizes.items():
            self._sizes[name].labels(desk).set(size)

    def checkpointed(self, stage: str) -> None:
        self._checkpoint.labels(stage).set_to_current_time()
