"""The captioner: features in; an annotation and a caption out for each photo."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar

from wirelens.models.photos.captions.candidate import Candidate
from wirelens.models.photos.captions.captioners import UNCHECKED
from wirelens.models.photos.model import PhotoModel
from wirelens.models.photos.prediction import Prediction
from wirelens.models.text.short_forms import full_names
from wirelens.models.writing.brief import StyleExample, brief_for
from wirelens.streams.monitoring.readings import Readings
from wirelens.streams.records.arrival import Origin
from wirelens.streams.records.features import Features, FeedbackFeatures, LogRecord, Written
from wirelens.streams.records.outputs import (
    Alternative,
    Annotation,
    Caption,
    CaptionSource,
    Keyword,
    Output,
    Weighted,
)
from wirelens.streams.settings import Settings
from wirelens.streams.stages.assignments import Assignment, Assignments
from wirelens.streams.stages.ledger import Ledger

_MAX_ENTITIES = 20
_UNCHECKED = "this method joins pieces of sentences, and may say what the story does not"
_WRITER_IS_BEHIND = "the writer was not asked: too many photos wait for it"


@dataclass(eq=False)
class Captioner:
    """One desk's photo learner, as a fold over the features log."""

    name: ClassVar[str] = "captioner"
    takes_ticks: ClassVar[bool] = False
    raises_alerts: ClassVar[bool] = False
    tells_stories: ClassVar[bool] = False

    ledger: Ledger = field(default_factory=Ledger)
    models: PhotoModel = field(default_factory=PhotoModel)
    assignments: Assignments = field(default_factory=Assignments)

    def process(self, record: LogRecord, settings: Settings) -> list[Output] | None:
        if isinstance(record, Features):
            return self._story(record, settings)
        if isinstance(record, FeedbackFeatures) and self.ledger.admit_feedback(record):
            return self._feedback(record)
        if isinstance(record, Written) and (caption := self.assignments.answer(record)):
            return [caption]
        return None

    def assigned(self) -> Iterator[Assignment]:
        """Without the examples whose stories have been killed or withheld since."""
        for one in self.assignments.waiting:
            examples = [example for example in one.brief.examples if self._is_public(example)]
            yield replace(one, brief=replace(one.brief, examples=examples))

    def suggest(self, story: Features, settings: Settings) -> list[tuple[Annotation, Caption]]:
        """Without learning anything."""
        predictions = self.models.predict(story.blind_photos())
        return [_suggestion(story, settings, prediction) for prediction in predictions]

    def readings(self, desk: str, settings: Settings) -> Readings:
        topics = self.models.topics
        shares = topics.prevalence()
        return {
            "topic_share_ratio": {(str(topic),): share for topic, share in shares.items()},
            "topic_info": {(str(topic), topics.label(topic)): 1 for topic in shares},
            "scenes": len(self.models.scenes.scenes),
            "topic_words": len(self.models.topics.vocabulary.columns),
            "remembered_photos": len(self.models.memory),
        }

    def _story(self, story: Features, settings: Settings) -> list[Output] | None:
        before = self.ledger.admit(story)
        if before is None:
            return None
        story = story.as_shown()
        self.models.prepare(settings.annotator, settings.captioner)
        is_first_text = before.unread and not story.foreign and story.status == "usable"
        suggestions = self.models.predict_then_learn(
            story.story_id,
            story.blind_photos(),
            [photo.editor for photo in story.photos],
            read=partial(_suggestion, story, settings),
            text=story.article if is_first_text else None,
        )
        outputs: list[Output] = []
        self.assignments.withdraw(story.story_id)
        for (annotation, caption), scene in suggestions:
            annotation.scene = scene
            self._assign(story, before.versions, caption)
            outputs += [annotation, caption]
        for index in range(len(story.photos), before.photos):
            about = _about(story, index) | {"status": "retracted"}
            outputs += [Annotation(**about), Caption(**about)]
        return [output.stamped(before.versions) for output in outputs]

    def _assign(self, story: Features, versions: int, default: Caption) -> None:
        photo = story.photos[default.photo]
        if not photo.picture or not photo.look:
            return
        if self.assignments.is_full():
            default.warnings.append(_WRITER_IS_BEHIND)
            return
        own = photo.editor.caption if photo.editor else None
        examples = (
            example
            for example in self._editors_captions()
            if example.story_id != story.story_id and not (own and own in example.caption)
        )
        assignment = Assignment(
            digest=story.digest,
            versions=versions,
            arrived=story.arrived,
            default=default.model_copy(deep=True),
            brief=brief_for(story.blind_photos()[default.photo], examples),
            picture=photo.picture,
            look=photo.look,
            own_caption=own,
        )
        self.assignments.waiting.append(assignment)

    def _editors_captions(self) -> Iterator[StyleExample]:
        """The latest first."""
        memory = self.models.memory
        for slot in sorted(range(len(memory.examples)), key=memory.age):
            if (kept := memory.examples[slot]) and kept.caption:
                example = StyleExample(kept.story_id, kept.photo, kept.caption)
                if self._is_public(example):
                    yield example

    def _is_public(self, example: StyleExample) -> bool:
        """The memory alone cannot say: it also has feedback on stories that are held or unknown."""
        story = self.ledger.entries.get(example.story_id)
        kept = self.models.memory.find(example.story_id, example.photo)
        return bool(
            story and example.photo < story.photos and kept and kept.caption == example.caption
        )

    def _feedback(self, feedback: FeedbackFeatures) -> list[Output]:
        known = self.ledger.entries.get(feedback.story_id)
        if known and feedback.photo >= known.photos and feedback.story_id not in self.ledger.held:
            reason = f"photo: story {feedback.story_id!r} has no usable photo {feedback.photo}"
            return [Origin(feedback.origin, feedback.arrived).reject(reason)]
        if feedback.editor:
            self.models.learn_feedback(feedback.story_id, feedback.photo, feedback.editor)
        if feedback.editor and (caption := feedback.editor.caption):
            self.assignments.hear_editor(feedback.story_id, feedback.photo, caption)
        return []


def _suggestion(
    story: Features, settings: Settings, prediction: Prediction
) -> tuple[Annotation, Caption]:
    return _annotation(story, prediction, settings), _caption(story, prediction, settings)


def _about(story: Features, index: int) -> dict[str, Any]:
    warnings = story.photos[index].warnings if index < len(story.photos) else []
    place = {"desk": story.desk, "story_id": story.story_id, "photo": index}
    return {"time": story.time, **place, "warnings": list(warnings)}


def _annotation(story: Features, prediction: Prediction, settings: Settings) -> Annotation:
    keywords = prediction.keywords(settings.annotator)
    return Annotation(
        **_about(story, prediction.query.photo.index),
        keywords=[Keyword(word=word, score=round(score, 4)) for word, score in keywords],
        topics=[
            Weighted(id=str(topic), label=label, weight=round(share, 3))
            for topic, label, share in prediction.topics()
        ],
        entities=list(dict.fromkeys(full_names(story.article.names).values()))[:_MAX_ENTITIES],
    )


def _caption(story: Features, prediction: Prediction, settings: Settings) -> Caption:
    about = _about(story, prediction.query.photo.index)
    about["alt_text"] = prediction.alt_text()
    choices = [_choice(*choice) for choice in prediction.captions(settings.captioner)]
    if not choices:
        return Caption(**about)
    if settings.captioner in UNCHECKED:
        about["warnings"].append(_UNCHECKED)
    return Caption(**about, **dict(choices[0]), alternatives=choices[1:])


def _choice(candidate: Candidate, confidence: float) -> Alternative:
    return Alternative(
        caption=candidate.text,
        confidence=round(confidence, 3),
        method=candidate.method,
        evidence=[
            CaptionSource(story_id=source.story_id, sentence=source.text, part=source.part)
            for source in candidate.sources
        ],
    )
