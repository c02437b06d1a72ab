"""What is kept of recent photos, so that an editor's caption can teach whenever it comes."""

from collections import OrderedDict
from dataclasses import dataclass, field

from wirelens.models.online import Table
from wirelens.models.photos.editions import Edition, identify, picture_id
from wirelens.models.photos.lessons import EARLIER, Lesson, Standing, Steps, standing_of
from wirelens.models.photos.photo import EditorWords
from wirelens.models.vision.features import PictureFeatures
from wirelens.models.vision.same_picture import Thumbnail

MAX_PHOTOS, MAX_LESSONS = 1000, 3000
_MAX_EDITIONS, _MAX_DROPPED = 16, 16


@dataclass(eq=False)
class PendingPhoto:
    """A photo's features as they were when it was predicted, kept for its editor's caption."""

    look: PictureFeatures | None
    contexts: list[str]
    expected: dict[str, int]
    by_source: Table
    words: Table
    candidates: Table
    suggested: Table
    own: EditorWords | None = None
    """What came with it."""
    feedback: EditorWords | None = None
    """Only in a checkpoint of format 1 or 2."""

    @property
    def thumbnail(self) -> Thumbnail | None:
        return (self.look.thumbnail, self.look.aspect) if self.look else None


@dataclass(eq=False)
class PendingStory:
    """The pending photos of one story."""

    weights: dict[str, dict[str, float]]
    """From before the story's first version. Later ones use them too, as a weight cannot unlearn
    a caption, and no caption may reach its own photo's prediction."""
    photos: list[PendingPhoto] = field(default_factory=list)
    editions: list[Edition] = field(default_factory=list)
    """The oldest first."""
    dropped: dict[str, Thumbnail | None] = field(default_factory=dict)
    """The pictures of earlier versions, which may come back."""

    def __post_init__(self) -> None:
        if self.photos and not self.editions:  # formats 1 and 2 knew no versions
            ids = [picture_id("", index) for index in range(len(self.photos))]
            self.editions = [Edition("", ids, [], [0] * len(ids))]

    def renew(
        self, photos: list[PendingPhoto], version: str, sentences: list[int], captions: list[int]
    ) -> None:
        """Take the story's next version."""
        before = self.editions[-1].pictures if self.editions else []
        known = self.dropped | dict(zip(before, (p.thumbnail for p in self.photos), strict=True))
        ids = identify([photo.thumbnail for photo in photos], version, known, before)
        dropped = [(name, picture) for name, picture in known.items() if name not in ids]
        self.photos, self.dropped = photos, dict(dropped[-_MAX_DROPPED:])
        self.editions = [*self.editions, Edition(version, ids, sentences, captions)]
        del self.editions[:-_MAX_EDITIONS]


@dataclass(eq=False)
class PendingPhotos:
    """The latest stories' photos, which feedback can still teach from in full."""

    stories: OrderedDict[str, PendingStory] = field(default_factory=OrderedDict)
    feedback: OrderedDict[str, list[Lesson]] = field(default_factory=OrderedDict)
    """By story, the oldest first. The story, or that version of it, may be still to come."""
    early: OrderedDict[str, dict[int, EditorWords]] = field(default_factory=OrderedDict)
    """Only in a checkpoint of format 1 or 2."""

    def __post_init__(self) -> None:
        while self.early:
            story_id, photos = self.early.popitem(last=False)
            self.feedback[story_id] = [Lesson(*one) for one in photos.items()]
        for story_id, story in self.stories.items():
            for index, photo in enumerate(story.photos):
                if photo.feedback:
                    lesson = Lesson(index, photo.feedback, "", None, f"{EARLIER}{index}", Steps())
                    self.feedback.setdefault(story_id, []).append(lesson)
                    photo.feedback = None

    def keep(self, story_id: str, story: PendingStory) -> None:
        self.stories[story_id] = story
        self.stories.move_to_end(story_id)
        for lesson in self.feedback.get(story_id, ()):
            if lesson.version is None:
                lesson.version = story.editions[-1].version
        photos = sum(len(kept.photos) or 1 for kept in self.stories.values())
        while photos > MAX_PHOTOS:
            photos -= len(self.stories.popitem(last=False)[1].photos) or 1

    def keep_lesson(self, story_id: str, lesson: Lesson) -> None:
        self.feedback[story_id] = [*self.feedback.get(story_id, ()), lesson][-MAX_LESSONS:]
        self.feedback.move_to_end(story_id)
        while sum(map(len, self.feedback.values())) > MAX_LESSONS:
            self.feedback.popitem(last=False)

    def find(self, story_id: str, save_id: str | None) -> Lesson | None:
        lessons = self.feedback.get(story_id, ()) if save_id else ()
        return next((lesson for lesson in lessons if lesson.save_id == save_id), None)

    def place_of(self, story_id: str, lesson: Lesson) -> int | None:
        """Where its picture is now; None if that is not among the pending photos."""
        editions = story.editions if (story := self.stories.get(story_id)) else []
        found = lesson.picture_in(editions)
        now = editions[-1].pictures if found else []
        return now.index(found[1]) if found and found[1] in now else None

    def standing_in(self, story_id: str, story: PendingStory) -> list[Standing]:
        lessons = self.feedback.get(story_id, [])
        return standing_of(lessons, story.editions) if story.editions else []

    def standing(self, story_id: str, latest: str | None) -> dict[int, Standing]:
        """By place. Of a story that is not pending, only work on its `latest` version counts."""
        if story := self.stories.get(story_id):
            return dict(enumerate(self.standing_in(story_id, story)))
        lessons = self.feedback.get(story_id, [])
        found = {lesson.photo: Standing() for lesson in lessons}
        for one in (lesson for lesson in lessons if lesson.version in (None, latest)):
            found[one.photo] = found[one.photo].after(one, is_changed=False, is_corrected=False)
        return found
