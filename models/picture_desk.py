"""Scenes, topics, keywords and captions for one desk. It predicts, and only then learns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from wirelens.models.annotation.context_aia import picture_words
from wirelens.models.annotation.contexts import Contexts, contexts_of
from wirelens.models.annotation.keywords import rank_keywords
from wirelens.models.annotation.memory import Example, PhotoMemory
from wirelens.models.annotation.story_words import prior_words, story_words
from wirelens.models.captioning.context_ext import Choice, extract
from wirelens.models.errors import ModelError
from wirelens.models.scenes import SceneClusters
from wirelens.models.text.article import Article, WordKind
from wirelens.models.topics.lda import TopicModel
from wirelens.models.vision.look import Look

PICTURE_SHARE = 0.4
"""phi of Eq. 4.27 in Tariq, 2016."""
_USUAL_LENGTH, _USUAL_LENGTH_WEIGHT = 25, 5
_MAX_WORDS = 100


@dataclass(frozen=True)
class EditorWords:
    """A photo's own caption and tags. Only `learn_one` ever sees them."""

    words: dict[str, bool]
    """Each with whether it is a name."""
    caption_length: int | None


def editor_words(
    caption: str | None, caption_words: Mapping[str, WordKind], tags: Sequence[str]
) -> EditorWords | None:
    """A tag with a capital counts as a name, which keeps it off other stories' photos."""
    words = {word: kind == "name" for word, kind in caption_words.items()}
    for tag in tags:
        words[tag.lower()] = words.get(tag.lower(), False) or tag != tag.lower()
    if not words:
        return None
    return EditorWords(
        dict(islice(words.items(), _MAX_WORDS)), len((caption or "").split()) or None
    )


@dataclass(frozen=True)
class Suggestion:
    keywords: list[tuple[str, float]]
    captions: list[Choice]
    scene: int | None
    """The nearest known scene, if any is near."""
    topics: list[tuple[int, str, float]]
    contexts: Contexts
    priors: dict[str, float]


@dataclass(eq=False)
class PictureDesk:
    scenes: SceneClusters = field(default_factory=SceneClusters)
    topics: TopicModel = field(default_factory=TopicModel)
    memory: PhotoMemory = field(default_factory=PhotoMemory)
    encoder: str | None = None

    def predict(
        self,
        article: Article,
        looks: Sequence[Look | None],
        category: str | None = None,
        keywords: Sequence[str] = (),
    ) -> list[Suggestion]:
        """One suggestion for each of a story's photos."""
        if not looks:
            return []
        topics = self.topics.predict_one(article.word_counts())
        labelled = [(topic, self.topics.label(topic), share) for topic, share in topics.items()]
        priors = prior_words(article)
        suggestions = []
        for look in looks:
            self._check_encoder(look)
            scenes = self.scenes.predict_one(look.scene_vector()) if look else {}
            contexts = contexts_of(scenes, topics, category, keywords)
            chances = self._caption_words(article, priors, look, contexts)
            captions = extract(article, chances, self._house_length())
            ranked, scene = rank_keywords(chances, article), next(iter(scenes), None)
            suggestions.append(Suggestion(ranked, captions, scene, labelled, contexts, priors))
        return suggestions

    def learn_one(
        self, story_id: str, look: Look | None, suggestion: Suggestion, editor: EditorWords | None
    ) -> int | None:
        """Learn one photo, and return its scene."""
        scene, vector, contexts = None, None, list(suggestion.contexts)
        if look:
            self.encoder = look.encoder
            scene = self.scenes.learn_one(look.scene_vector())
            vector = look.content_vector().astype(np.float16)
            contexts = [c for c in contexts if not c.startswith("scene:")] + [f"scene:{scene}"]
        if editor:
            expected = {word: max(1, round(1000 * p)) for word, p in suggestion.priors.items()}
            self.memory.learn_one(
                Example(story_id, vector, contexts, editor.words, expected, editor.caption_length)
            )
        return scene

    def _caption_words(
        self, article: Article, priors: dict[str, float], look: Look | None, contexts: Contexts
    ) -> dict[str, float]:
        """Eq. 4.27. A name from another photo's caption counts only if this story has it too."""
        from_story = story_words(self.memory, priors, contexts)
        if look is None:
            return from_story
        share = PICTURE_SHARE if from_story else 1.0
        chances = {word: (1 - share) * chance for word, chance in from_story.items()}
        for word, chance in picture_words(self.memory, look.content_vector(), contexts).items():
            if word in article.kinds or not self.memory.names[word]:
                chances[word] = chances.get(word, 0.0) + share * chance
        return chances

    def _house_length(self) -> float:
        seen = self.memory.caption_length
        total = round(seen.get() * seen.n) + _USUAL_LENGTH * _USUAL_LENGTH_WEIGHT
        return total / (seen.n + _USUAL_LENGTH_WEIGHT)

    def _check_encoder(self, look: Look | None) -> None:
        if look and self.encoder not in (None, look.encoder):
            raise ModelError(
                f"this state was learned with the image encoder {self.encoder}, not "
                f"{look.encoder}. Go back to that encoder, or start a new state folder."
            )
