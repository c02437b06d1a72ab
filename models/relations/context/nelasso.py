"""For each entity, the words and word groups that predict that a story names it."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import islice

import numpy as np
from scipy.sparse import csc_array

from wirelens.models.arrays import Array
from wirelens.models.relations.context.groups import incidence, shuffled
from wirelens.models.relations.context.solver import Problems, penalties, solve
from wirelens.models.relations.entities.mentions import Mentions
from wirelens.models.relations.window import Window

MAX_ENTITIES = 300
MIN_STORIES = 4
MAX_STORIES = 60
"""An entity is fitted on its latest stories, and on as many that do not name it."""
SIGNIFICANT = 0.05
"""gamma, as a share of all of the entity's evidence."""
_POOL = 600
_MIN_USES = 2
_TURNOVER = 0.2

Sample = tuple[list[Mentions], list[Mentions]]


@dataclass(frozen=True)
class Fit:
    words: dict[str, float]
    bias: float
    stories: list[int]
    """Checksums of the stories that named the entity."""

    def is_stale(self, stories: list[int]) -> bool:
        return len(set(stories) ^ set(self.stories)) > _TURNOVER * len(stories)


@dataclass
class NELasso:
    fits: dict[str, Fit] = field(default_factory=dict)

    def refresh(self, window: Window, groups: Mapping[str, str], seed: int = 0) -> None:
        """Refit the entities whose stories have changed, each from where it stood."""
        samples = samples_of(window, seed) if groups else {}
        sums = {
            entity: [_checksum(story) for story in named] for entity, (named, _) in samples.items()
        }
        self.fits = {entity: self.fits[entity] for entity in samples if entity in self.fits}
        changed = [e for e in samples if e not in self.fits or self.fits[e].is_stale(sums[e])]
        if not changed:
            return
        problems, words = problems_of([samples[entity] for entity in changed], groups)
        before = [self.fits.get(entity, Fit({}, 0.0, [])) for entity in changed]
        owners = problems.column_entity.tolist()
        start = np.array([before[e].words.get(w, 0.0) for e, w in zip(owners, words, strict=True)])
        biases = np.array([fit.bias for fit in before])
        if words:
            start, biases = solve(problems, penalties(problems), start, biases)
        for entity, bias in zip(changed, biases.tolist(), strict=True):
            self.fits[entity] = Fit({}, round(bias, 4), sums[entity])
        for column in np.flatnonzero(start.round(4)).tolist():
            self.fits[changed[owners[column]]].words[words[column]] = round(float(start[column]), 4)

    def evidence(self, entity: str, groups: Mapping[str, str]) -> dict[str, float]:
        """t of section 4.4.1.2, as shares, for the significant groups."""
        sums: defaultdict[str, float] = defaultdict(float)
        for word, weight in self.fits[entity].words.items() if entity in self.fits else ():
            if weight > 0 and word in groups:
                sums[groups[word]] += weight
        total = sum(sums.values())
        return {group: t / total for group, t in sums.items() if t >= SIGNIFICANT * total}


def samples_of(window: Window, seed: int = 0) -> dict[str, Sample]:
    """For the most named entities: stories that name each, and as many that do not."""
    naming = window.naming
    frequent = sorted(entity for entity in naming if len(naming[entity]) >= MIN_STORIES)
    pool = shuffled(window.stories.values(), _POOL, seed)
    samples = {}
    for entity in nlargest(MAX_ENTITIES, frequent, key=lambda entity: len(naming[entity])):
        named = list({s.family: s for s in window.stories_naming(entity)}.values())[-MAX_STORIES:]
        others = list(islice((s for s in pool if s.family not in naming[entity]), len(named)))
        if len(others) >= MIN_STORIES:
            samples[entity] = named[-len(others) :], others
    return samples


def problems_of(samples: Sequence[Sample], groups: Mapping[str, str]) -> tuple[Problems, list[str]]:
    """The stacked problems, and each column's word."""
    vocabulary = sorted(groups, key=groups.__getitem__)
    _, group_numbers = np.unique([groups[word] for word in vocabulary], return_inverse=True)
    rows = [story for sample in samples for half in sample for story in half]
    stories = {story.story_id: story for story in rows}
    using = incidence([s.words for s in stories.values()], {w: i for i, w in enumerate(vocabulary)})
    numbers = {story_id: number for number, story_id in enumerate(stories)}
    cells = using[np.array([numbers[story.story_id] for story in rows])].tocoo()
    halves = np.array([len(named) for named, _ in samples])
    row_entity = np.repeat(np.arange(len(samples)), 2 * halves)
    named = np.repeat(np.tile([1.0, 0.0], len(samples)), np.repeat(halves, 2))
    keys = row_entity[cells.row] * len(vocabulary) + cells.col
    is_column = np.bincount(keys, minlength=1) >= _MIN_USES
    kept, columns = is_column[keys], np.cumsum(is_column) - 1
    entity, word = np.divmod(np.flatnonzero(is_column), len(vocabulary))
    entries = (np.ones(kept.sum()), (cells.row[kept], columns[keys[kept]]))
    matrix = csc_array(entries, shape=(len(rows), len(word)))
    group: Array = entity * len(vocabulary) + group_numbers[word]
    words = [vocabulary[index] for index in word.tolist()]
    return Problems(matrix, named, row_entity, entity, group), words


def _checksum(story: Mentions) -> int:
    return zlib.crc32(story.story_id.encode())
