"""A day's NELasso refresh against skglm from cold: `python -m tests.benchmarks.refresh FILE`.

The file is a wire in order of date. The refresh that is timed is the one after its last day.
"""

import copy
import sys
import time
from pathlib import Path

import numpy as np

from tests.reference import entity_problem, group_lasso, objective
from wirelens.models.relations.context.nelasso import problems_of, samples_of, weights_of
from wirelens.models.relations.context.solver import penalties
from wirelens.models.relations.network import Network, Options
from wirelens.streams.intake.inputs import Inputs
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings
from wirelens.streams.stages.analyze import Analyzer
from wirelens.streams.stages.relations import report_of


def compare(network):
    window, models = network.window, [copy.deepcopy(network.nelasso) for _ in range(10)]
    network.groups.refresh(window, Options().grouping)
    groups, started = network.groups.groups, time.perf_counter()
    for model in models:
        model.refresh(window, groups)
    ours = (time.perf_counter() - started) / len(models)

    samples = samples_of(window)
    problems, vocabulary = problems_of(list(samples.values()), groups)
    weights = weights_of([model.fits[entity] for entity in samples], problems, vocabulary)
    penalty, theirs, objectives = penalties(problems), 0.0, []
    for number, entity in enumerate(samples):
        *problem, columns = entity_problem(problems, number)
        rate = penalty[number] / len(problem[1])
        if not number:
            group_lasso(*problem, rate, rate)  # compiles skglm
        started = time.perf_counter()
        solution = group_lasso(*problem, rate, rate, tolerance=1e-3)
        theirs += time.perf_counter() - started
        fits = ((weights[columns], model.fits[entity].bias), (solution[:-1], solution[-1]))
        objectives.append([objective(*problem, penalty[number], *fit) for fit in fits])
    mine, best = np.transpose(objectives)
    print(f"{len(samples)} entities: {theirs / ours:.1f} times as fast as skglm's {theirs:.2f} s")
    print(f"Objective against skglm's: {mine.sum() / best.sum() - 1:+.2%}", end="; ")
    print(f"{max(mine / best) - 1:+.2%} for the worst entity")


if __name__ == "__main__":
    analyzer, network = Analyzer(Settings(), Metrics()), Network()
    for item in Inputs([Path(sys.argv[1])]):
        network.learn_one(report_of(analyzer.analyze(item)), Options())
    compare(network)
