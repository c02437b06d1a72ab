"""Whether an old pair is suddenly named together for a new reason."""

import math
from collections import Counter

from scipy.stats import hypergeom

from wirelens.models.relations.alerts.surge import Surge
from wirelens.models.relations.window import Window

MIN_RECENT, MIN_EARLIER = 4, 8
_RECENT_SHARE, _EARLIER_SHARE = 0.5, 0.05


def turn_score(surge: Surge, window: Window) -> float:
    """Fisher's exact test, on the scale of a surge, for the word that most recent sentences use
    and earlier ones did not."""
    recent = len(surge.reports)
    if recent < MIN_RECENT:
        return 0.0
    earlier = [link for i, link in window.reports(surge.pair).items() if i not in surge.reports]
    if len(earlier) < MIN_EARLIER:
        return 0.0
    now = Counter(word for link in surge.reports.values() for word in link.words)
    before = Counter(word for link in earlier for word in link.words)
    chances = [
        float(hypergeom.sf(count - 1, recent + len(earlier), count + before[word], recent))
        for word, count in now.items()
        if count >= max(MIN_RECENT, _RECENT_SHARE * recent)
        and before[word] <= _EARLIER_SHARE * len(earlier)
    ]
    return abs(math.log10(max(min(chances, default=1), 1e-99)))
