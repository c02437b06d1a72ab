"""Sparse group lasso logistic regression (Tariq, 2016, Eq. 4.41) for many entities at once.

The entities' problems are the blocks of one sparse matrix. Only the words that could leave zero
are solved for; the rest are checked afterwards.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, hstack
from scipy.special import expit

from wirelens.models.arrays import Array
from wirelens.models.lasso import fista, group_norms, shrink

PENALTY_SHARE = 0.35
"""Of the penalty that would leave an entity no word, so that rare and common ones fit alike."""
_PASSES, _ROUNDS, _TOLERANCE = 3, 60, 2e-3
_HALVINGS = 10


@dataclass(frozen=True, eq=False)
class Problems:
    """Rows and columns are sorted by entity, and an entity's columns by group."""

    words: csc_array
    named: Array
    """For each row, whether that story names the row's entity. Half of each entity's rows do."""
    row_entity: Array
    column_entity: Array
    column_group: Array
    """Rises through the columns; no two entities share a number."""

    @property
    def entities(self) -> int:
        return int(self.row_entity[-1]) + 1


def penalties(problems: Problems) -> Array:
    """Each entity's lambda, for single words and for groups alike, found by bisection."""
    slopes = np.abs(problems.words.T @ (problems.named - 0.5))
    high = np.zeros(problems.entities)
    np.maximum.at(high, problems.column_entity, slopes)
    low = high / 2
    telling = slopes > low[problems.column_entity]
    slopes, owner = slopes[telling], problems.column_entity[telling]
    starts = _starts(problems.column_group[telling])
    for _ in range(_HALVINGS if len(starts) else 0):
        middle = (low + high) / 2
        norms = group_norms(np.maximum(slopes - middle[owner], 0), starts)
        alive = np.bincount(owner[starts], norms > middle[owner[starts]], problems.entities) > 0
        low, high = np.where(alive, middle, low), np.where(alive, high, middle)
    penalty: Array = PENALTY_SHARE * np.maximum(high, 1)
    return penalty


def solve(problems: Problems, penalty: Array, words: Array, biases: Array) -> tuple[Array, Array]:
    """The words' coefficients and the entities' intercepts, from a warm start."""
    single, starts = penalty[problems.column_entity], _starts(problems.column_group)
    words, active = words.copy(), words != 0
    for number in range(_PASSES):
        scores = problems.words @ words + biases[problems.row_entity]
        slopes = problems.words.T @ (expit(scores) - problems.named)
        in_use = np.isin(problems.column_group, problems.column_group[words != 0])
        enters = shrink(slopes, starts, single, single[starts] * ~in_use[starts]) != 0
        if number and not (enters & ~active).any():
            break
        active = enters | (words != 0)
        words[active], biases = _solve_active(problems, penalty, active, words[active], biases)
    return words, biases


def _solve_active(
    problems: Problems, penalty: Array, active: Array, words: Array, biases: Array
) -> tuple[Array, Array]:
    rows, entities = np.arange(len(problems.named)), problems.entities
    ones = csc_array((np.ones(len(rows)), (rows, problems.row_entity)), (len(rows), entities))
    matrix = csc_array(hstack([problems.words[:, active], ones]))
    transposed, named = matrix.T, problems.named[:, None]
    starts = np.append(_starts(problems.column_group[active]), len(words) + np.arange(entities))
    # The row sums of X'X / 4 bound the curvature. A group's words must share one step.
    curvature = np.maximum.reduceat(transposed @ matrix.sum(axis=1) / 4, starts)
    step = np.repeat(1 / curvature, np.diff(starts, append=matrix.shape[1]))[:, None]
    threshold = (
        step * np.append(penalty[problems.column_entity[active]], np.zeros(entities))[:, None]
    )
    solution = fista(
        lambda x: transposed @ (expit(matrix @ x) - named),
        lambda x: shrink(x, starts, threshold, threshold[starts]),
        np.append(words, biases)[:, None],
        step,
        _ROUNDS,
        _TOLERANCE,
    ).ravel()
    return solution[: len(words)], solution[len(words) :]


def _starts(groups: Array) -> Array:
    return np.flatnonzero(np.diff(groups, prepend=-1))
