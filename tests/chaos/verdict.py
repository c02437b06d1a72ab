"""What a broken run put out, against what a clean one did."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import islice


@dataclass
class Verdict:
    expected: int = 0
    lost: int = 0
    conflicting: int = 0
    repeated: int = 0

    def compare(self, clean, found):
        """Of records as bytes. A record that the clean run does not have conflicts with it."""
        clean, counts = set(clean), Counter(found)
        self.expected += len(clean)
        self.lost += len(clean - counts.keys())
        self.conflict(f"{record!s:.300}" for record in counts.keys() - clean)
        self.repeated += counts.total() - len(counts)

    def compare_states(self, clean, found):
        for desk in clean.keys() | found.keys():
            states = (json.loads(each.get(desk, "0")) for each in (clean, found))
            self.conflict(islice(_differences(*states, f"the state of {desk}"), 1))

    def conflict(self, causes):
        for cause in causes:
            self.conflicting += 1
            print(f"Conflict: {cause}", flush=True)

    def holds(self):
        return self.expected > 0 and not self.lost and not self.conflicting


def _differences(clean, found, path):
    if isinstance(clean, dict) and isinstance(found, dict) and clean.keys() == found.keys():
        for key in clean:
            yield from _differences(clean[key], found[key], f"{path}.{key}")
    elif clean != found:
        yield path
