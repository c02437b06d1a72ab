from collections import Counter

import pytest
from prometheus_client import generate_latest

from tests.benchmarks.resources import samples
from tests.stories import BRIDGE, arrive
from wirelens.streams.embedded.runner import Runner
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.monitoring.readings import MAX_LABEL, MAX_SERIES
from wirelens.streams.settings import Settings


def read(metrics, name, label="desk"):
    return samples(generate_latest(metrics.registry).decode(), f"wirelens_{name}", label)


def test_names_are_capped_and_stay_text_and_a_series_that_leaves_is_removed():
    metrics, odd = Metrics(), 'A"} 1\nup{b="\\'
    pairs = {(name, "B", "false"): 1.0 for name in (odd, "x" * 999, *map(str, range(999)))}
    metrics.desks.report("relations", "news", {"relation_strength": pairs})
    sources = list(read(metrics, "relation_strength", "source"))
    assert (len(sources), sources[:2]) == (MAX_SERIES, [odd, "x" * MAX_LABEL])
    metrics.desks.report("relations", "news", {"relation_strength": {("C", "D", "true"): 2.0}})
    assert read(metrics, "relation_strength", "source") == {"C": 2}


def test_feedback_is_scored_against_the_suggestion_and_rejections_counted_by_cause(analyzer):
    metrics = Metrics()
    with Runner(None, Settings(), analyzer, metrics) as runner:
        outputs = runner.process(arrive(BRIDGE | {"credit": "Wire"}))
        (suggestion,) = (one for one in outputs if one.stream == "captions")
        runner.process(arrive({"story_id": "bridge", "caption": suggestion.caption}))
        runner.process(arrive({"body": 1}))
    assert read(metrics, "caption_rouge_l_ratio") == {"default": pytest.approx(1)}
    assert read(metrics, "caption_confidence_ratio") == {"default": suggestion.confidence}
    assert {c: n for c, n in read(metrics, "rejected_total", "cause").items() if n} == {
        "invalid": 1
    }
    assert read(metrics, "stories_total", "stage") == {"captioner": 1, "relations": 1, "news": 1}


def test_an_alert_is_timed_from_its_storys_arrival_unless_it_is_replayed(analyzer):
    metrics, settings = Metrics(), Settings(watch=[{"entity": "Helen Marsh"}])
    story = {"id": "suit", "body": "Helen Marsh sued Daniel Harmon on Monday."}
    with Runner(None, settings, analyzer, metrics, listener=(steps := []).append) as runner:
        fired = Counter(one.stream for one in runner.process(arrive(story)))
    expected = {stream: fired[stream] for stream in ("alerts", "breaking")}
    assert read(metrics, "time_to_alert_seconds_count", "stream") == expected
    with Runner(None, settings, analyzer, metrics) as runner:
        assert any(one.stream == "alerts" for one in runner.learn(steps[0].record))
        runner.process(arrive({"id": "calm", "body": "The weather is calm."}))
    assert read(metrics, "time_to_alert_seconds_count", "stream") == expected
