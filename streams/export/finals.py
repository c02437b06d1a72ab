"""Editors' feedback among the input of an export, brought to each story's last version."""

from contextlib import suppress
from dataclasses import dataclass, field

from wirelens.models.photos.editions import checksums, identify
from wirelens.models.vision.decode import PhotoError, decode
from wirelens.models.vision.same_picture import Thumbnail, thumbnail_of
from wirelens.streams.loading.digest import digest_of
from wirelens.streams.loading.photos import PhotoUnavailableError, photo_bytes
from wirelens.streams.records.arrival import Arrival
from wirelens.streams.records.feedback import Feedback, digest_in
from wirelens.streams.settings import Settings

_SAID = {"caption", "tags", "wrong_tags", "alt_text"}


@dataclass(frozen=True, eq=False)
class _Version:
    arrival: Arrival
    digest: str
    words: list[int]


@dataclass
class Finals:
    """One story's versions, and its feedback."""

    settings: Settings
    versions: list[_Version] = field(default_factory=list)
    given: list[tuple[Feedback, int]] = field(default_factory=list)
    """Each with the number of the version that it followed."""

    def add_version(self, arrival: Arrival) -> None:
        texts = (" ".join(text.split()) for text in (arrival.story.headline, arrival.story.body))
        self.versions.append(_Version(arrival, digest_of(arrival, self.settings), checksums(texts)))
        arrival.loaded.clear()

    def add_feedback(self, feedback: Feedback) -> None:
        if feedback.undo:
            self.given = [one for one in self.given if one[0].save_id != feedback.undo]
        else:
            self.given.append((feedback, max(len(self.versions) - 1, 0)))

    def last_words(self) -> tuple[dict[int, Feedback], set[int]]:
        """By place in the last version; and the places whose saved caption is outdated."""
        found, outdated = dict[int, Feedback](), set[int]()
        places = {version: list[int | None]() for version in self.versions}
        for feedback, number in self.given if self.versions else ():
            named = feedback.story_version and digest_in(feedback.story_version)
            those = [one for one in self.versions if one.digest == named]
            if named and not those:
                continue
            seen = those[0] if those else self.versions[number]
            places[seen] = places[seen] or self._places(seen)
            place = next(iter(places[seen][feedback.photo :]), None)
            if place is not None:
                said = feedback.model_dump(include=_SAID, exclude_defaults=True)
                if feedback.caption and seen.words != self.versions[-1].words:
                    outdated.add(place)
                    said |= {"caption": None, "tags": []}
                elif feedback.caption:
                    outdated.discard(place)
                found[place] = found.get(place, feedback).model_copy(update=said)
        return found, outdated

    def _places(self, seen: _Version) -> list[int | None]:
        """Where each of a version's pictures is in the last."""
        if seen.digest == self.versions[-1].digest:
            return list(range(len(seen.arrival.story.photos)))
        known = {str(at): one for at, one in enumerate(self._thumbnails(seen.arrival))}
        now = identify(self._thumbnails(self.versions[-1].arrival), "new", known, list(known))
        return [now.index(name) if name in now else None for name in known]

    def _thumbnails(self, arrival: Arrival) -> list[Thumbnail | None]:
        found: list[Thumbnail | None] = [None] * len(arrival.story.photos)
        for index, photo in enumerate(arrival.story.photos):
            with suppress(PhotoUnavailableError, PhotoError):
                if photo.image:
                    data = photo_bytes(arrival, photo.image, self.settings)
                    found[index] = thumbnail_of(decode(data))
        arrival.loaded.clear()
        return found
