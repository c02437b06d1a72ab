"""A snapshot as GraphML, and as a picture."""

import json
import re
import textwrap
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import networkx
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wirelens.streams.reports.snapshot import Link, Snapshot

_LEGEND_TYPES = 9
_LABEL_WIDTH = 24
_STATED = "0.45"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(snapshot: Snapshot) -> str:
    graph: networkx.Graph[str] = networkx.Graph(day=snapshot.day.isoformat())
    for link in snapshot.relations + snapshot.shared_context:
        graph.add_edge(
            link.source,
            link.target,
            kind=link.kind,
            weight=link.strength,
            stories=link.stories,
            type=link.types[0].id,
            label=link.types[0].label,
            evidence=link.evidence[0].sentence if link.evidence else "",
            **_statements(link),
        )
    for name in graph:
        graph.nodes[name]["label"] = name
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', *networkx.generate_graphml(graph)]
    return _NOT_XML.sub("", "\n".join(lines)) + "\n"


def _statements(link: Link) -> dict[str, str]:
    """The graph stays undirected, as most relations are, so the direction is in attributes."""
    if link.main is None:
        return {}
    main = link.main.model_dump(include={"actor", "action", "phrase", "stage", "sentence"})
    every = json.dumps([said.model_dump() for said in link.statements], ensure_ascii=False)
    return main | {"acted_on": link.main.target or "", "statements": every}


def draw(snapshot: Snapshot, path: Path, top: int) -> None:
    """Two names give their history, and otherwise the strongest relations are drawn."""
    is_pair = len(snapshot.entities) == 2
    figure = Figure(figsize=(11, 5) if is_pair else (14, 10), layout="constrained")
    axes = figure.subplots()
    if is_pair:
        _history(axes, snapshot)
    else:
        _network(axes, snapshot.relations[:top])
    subject = " and ".join(snapshot.entities) or "The strongest relations"
    axes.set_title(_literal(f"{subject}, {snapshot.day}"), loc="left", fontweight="bold")
    with warnings.catch_warnings(action="ignore"):  # of letters that the font lacks
        figure.savefig(path, dpi=110)


def _literal(text: str) -> str:
    """Matplotlib reads what stands between dollar signs as a formula."""
    return text.replace("$", r"\$")


def _history(axes: Axes, snapshot: Snapshot) -> None:
    points = snapshot.history
    days = [*(point.day for point in points), snapshot.day][: 2 * len(points)]
    axes.step(days, [p.strength for p in (*points, *points[-1:])], where="post")  # type: ignore[arg-type]
    labelled = {point.label: point for point in sorted(points, key=lambda point: point.strength)}
    for point in [point for point in labelled.values() if point.strength][-_LEGEND_TYPES:]:
        axes.annotate(_literal(point.label), (point.day, point.strength), fontsize=8)
    axes.set(ylabel="Strength (G²)", ylim=0)


def _network(axes: Axes, links: list[Link]) -> None:
    axes.set_axis_off()
    graph: networkx.Graph[str] = networkx.Graph((link.source, link.target) for link in links)
    if not links:
        return
    # Parts that are not connected are held at a set distance, or they would fly to the edges.
    steps = dict(networkx.all_pairs_shortest_path_length(graph))
    distances = {a: {b: steps[a].get(b, 4) ** 0.8 for b in graph} for a in graph}
    places = networkx.kamada_kawai_layout(graph, dist=distances)
    # By label, as a word group can hold pairs that have nothing to do with one another.
    labels = Counter(link.types[0].label for link in links if link.main is None)
    kinds = [label for label, _ in labels.most_common(_LEGEND_TYPES)]
    palette = [colormaps["tab10"](index) for index in range(10) if index != 7]
    colours = dict(zip(kinds, palette, strict=False))
    for link in links:
        (x0, y0), (x1, y1) = places[link.source], places[link.target]
        width = 1 + 5 * link.strength / links[0].strength
        colour = _STATED if link.main else colours.get(link.types[0].label, "0.75")
        axes.plot([x0, x1], [y0, y1], color=colour, linewidth=width)
        if link.main:
            ends = [(x0, y0), (x1, y1)][:: 1 if link.main.actor == link.source else -1]
            _arrow(axes, ends, link.about, is_mutual=link.main.action == "merge")
    box = {"boxstyle": "round", "facecolor": "white", "edgecolor": "0.6"}
    for name, (x, y) in places.items():
        axes.text(x, y, _literal(name), ha="center", va="center", fontsize=8, bbox=box)
    lines = [Line2D([], [], color=colours[kind], linewidth=3) for kind in kinds]
    texts = list(map(_literal, kinds))
    if kinds:
        axes.legend(
            lines, texts, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, frameon=False
        )


def _arrow(axes: Axes, ends: Sequence[tuple[float, float]], label: str, *, is_mutual: bool) -> None:
    """Its head stops short of the target, whose name would hide it."""
    (x0, y0), (x1, y1) = ends
    tail, middle, head = ((x0 + (x1 - x0) * t, y0 + (y1 - y0) * t) for t in (0.25, 0.5, 0.75))
    style = {"arrowstyle": "<|-|>" if is_mutual else "-|>", "color": _STATED, "mutation_scale": 22}
    axes.annotate("", head, tail, arrowprops=style)
    text = _literal(textwrap.fill(label, _LABEL_WIDTH))
    above = {"xytext": (0, 8), "textcoords": "offset points", "ha": "center", "va": "bottom"}
    axes.annotate(text, middle, fontsize=7, style="italic", **above)  # type: ignore[arg-type]
