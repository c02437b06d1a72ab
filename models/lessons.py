"""What is kept of recent photos, so that an editor's caption can teach whenever it comes."""

from collections import OrderedDict
from dataclasses import dataclass, field

import numpy as np

from wirelens.models.online import Table
from wirelens.models.photo import EditorWords
from wirelens.models.vision.look import Look

MAX_PHOTOS = 1000


@dataclass(eq=False)
class Lesson:
    look: Look | None
    contexts: list[str]
    expected: dict[str, int]
    by_source: Table
    words: Table
    candidates: Table
    suggested: Table
    feedback: EditorWords | None = None

    def shows(self, look: Look | None) -> bool:
        if self.look and look:
            return np.array_equal(self.look.thumbnail, look.thumbnail)
        return self.look is look


@dataclass(eq=False)
class StoryLessons:
    weights: dict[str, dict[str, float]]
    """From before the story's first version. Later ones use them too, as a weight cannot unlearn
    a caption, and no caption may reach its own photo's prediction."""
    photos: list[Lesson] = field(default_factory=list)


@dataclass(eq=False)
class Lessons:
    stories: OrderedDict[str, StoryLessons] = field(default_factory=OrderedDict)
    early: OrderedDict[str, dict[int, EditorWords]] = field(default_factory=OrderedDict)
    """Feedback on stories that are not known, in case they are still to come."""

    def keep(self, story_id: str, lessons: StoryLessons) -> None:
        self.stories[story_id] = lessons
        self.stories.move_to_end(story_id)
        photos = sum(len(story.photos) or 1 for story in self.stories.values())
        while photos > MAX_PHOTOS:
            photos -= len(self.stories.popitem(last=False)[1].photos) or 1

    def keep_early(self, story_id: str, photo: int, feedback: EditorWords) -> None:
        self.early.setdefault(story_id, {})[photo] = feedback
        while sum(map(len, self.early.values())) > MAX_PHOTOS:
            self.early.popitem(last=False)
