"""The log-likelihood ratio of a two-by-two table (Dunning, 1993)."""

import math


def g_squared(both: int, first: int, second: int, total: int) -> float:
    """How surely two names occur together more than by chance; zero if they do not.

    >>> round(g_squared(both=8, first=10, second=12, total=100), 1)
    30.6
    """
    if both * total <= first * second:
        return 0.0
    cells = (
        (both, first, second),
        (first - both, first, total - second),
        (second - both, total - first, second),
        (total - first - second + both, total - first, total - second),
    )
    return 2 * sum(n * math.log(n * total / (row * column)) for n, row, column in cells if n)
