"""What a broken run put out, against what a clean one did."""

import json
from collections import Counter
from dataclasses import dataclass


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
        self.conflicting += len(counts.keys() - clean)
        self.repeated += counts.total() - len(counts)

    def compare_states(self, clean, found):
        for desk in clean.keys() | found.keys():
            self.conflicting += json.loads(clean.get(desk, "0")) != json.loads(found.get(desk, "0"))

    def holds(self):
        return self.expected > 0 and not self.lost and not self.conflicting
