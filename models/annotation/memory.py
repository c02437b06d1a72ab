"""The latest photos that an editor captioned or tagged, with running counts for each context.

All that is learned from editors lives here, so forgetting a photo undoes its effect exactly.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np
from river import stats

from wirelens.models.arrays import Array
from wirelens.models.bounds import subtract

CAPACITY = 5000


@dataclass(frozen=True, eq=False)
class Example:
    story_id: str
    vector: Array | None
    contexts: list[str]
    words: dict[str, bool]
    """The editor's words, each with whether it is a name."""
    expected: dict[str, int]
    """The story's words, each with its prior chance, in thousandths, of being in the caption."""
    caption_length: int | None

    def names(self) -> Counter[str]:
        return Counter(word for word, is_name in self.words.items() if is_name)

    def taken_from_story(self) -> Counter[str]:
        return Counter(self.words.keys() & self.expected.keys())


@dataclass
class ContextCounts:
    slots: set[int] = field(default_factory=set)
    captions: Counter[str] = field(default_factory=Counter)
    """How many of the context's captions use a word."""
    expected: Counter[str] = field(default_factory=Counter)
    """How often, in thousandths, a story's word should have reached the caption."""
    observed: Counter[str] = field(default_factory=Counter)
    """How often it did."""


@dataclass(eq=False)
class PhotoMemory:
    examples: list[Example | None] = field(default_factory=list)
    """A ring. A forgotten photo leaves a hole, so that the others keep their slots."""
    next_slot: int = 0

    def __post_init__(self) -> None:
        self.contexts: defaultdict[str, ContextCounts] = defaultdict(ContextCounts)
        self.names: Counter[str] = Counter()
        self.caption_length = stats.Mean()
        self._slots_by_story: defaultdict[str, set[int]] = defaultdict(set)
        self._vectors = np.zeros((0, 0), dtype=np.float32)
        for slot, example in enumerate(self.examples):
            if example:
                self._index(slot, example)

    def learn_one(self, example: Example) -> None:
        slot, self.next_slot = self.next_slot, (self.next_slot + 1) % CAPACITY
        if slot == len(self.examples):
            self.examples.append(None)
        self._forget(slot)
        self.examples[slot] = example
        self._index(slot, example)

    def revert(self, story_id: str) -> None:
        for slot in sorted(self._slots_by_story.get(story_id, ())):
            self._forget(slot)

    def similarity(self, vector: Array) -> Array:
        """The photo's similarity to each slot; zero where there are no pixels."""
        similarity = np.zeros(len(self.examples), dtype=np.float32)
        if rows := min(len(self.examples), len(self._vectors)):
            # Row by row, unlike a BLAS product, whose rounding depends on the matrix's height.
            similarity[:rows] = np.einsum("ij,j->i", self._vectors[:rows], vector)
        return similarity

    def _index(self, slot: int, example: Example) -> None:
        self._slots_by_story[example.story_id].add(slot)
        self.names.update(example.names())
        for name in example.contexts:
            context = self.contexts[name]
            context.slots.add(slot)
            context.captions.update(example.words.keys())
            context.expected.update(example.expected)
            context.observed.update(example.taken_from_story())
        if example.caption_length:
            self.caption_length.update(example.caption_length)
        if example.vector is not None:
            if slot >= len(self._vectors):
                grown = np.zeros((min(2 * slot + 16, CAPACITY), example.vector.size), np.float32)
                grown[: len(self._vectors), : self._vectors.shape[1]] = self._vectors
                self._vectors = grown
            self._vectors[slot] = example.vector

    def _forget(self, slot: int) -> None:
        example, self.examples[slot] = self.examples[slot], None
        if example is None:
            return
        self._slots_by_story[example.story_id].remove(slot)
        if not self._slots_by_story[example.story_id]:
            del self._slots_by_story[example.story_id]
        subtract(self.names, example.names())
        for name in example.contexts:
            context = self.contexts[name]
            context.slots.remove(slot)
            subtract(context.captions, Counter(example.words.keys()))
            subtract(context.expected, example.expected)
            subtract(context.observed, example.taken_from_story())
            if not context.slots:
                del self.contexts[name]
        if example.caption_length:
            self.caption_length.revert(example.caption_length)
        if example.vector is not None:
            self._vectors[slot] = 0
