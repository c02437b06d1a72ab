"""Gauges of each desk's models. A report replaces the last, so a series that leaves is gone."""

from collections.abc import Iterator, Mapping
from itertools import islice

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

MAX_SERIES, MAX_LABEL = 150, 100
"""For each gauge and desk; characters in a label's value."""
_PAIR = ("source", "target", "watched")
GAUGES: dict[str, tuple[str, ...]] = {
    "scenes": ("Scene clusters",),
    "topic_words": ("Words in the topic model's vocabulary",),
    "remembered_photos": ("Photos whose editor's words are remembered",),
    "window_stories": ("Stories in the relation window",),
    "window_entities": ("Entities named in the relation window",),
    "held_stories": ("Stories held under embargo",),
    "breaking_bar": ("The score that a first report needs",),
    "threads": ("Open threads",),
    "thread_growth": ("New stories in the ten fastest growing threads", "thread_id", "title"),
    "edges": ("Relations in the network",),
    "edge_turnover_ratio": ("Share of edges that came or went on the last whole day",),
    "connectivity": ("Edges for each entity that has any",),
    "topic_drift_ratio": ("Distance between the last week's words and the earlier ones",),
    "stories_too_old": ("Stories that were dated before the relation window when they came",),
    "topic_share_ratio": ("A topic's share of recent words", "topic"),
    "topic_info": ("A topic's present words", "topic", "words"),
    "scene_share_ratio": ("A scene's share of recent photos", "scene"),
    "scene_drift_ratio": ("Distance between the latest photos' scenes and the earlier ones",),
    "relation_strength": ("G-squared of the strongest, fastest moving and watched pairs", *_PAIR),
    "relation_drift": ("Change in a relation's strength over seven days of news", *_PAIR),
    "relation_changes": ("Relations that changed in the last 24 hours of news", "change"),
    "changed_relation_stories": (
        "Stories behind the ten most notable changes of each kind",
        *("change", "source", "target"),
    ),
    "new_names": ("Names that came into the news in its last 24 hours",),
    "new_name_stories": ("Stories that name the ten most notable of those", "name"),
    "caption_rouge_l_ratio": ("Mean ROUGE-L of recent suggestions against the editors' captions",),
    "caption_close_ratio": ("Share of those suggestions that were close to the editor's",),
    "caption_confidence_ratio": ("Mean confidence of the same suggestions, which predicts that",),
}
"""Each one's meaning, then its labels beside `desk`."""

Readings = dict[str, float | dict[tuple[str, ...], float]]


class DeskGauges(Collector):
    """Serves each desk's latest readings to Prometheus."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str], Readings] = {}

    def report(self, reporter: str, desk: str, readings: Readings) -> None:
        self._latest[reporter, desk] = readings

    def collect(self) -> Iterator[GaugeMetricFamily]:
        latest = self._latest.copy()
        for name, (meaning, *labels) in GAUGES.items():
            series: dict[tuple[str, ...], float] = {}
            for (_, desk), readings in latest.items():
                found = readings.get(name, {})
                values = found if isinstance(found, Mapping) else {(): found}
                for key, value in islice(values.items(), MAX_SERIES):
                    series[tuple(label[:MAX_LABEL] for label in (desk, *key))] = value
            family = GaugeMetricFamily(f"wirelens_{name}", meaning, labels=["desk", *labels])
            for key, value in series.items():
                family.add_metric(key, value)
            yield family
