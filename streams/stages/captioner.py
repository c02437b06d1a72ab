"""The captioner: features in; an annotation and a caption out for each photo."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from wirelens.models.captioning.context_ext import METHOD
from wirelens.models.picture_desk import PictureDesk, Suggestion
from wirelens.models.text.short_forms import full_names
from wirelens.streams.records.features import Features
from wirelens.streams.records.outputs import (
    Alternative,
    Annotation,
    Caption,
    CaptionSource,
    Keyword,
    Output,
    Weighted,
)
from wirelens.streams.stages.ledger import Ledger

_MAX_ENTITIES = 20


@dataclass(eq=False)
class Captioner:
    name: ClassVar[str] = "captioner"

    ledger: Ledger = field(default_factory=Ledger)
    models: PictureDesk = field(default_factory=PictureDesk)

    def process(self, story: Features) -> list[Output] | None:
        before = self.ledger.admit(story)
        if before is None:
            return None
        # An earlier version's captions go first, or they would reach their own photo's prediction.
        self.models.memory.revert(story.story_id)
        looks = [photo.look for photo in story.photos]
        suggestions = self.models.predict(story.article, looks, story.category, story.keywords)
        outputs: list[Output] = []
        for index, (photo, suggestion) in enumerate(zip(story.photos, suggestions, strict=True)):
            scene = self.models.learn_one(story.story_id, photo.look, suggestion, photo.editor)
            about = _about(story, index) | {"warnings": photo.warnings}
            outputs += [_annotation(about, story, suggestion, scene), _caption(about, suggestion)]
        for index in range(len(story.photos), before.photos):
            about = _about(story, index) | {"status": "retracted"}
            outputs += [Annotation(**about), Caption(**about)]
        if not before.versions:  # a topic model cannot unlearn, so versions would count twice
            self.models.topics.learn_one(story.article.word_counts())
        return [output.stamped(before.versions) for output in outputs]

    def sizes(self) -> dict[str, int]:
        return {
            "scenes": len(self.models.scenes.scenes),
            "topic_words": len(self.models.topics.vocabulary.columns),
            "remembered_photos": sum(map(bool, self.models.memory.examples)),
        }


def _about(story: Features, index: int) -> dict[str, Any]:
    return {"time": story.time, "desk": story.desk, "story_id": story.story_id, "photo": index}


def _annotation(
    about: dict[str, Any], story: Features, suggestion: Suggestion, scene: int | None
) -> Annotation:
    return Annotation(
        **about,
        keywords=[Keyword(word=word, score=round(p, 4)) for word, p in suggestion.keywords],
        scene=scene,
        topics=[
            Weighted(id=str(topic), label=label, weight=round(share, 3))
            for topic, label, share in suggestion.topics
        ],
        entities=list(dict.fromkeys(full_names(story.article.names).values()))[:_MAX_ENTITIES],
    )


def _caption(about: dict[str, Any], suggestion: Suggestion) -> Caption:
    if not suggestion.captions:
        return Caption(**about)
    best, *others = suggestion.captions
    text = best.sentence.text
    return Caption(
        **about,
        caption=text,
        confidence=round(best.score, 3),
        method=METHOD,
        alternatives=[
            Alternative(
                caption=other.sentence.text, confidence=round(other.score, 3), method=METHOD
            )
            for other in others
        ],
        evidence=[
            CaptionSource(story_id=about["story_id"], sentence=text, part=best.sentence.part)
        ],
    )
