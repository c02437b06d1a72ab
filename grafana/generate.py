"""Writes grafana/dashboards/*.json: `make dashboards`."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from grafana_foundation_sdk.builders import bargauge, common, dashboard, prometheus, timeseries
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models.common import VizOrientation
from grafana_foundation_sdk.models.dashboard import DataSourceRef, VariableOption, VariableRefresh

SOURCE = DataSourceRef("prometheus", "prometheus")
PAIR = "{{source}} – {{target}}"


@dataclass(frozen=True)
class Panel:
    title: str
    description: str
    queries: dict[str, str]
    """By legend."""
    unit: str = "short"
    is_ranking: bool = False
    width: int = 12


@dataclass(frozen=True)
class Board:
    title: str
    panels: list[Panel]
    variables: dict[str, str] = field(default_factory=dict)
    """Each one's query gives series with a label of its name."""
    span: str = "now-24h"


def gauge(name: str, by: str = "desk", having: str = "") -> str:
    """Whichever worker has the desk now."""
    return f'max by ({by}) (wirelens_{name}{{desk=~"$desk"{having}}})'


def relation(name: str, one: str = "$entity", other: str = ".*") -> str:
    either = (f',source=~"{a}",target=~"{b}"' for a, b in ((one, other), (other, one)))
    return "(" + " or ".join(gauge(f"relation_{name}", "source, target", x) for x in either) + ")"


def names(label: str, among: str) -> str:
    ends = (
        f'label_replace({among}, "{label}", "$1", "{end}", "(.*)")' for end in ("source", "target")
    )
    return " or ".join(ends)


def rate(name: str, by: str, over: str = "$__rate_interval") -> str:
    return f"sum by ({by}) (rate(wirelens_{name}[{over}]))"


def quantile(share: float, name: str, by: str = "stage", over: str = "$__rate_interval") -> str:
    return f"histogram_quantile({share}, {rate(f'{name}_seconds_bucket', f'le, {by}', over)})"


def by_desk(title: str, description: str, name: str, unit: str = "short", width: int = 8) -> Panel:
    return Panel(title, description, {"{{desk}}": gauge(name)}, unit, width=width)


def ranking(title: str, description: str, query: str) -> Panel:
    return Panel(title, description, {PAIR: query}, is_ranking=True, width=8)


def largest(name: str, by: str, count: int = 10) -> str:
    """So many for each kind of change, where there are kinds.

    A quiet day gives one empty bar, so that "No data" means that no desk reports.
    """
    top = f"topk by (change) ({count}, {gauge(name, by)})"
    none = f'label_replace(0 * max({gauge("edges")}), "{by.split(",")[0]}", "none", "", "")'
    return f"sort_desc({top} or on () {none})"


DESKS = {"desk": "wirelens_window_stories or wirelens_scenes"}
ALERTS = [
    Panel(
        "Alerts",
        "Alert records in the last hour, on all desks",
        {"{{status}}": "sum by (status) (increase(wirelens_alerts_total[1h]))"},
    ),
    Panel(
        "Breaking",
        "First reports in the last hour, on all desks",
        {"{{severity}}": "sum by (severity) (increase(wirelens_breaking_total[1h]))"},
    ),
]
CHANGES = Board(
    "What changed",
    [
        Panel(
            "Changes",
            "Relations that began, rose, faded or ended in the last 24 hours of news",
            {"{{desk}}: {{change}}": gauge("relation_changes", "desk, change")},
        ),
        Panel(
            "Changed relations",
            "Five of each kind, with the stories behind them",
            {
                "{{change}}: " + PAIR: largest(
                    "changed_relation_stories", "change, source, target", 5
                )
            },
            is_ranking=True,
        ),
        by_desk("New names", "In the last 24 hours of news", "new_names", width=12),
        Panel(
            "Who is new",
            "The ten most notable new names, with their stories",
            {"{{name}}": largest("new_name_stories", "name")},
            is_ranking=True,
        ),
        by_desk("Open threads", "Those that a story can still join", "threads", width=12),
        Panel(
            "Fastest growing threads",
            "With their new stories",
            {"{{title}}": largest("thread_growth", "title, thread_id")},
            is_ranking=True,
        ),
        *ALERTS,
        by_desk("Breaking bar", "The score that a first report needs", "breaking_bar", width=12),
        Panel(
            "Time to alert",
            "From a story's arrival until its alert, over the last hour",
            {
                f"{{{{stream}}}} {name}": quantile(share, "time_to_alert", "stream", "1h")
                for name, share in (("median", 0.5), ("99%", 0.99))
            },
            "s",
        ),
    ],
    DESKS,
    "now-7d",
)
RELATIONS = Board(
    "Relation drift",
    [
        ranking("Strongest", "G² in the window", f"sort_desc(topk(10, {relation('strength')}))"),
        ranking("Rising", "Gain over seven days", f"sort_desc(topk(10, {relation('drift')} > 0))"),
        ranking("Fading", "Loss over seven days", f"sort_desc(topk(10, -{relation('drift')} > 0))"),
        Panel(
            "History",
            "Choose an entity and a partner for one pair",
            {PAIR: f"topk(10, {relation('strength', other='$partner')})"},
        ),
        Panel(
            "Watched pairs",
            "The strongest pairs on the watchlist",
            {PAIR: gauge("relation_strength", "source, target", ',watched="true"')},
        ),
        *ALERTS,
        by_desk("Relations", "Edges in the network", "edges", width=12),
        by_desk(
            "Turnover",
            "Edges that came or went in a day",
            "edge_turnover_ratio",
            "percentunit",
            12,
        ),
        by_desk("Connectivity", "Edges for each linked entity", "connectivity", width=12),
        by_desk(
            "Topic drift",
            "The last week's words against earlier ones",
            "topic_drift_ratio",
            width=12,
        ),
    ],
    DESKS
    | {
        "entity": names("entity", gauge("relation_strength", "source, target")),
        "partner": names("partner", relation("strength")),
    },
    "now-30d",
)
CAPTIONS = Board(
    "Captioning quality",
    [
        by_desk(
            "ROUGE-L",
            "The last 200 suggestions against the editors' captions",
            "caption_rouge_l_ratio",
            "percentunit",
            12,
        ),
        Panel(
            "Calibration",
            "The two lines agree when confidence can be trusted",
            {
                "{{desk}}: confidence": gauge("caption_confidence_ratio"),
                "{{desk}}: close to the editor's": gauge("caption_close_ratio"),
            },
            "percentunit",
        ),
        Panel(
            "Scenes",
            "Shares of the last 500 photos",
            {"Scene {{scene}}": f"topk(10, {gauge('scene_share_ratio', 'desk, scene')})"},
            "percentunit",
        ),
        Panel(
            "Topics",
            "Shares of recent words",
            {
                "{{words}}": f"sort_desc(topk(10, {gauge('topic_share_ratio', 'desk, topic')} * on "
                f"(desk, topic) group_right {gauge('topic_info', 'desk, topic, words')}))"
            },
            "percentunit",
            is_ranking=True,
        ),
        by_desk("Scene drift", "The latest photos against earlier ones", "scene_drift_ratio"),
        by_desk("Remembered photos", "With an editor's words", "remembered_photos"),
        Panel(
            "Photo warnings",
            "Photos that were not loaded",
            {"warnings": rate("photo_warnings_total", "job")},
            "cps",
            width=8,
        ),
    ],
    DESKS,
    "now-7d",
)
HEALTH = Board(
    "Pipeline health",
    [
        Panel(
            "Stories", "Taken by each learner", {"{{stage}}": rate("stories_total", "stage")}, "cps"
        ),
        Panel("Lag", "Records that wait", {"{{stage}}": "max by (stage) (wirelens_lag_records)"}),
        Panel(
            "End to end",
            "From a story's arrival until a learner is done with it",
            {
                "{{stage}} median": quantile(0.5, "latency"),
                "{{stage}} 99%": quantile(0.99, "latency"),
            },
            "s",
        ),
        Panel("Time in each stage", "95th percentile", {"{{stage}}": quantile(0.95, "stage")}, "s"),
        Panel(
            "Records out",
            "By stream",
            {"{{stream}}": rate("records_total", "stream")},
            "cps",
            width=8,
        ),
        Panel(
            "Rejections", "By cause", {"{{cause}}": rate("rejected_total", "cause")}, "cps", width=8
        ),
        Panel(
            "Alert deliveries",
            "By outcome",
            {"{{outcome}}": rate("deliveries_total", "outcome")},
            "cps",
            width=8,
        ),
        Panel(
            "Checkpoint age",
            "Since nothing was last left unsaved",
            {"{{stage}}": "time() - max by (stage) (wirelens_checkpoint_timestamp_seconds)"},
            "s",
            width=8,
        ),
        Panel(
            "Memory",
            "Resident",
            {"{{instance}}": 'process_resident_memory_bytes{job="wirelens"}'},
            "bytes",
            width=8,
        ),
        Panel("Healthy", "1 while /healthz passes", {"{{instance}}": "wirelens_healthy"}, width=8),
    ],
)
BOARDS = {"changes": CHANGES, "relations": RELATIONS, "captions": CAPTIONS, "health": HEALTH}


def _panel(number: int, panel: Panel) -> bargauge.Panel | timeseries.Panel:
    made: bargauge.Panel | timeseries.Panel
    if panel.is_ranking:
        last = common.ReduceDataOptions().calcs(["lastNotNull"])
        made = bargauge.Panel().orientation(VizOrientation.HORIZONTAL).reduce_options(last).min(0)
    else:
        made = timeseries.Panel().legend(common.VizLegendOptions().show_legend(True))
    made.id(number).title(panel.title).description(panel.description).datasource(SOURCE)
    made.unit(panel.unit).span(panel.width).height(9)
    for letter, (legend, query) in zip("ABC", panel.queries.items(), strict=False):
        target = prometheus.Dataquery().ref_id(letter).expr(query).legend_format(legend)
        made.with_target(target.instant() if panel.is_ranking else target.range())
    return made


def _variable(name: str, query: str) -> dashboard.QueryVariable:
    """Grafana escapes the values of a variable that may have several, so names stay text."""
    made = dashboard.QueryVariable(name).label(name.title()).datasource(SOURCE)
    made.query(f"query_result(count by ({name}) ({query}))").regex(f'/{name}="(.*)"/')
    made.multi(True).include_all(True).all_value(".*").refresh(VariableRefresh.ON_DASHBOARD_LOAD)
    return made.current(VariableOption(text="All", value="$__all"))


def as_json(name: str) -> str:
    board = BOARDS[name]
    made = dashboard.Dashboard(board.title).uid(f"wirelens-{name}").tags(["wirelens"])
    made.refresh("1m").time(board.span, "now").readonly()
    for variable, query in board.variables.items():
        made.with_variable(_variable(variable, query))
    for number, panel in enumerate(board.panels, 1):
        made.with_panel(_panel(number, panel))
    return json.dumps(made.build(), cls=JSONEncoder, sort_keys=True, indent=1) + "\n"


if __name__ == "__main__":
    for name in BOARDS:
        (Path(__file__).parent / "dashboards" / f"{name}.json").write_text(as_json(name))
