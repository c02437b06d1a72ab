"""Follows pictures through the versions of their story, whatever becomes of their order or size."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wirelens.models.vision.same_picture import Thumbnail, same_picture

_COMPARISONS, _AT_LEAST = 100, 2
"""For one version, and for one picture. A comparison takes some milliseconds."""


@dataclass(frozen=True)
class Edition:
    """One version of a story, as far as an editor's work depends on it."""

    version: str
    pictures: list[str]
    """Their ids, in this version's order."""
    sentences: list[int]
    captions: list[int]
    """That came with the pictures; zero for none. Like the sentences, they are checksums."""

    def corrects(self, earlier: "Edition", picture: str) -> bool:
        """Whether it has changed or dropped something that was said then of this picture."""
        then, now = (one.captions[one.pictures.index(picture)] for one in (earlier, self))
        return bool(then and now and then != now) or not {*earlier.sentences} <= {*self.sentences}


def checksums(texts: Iterable[str | None]) -> list[int]:
    return [zlib.crc32((text or "").encode(errors="replace")) for text in texts]


def identify(
    pictures: Sequence[Thumbnail | None],
    version: str,
    known: Mapping[str, Thumbnail | None],
    before: Sequence[str],
) -> list[str]:
    """An id for each picture: that of the known one that it is, or else a new one.

    `before` has the ids of the last version, in its order. A photo that had no pixels has only its
    place to be known by.
    """
    free, ids = dict(known), dict[int, str]()
    most = max(_COMPARISONS // max(len(pictures), 1), _AT_LEAST)
    for fits, tries in ((_is_copy, 1), (same_picture, most)):
        for index, picture in enumerate(pictures):
            if picture and index not in ids:
                nearest = _nearest(picture, free, before[index : index + 1])[:tries]
                if found := next((name for name, one in nearest if fits(picture, one)), None):
                    ids[index] = found
                    del free[found]
    for index, name in enumerate(before):
        if name in free and free[name] is None:
            ids.setdefault(index, name)
    return [ids.get(index, picture_id(version, index)) for index in range(len(pictures))]


def picture_id(version: str, index: int) -> str:
    """By where it was first seen."""
    return f"{version}-{index}"


def _nearest(
    picture: Thumbnail, known: Mapping[str, Thumbnail | None], in_place: Sequence[str]
) -> list[tuple[str, Thumbnail]]:
    """Of two copies of one picture, the one that had this place comes first."""
    grey = picture[0].astype(np.int16)
    return sorted(
        ((name, one) for name, one in known.items() if one),
        key=lambda pair: (np.abs(grey - pair[1][0]).sum(), pair[0] not in in_place),
    )


def _is_copy(first: Thumbnail, second: Thumbnail) -> bool:
    return np.array_equal(first[0], second[0])
