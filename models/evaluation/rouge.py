"""ROUGE-L (Lin, 2004): the F1 of the longest common subsequence of two texts' words."""

import re


def rouge_l(suggested: str, written: str) -> float:
    """From 0 to 1.

    >>> rouge_l("The mayor opens a bridge", "Mayor Marsh opens the bridge")
    0.6
    """
    first, second = (re.findall(r"[^\W_]+", text.lower()) for text in (suggested, written))
    lengths = [0] * (len(second) + 1)
    for word in first:
        diagonal = 0
        for i, other in enumerate(second, 1):
            longest = diagonal + 1 if word == other else max(lengths[i], lengths[i - 1])
            diagonal, lengths[i] = lengths[i], longest
    return 2 * lengths[-1] / (len(first) + len(second)) if lengths[-1] else 0.0
