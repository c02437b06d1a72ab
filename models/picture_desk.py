"""Scenes, topics, keywords and captions for one desk. It predicts, and only then learns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from wirelens.models.annotation.blend import learn_words
from wirelens.models.annotation.context_aia import ContextWeights
from wirelens.models.annotation.contexts import GENERAL, contexts_by_source, named
from wirelens.models.annotation.gallery import Gallery, Picture, quantized
from wirelens.models.annotation.memory import Example, PhotoMemory
from wirelens.models.annotation.situation import Situation
from wirelens.models.annotation.story_words import prior_words, word_features
from wirelens.models.annotation.themes import theme_for
from wirelens.models.captioning.ranker import learn_confidence, learn_ranking
from wirelens.models.default_weights import default_weights
from wirelens.models.errors import ModelError
from wirelens.models.lessons import Lesson, Lessons, StoryLessons
from wirelens.models.online import OnlineWeights
from wirelens.models.photo import EditorWords, Photo
from wirelens.models.prediction import Prediction
from wirelens.models.scenes import SceneClusters
from wirelens.models.text.article import Article
from wirelens.models.topics.lda import TopicModel
from wirelens.models.topics.mixed import MixedTopics
from wirelens.models.vision.look import Look

USE_MIXED_TOPICS = frozenset({"mix-lda", "kl", "js"})


def _starting_weights() -> dict[str, OnlineWeights]:
    return {m: OnlineWeights(dict(default_weights(m))) for m in ("words", "ranker", "confidence")}


@dataclass(eq=False)
class PictureDesk:
    scenes: SceneClusters = field(default_factory=SceneClusters)
    topics: TopicModel = field(default_factory=TopicModel)
    mixed: MixedTopics | None = None
    memory: PhotoMemory = field(default_factory=PhotoMemory)
    gallery: Gallery = field(default_factory=Gallery)
    context_weights: ContextWeights = field(default_factory=ContextWeights)
    online: dict[str, OnlineWeights] = field(default_factory=_starting_weights)
    lessons: Lessons = field(default_factory=Lessons)
    themes_opened: int = 0
    encoder: str | None = None

    def prepare(self, *methods: str) -> None:
        """The mixed topic model is costly, so it starts only once a method needs it."""
        if self.mixed is None and USE_MIXED_TOPICS.intersection(methods):
            self.mixed = MixedTopics()

    def predict(self, photos: Sequence[Photo]) -> list[Prediction]:
        """For the photos of one story. Read the results before the desk learns anything more."""
        if not photos:
            return []
        story = photos[0]
        words = story.article.word_counts()
        topics = self.topics.predict_one(words)
        features = word_features(story)
        priors, weights = prior_words(features), self._weights(story.story_id)
        predictions = []
        for photo in photos:
            self._check_encoder(photo.look)
            scenes = self.scenes.predict_one(photo.look.scene_vector()) if photo.look else {}
            sources = contexts_by_source(scenes, topics, photo.category, photo.keywords)
            if mixed := self.mixed:
                document = mixed.document(words, photo.look)
                sources["mixed"] = named("mixed", mixed.topics.predict_one(document))
            known = (self.memory, self.gallery, self.topics, self.mixed, weights)
            predictions.append(Prediction(Situation(photo, *known, sources, priors), features))
        return predictions

    def learn_photos(
        self, story_id: str, lessons: Sequence[Lesson], editors: Sequence[EditorWords | None]
    ) -> list[int | None]:
        """Learn a story's photos, and return their scenes. Feedback outranks a photo's caption."""
        before = self.lessons.stories.get(story_id)
        if not lessons and not before:
            return []
        early = self.lessons.early.pop(story_id, {})
        self.lessons.keep(story_id, StoryLessons(self._weights(story_id), list(lessons)))
        scenes = []
        for index, (lesson, editor) in enumerate(zip(lessons, editors, strict=True)):
            scenes.append(self._learn_scene(lesson))
            same = before and index < len(before.photos) and before.photos[index].shows(lesson.look)
            lesson.feedback = before.photos[index].feedback if before and same else early.get(index)
            if final := lesson.feedback or editor:
                self._teach(story_id, index, lesson, final)
        return scenes

    def learn_text(self, article: Article, look: Look | None) -> None:
        self.topics.learn_one(article.word_counts())
        if self.mixed:
            self.mixed.learn_one(article.word_counts(), look)

    def learn_feedback(self, story_id: str, photo: int, feedback: EditorWords) -> None:
        """Feedback on a photo that is no longer kept, or not yet known, teaches style alone."""
        story = self.lessons.stories.get(story_id)
        if story and photo < len(story.photos):
            if story.photos[photo].feedback != feedback:
                self.revert(story_id, photo)
                story.photos[photo].feedback = feedback
                self._teach(story_id, photo, story.photos[photo], feedback)
            return
        self.lessons.keep_early(story_id, photo, feedback)
        known = self.memory.find(story_id, photo)
        seen = self.gallery.find(story_id, photo)
        self.revert(story_id, photo)
        blank = Example(story_id, photo, None, {}, [GENERAL, self._theme(feedback)], {})
        self.memory.learn_one(
            replace(known or blank, caption=feedback.caption, words=feedback.words)
        )
        if seen:
            self.gallery.learn_one(replace(seen, words=feedback.common_words()))

    def revert(self, story_id: str, photo: int | None = None) -> None:
        """Forget the editors' words for a story, or for one of its photos."""
        self.memory.revert(story_id, photo)
        self.gallery.revert(story_id, photo)

    def _weights(self, story_id: str) -> dict[str, dict[str, float]]:
        if story := self.lessons.stories.get(story_id):
            return story.weights
        current = {name: model.weights for name, model in self.online.items()}
        return current | {"contexts": self.context_weights.weights}

    def _learn_scene(self, lesson: Lesson) -> int | None:
        if lesson.look is None:
            return None
        self.encoder = lesson.look.encoder
        scene = self.scenes.learn_one(lesson.look.scene_vector())
        lesson.contexts.append(f"scene:{scene}")
        return scene

    def _teach(self, story_id: str, photo: int, lesson: Lesson, editor: EditorWords) -> None:
        self.context_weights.learn_one(lesson.by_source, editor.words)
        learn_words(self.online["words"], lesson.words, editor.words)
        if editor.caption:
            learn_ranking(self.online["ranker"], lesson.candidates, editor.caption)
            learn_confidence(self.online["confidence"], lesson.suggested, editor.caption)
        contexts = [*lesson.contexts, self._theme(editor)]
        example = Example(story_id, photo, editor.caption, editor.words, contexts, lesson.expected)
        if look := lesson.look:
            vector = look.content_vector().astype(np.float16)
            example = replace(example, vector=vector, thumbnail=(look.thumbnail, look.aspect))
            self.gallery.learn_one(Picture(story_id, photo, quantized(look), editor.common_words()))
        self.memory.learn_one(example)

    def _theme(self, editor: EditorWords) -> str:
        theme = theme_for(editor.words, self.memory)
        self.themes_opened += theme is None
        return theme or f"theme:{self.themes_opened}"

    def _check_encoder(self, look: Look | None) -> None:
        if look and self.encoder not in (None, look.encoder):
            raise ModelError(
                f"this state was learned with the image encoder {self.encoder}, not "
                f"{look.encoder}. Go back to that encoder, or start a new state folder."
            )
