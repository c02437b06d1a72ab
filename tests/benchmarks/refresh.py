"""A day's NELasso refresh against skglm from cold: `python -m tests.benchmarks.refresh FILE`.

The file is a wire in order of date. The refresh that is timed is the one after its last day.
"""

import copy
import sys
import time
from pathlib import Path

import numpy as np

from tests.reference import entity_problem, group_lasso, objective
from wirelens.models.relations.context.nelasso import problems_of, samples_of
from wirelens.models.relations.context.solver import penalties
from wirelens.models.relations.network import Network, Options
from wirelens.streams.intake.inputs import Inputs
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings
from wirelens.streams.stages.analyze import Analyzer
from wirelens.streams.stages.relations import report_of


def compare(network):
    window, groups, model = network.window, network.groups.groups, copy.deepcopy(network.nelasso)
    started = time.perf_counter()
    model.refresh(window, groups)
    ours = time.perf_counter() - started

    samples = samples_of(window)
    problems, words = problems_of(list(samples.values()), groups)
    penalty, theirs, objectives = penalties(problems), 0.0, {"refitted": [], "kept": []}
    for number, entity in enumerate(samples):
        *problem, columns = entity_problem(problems, number)
        rate = penalty[number] / len(problem[1])
        if not number:
            group_lasso(*problem, rate, rate)  # compiles skglm
        started = time.perf_counter()
        solution = group_lasso(*problem, rate, rate, tolerance=1e-3)
        theirs += time.perf_counter() - started
        fit = model.fits[entity]
        weights = np.array([fit.words.get(words[i], 0.0) for i in np.flatnonzero(columns)])
        pair = [
            objective(*problem, penalty[number], *found)
            for found in ((weights, fit.bias), (solution[:-1], solution[-1]))
        ]
        objectives["kept" if fit == network.nelasso.fits.get(entity) else "refitted"].append(pair)
    print(f"{len(samples)} entities: {theirs / ours:.1f} times as fast as skglm")
    for name, pairs in objectives.items():
        if pairs:
            mine, best = np.sum(pairs, axis=0)
            print(f"{len(pairs)} {name}: objective {mine / best - 1:+.2%} against skglm's")


if __name__ == "__main__":
    analyzer, network = Analyzer(Settings(), Metrics()), Network()
    for item in Inputs([Path(sys.argv[1])]):
        network.learn_one(report_of(analyzer.analyze(item)), Options())
    compare(network)
