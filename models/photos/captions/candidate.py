"""A caption that could be suggested, with where its words come from."""

from dataclasses import dataclass
from typing import Literal

from wirelens.models.drafting.draft import Draft
from wirelens.models.photos.photo import Photo


@dataclass(frozen=True)
class Source:
    """One piece of evidence for a caption."""

    story_id: str
    text: str
    part: Literal["headline", "body", "metadata", "caption", "picture"]


@dataclass(frozen=True)
class Candidate:
    """A caption before it is ranked."""

    text: str
    method: str
    sources: list[Source]
    draft: Draft
    """What it is mostly made of."""
    warning: str | None = None


def from_draft(draft: Draft, photo: Photo, method: str | None = None) -> Candidate:
    sentences = (photo.article.sentences[index] for index in draft.sentences)
    sources = [Source(photo.story_id, sentence.text, sentence.part) for sentence in sentences]
    return Candidate(draft.text, method or draft.form, sources, draft)


def whole_sentences(photo: Photo, method: str) -> list[Candidate]:
    """The body's sentences that can stand alone, in order; failing those, the headline."""
    parts: dict[str, list[Candidate]] = {"body": [], "headline": []}
    for index, sentence in enumerate(photo.article.sentences):
        if sentence.standalone:
            draft = Draft(sentence.text, "sentence", sentence.words, [index])
            parts[sentence.part].append(from_draft(draft, photo, method))
    return parts["body"] or parts["headline"]
