"""Learning curves as a picture."""

from pathlib import Path

from matplotlib.figure import Figure

from wirelens.models.evaluation.photo_trial import Curves


def draw_curves(keywords: Curves, captions: Curves, path: Path) -> None:
    named = {"Keywords: F1 at 10": keywords, "Captions: ROUGE-L": captions}
    charts = {title: curves for title, curves in named.items() if curves}
    figure = Figure(figsize=(6.5 * len(charts), 5), layout="constrained")
    for index, (title, curves) in enumerate(charts.items(), 1):
        axes = figure.add_subplot(1, len(charts), index)
        for rank, (name, points) in enumerate(curves.items()):
            axes.plot(*zip(*points, strict=True), ".-", label=name, linewidth=1 if rank else 3)
        axes.set(title=title, xlabel="Photos scored; a point covers those since the last", ylim=0)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=4, frameon=False)
    figure.savefig(path, dpi=110)
