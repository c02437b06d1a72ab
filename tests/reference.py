"""skglm as the independent solver of the sparse group lasso."""

import numpy as np
from skglm.datafits import LogisticGroup
from skglm.penalties import WeightedL1GroupL2
from skglm.solvers import GroupBCD


class Logistic(LogisticGroup):
    def get_lipschitz(self, matrix, labels):
        """For each group. skglm 0.5 inherits one for each feature, and diverges."""
        constants = np.zeros(len(self.grp_ptr) - 1)
        for group in range(len(constants)):
            columns = matrix[:, self.grp_indices[self.grp_ptr[group] : self.grp_ptr[group + 1]]]
            constants[group] = np.linalg.norm(columns, 2) ** 2 / (4 * len(labels))
        return constants


def entity_problem(problems, entity):
    """One entity's dense matrix, labels, group sizes and columns."""
    rows, columns = problems.row_entity == entity, problems.column_entity == entity
    matrix = np.asfortranarray(problems.words[:, columns][rows].toarray())
    sizes = np.unique(problems.column_group[columns], return_counts=True)[1]
    return matrix, 2 * problems.named[rows] - 1, sizes, columns


def group_lasso(matrix, labels, sizes, single, grouped, loss=Logistic, tolerance=1e-8):
    """The weights, and last the intercept if the loss is logistic. Penalties are per row."""
    weights = [np.full(len(sizes), grouped), np.full(sum(sizes), single)]
    if loss is Logistic:  # this penalty fails with skglm's own intercept
        matrix, sizes = np.asfortranarray(np.c_[np.ones(len(matrix)), matrix]), [1, *sizes]
        weights = [np.append(1e-12, part) for part in weights]  # at zero it may divide 0 by 0
    bounds, order = np.cumsum([0, *sizes], dtype=np.int32), np.arange(sum(sizes), dtype=np.int32)
    solver = GroupBCD(tol=tolerance, ws_strategy="fixpoint", fit_intercept=False)
    penalty = WeightedL1GroupL2(1.0, *weights, bounds, order)
    solution = solver.solve(matrix, labels, loss(bounds, order), penalty)[0]
    return np.roll(solution, -1) if loss is Logistic else solution


def objective(matrix, labels, sizes, penalty, weights, bias):
    """Eq. 4.41."""
    groups = np.split(weights, np.cumsum(sizes)[:-1])
    size = np.abs(weights).sum() + sum(map(np.linalg.norm, groups))
    return np.logaddexp(0, -labels * (matrix @ weights + bias)).sum() + penalty * size
