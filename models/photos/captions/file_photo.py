"""What was said of the same picture before, when it comes back."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from wirelens.models.drafting.draft import Draft
from wirelens.models.photos.captions.candidate import Candidate, Source
from wirelens.models.photos.memory import Example
from wirelens.models.photos.query import PhotoQuery
from wirelens.models.vision.same_picture import same_picture

METHOD = "file-photo"
_ALIKE = 0.7
_CONSIDERED, _COMPARED = 40, 3
_CLOSE_SECOND = 0.15
_MARK = re.compile(r"FILE(?: PHOTO)?\s*[-:–—]\s*", re.IGNORECASE)
_DATED = "the file photo's story has been added to since that caption was saved; check it"


def file_photo(query: PhotoQuery) -> Candidate | None:
    """An editor's caption stands above any that came with the picture, however new."""
    saved = _same(query, lambda one: bool(one.caption) and not one.is_from_wire)
    came = _same(query, lambda one: bool(one.caption) and one.is_from_wire)
    if (earlier := next(chain(saved, came), None)) is None:
        return None
    caption = str(earlier.caption)
    mark = _MARK.match(caption)
    text = f"FILE PHOTO: {caption[mark.end() if mark else 0 :]}"
    source = Source(earlier.story_id, caption, "caption")
    draft = Draft(text, "name", list(earlier.words), [])
    return Candidate(text, METHOD, [source], draft, _DATED if earlier.is_dated else None)


def wrong_words(query: PhotoQuery) -> set[str]:
    """The keywords that editors have struck out for this picture."""
    return {word for one in _same(query, lambda one: bool(one.wrong)) for word in one.wrong}


def _same(query: PhotoQuery, is_wanted: Callable[[Example], bool]) -> Iterator[Example]:
    look, memory, similarity = query.photo.look, query.memory, query.base_similarity
    alike = np.flatnonzero(similarity >= _ALIKE)
    nearest = alike[np.argsort(-similarity[alike], kind="stable")].tolist()
    wanted = [slot for slot in nearest if is_wanted(memory[slot])][:_CONSIDERED]
    if look is None or not wanted:
        return
    floor = similarity[wanted[0]] - _CLOSE_SECOND
    newest = sorted((slot for slot in wanted if similarity[slot] >= floor), key=memory.age)
    # The newest caption is the one that the desk last stood by; the nearest is the surest match.
    for slot in dict.fromkeys(newest[: _COMPARED - 1] + wanted[:1]):
        earlier = memory[slot]
        if earlier.thumbnail and same_picture((look.thumbnail, look.aspect), earlier.thumbnail):
            yield earlier
