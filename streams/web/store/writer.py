"""Puts stories and results in the store. Giving it the same things again changes nothing."""

import hashlib
import io
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wirelens.models.photos.gallery import quantized
from wirelens.models.vision.decode import PhotoError, PixelBudget, decode
from wirelens.models.vision.photo_fields import PhotoFields, read_fields
from wirelens.streams.loading.digest import digest_of
from wirelens.streams.loading.photos import PhotoUnavailableError, photo_bytes, sidecar_bytes
from wirelens.streams.records.arrival import Arrival
from wirelens.streams.records.features import (
    Features,
    FeedbackFeatures,
    LogRecord,
    Verdict,
    WatchChange,
)
from wirelens.streams.records.outputs import (
    Annotation,
    Caption,
    Notice,
    Output,
    Rejected,
    Relation,
    Statement,
    Thread,
)
from wirelens.streams.records.spool import Spool
from wirelens.streams.records.story import MAX_CAPTION
from wirelens.streams.settings import Settings
from wirelens.streams.stages.assignments import is_from_writer
from wirelens.streams.stages.ledger import (
    MAX_VERSIONS,
    KnownStory,
    is_outdated,
    is_revised,
    latest_date,
)
from wirelens.streams.web.changes import ChangeFeed
from wirelens.streams.web.store.items import KeptPhoto, KeptStory, PhotoDetails, key_of
from wirelens.streams.web.store.news_writer import NewsWriter
from wirelens.streams.web.store.sqlite import BLOCK, Mark, Query, Row, Store

_PREVIEW_SIDE = 960


class StoreWriter:
    """Keeps the store up to date, and tells open pages of each change."""

    def __init__(self, store: Store, changes: ChangeFeed, settings: Settings) -> None:
        self.store, self._changes, self._settings = store, changes, settings
        self.news = NewsWriter(store, changes)

    def add_story(self, arrival: Arrival) -> None:
        """By the learners' own rule for versions, as on Kafka it does not hear their verdict."""
        story, digest = arrival.story, digest_of(arrival, self._settings)
        key = key_of(story.desk, story.id)
        row = self.store.get("stories", key)
        old = row and KeptStory.model_validate_json(row.json)
        before = (
            KnownStory(old.versions, old.dated, old.status == "canceled", is_revised=old.is_revised)
            if old
            else KnownStory()
        )
        if digest in before.digests or is_outdated(story, before):
            return
        kept = KeptStory(
            desk=story.desk,
            story_id=story.id,
            status=story.status,
            time=story.updated or story.published or arrival.origin.arrived,
            dated=latest_date(story, before),
            is_revised=is_revised(story, before),
            versions=[*before.digests, digest][-MAX_VERSIONS:],
        )
        hidden_until, files = 0.0, Spool()
        if story.status == "usable":
            budget = PixelBudget()
            kept.photos = [
                self._load(arrival, index, budget, files) for index in range(len(story.photos))
            ]
            text = story.model_dump(include={"headline", "body", "source", "url"})
            kept = kept.model_copy(update=text)
            hidden_until = story.embargoed_until.timestamp() if story.embargoed_until else 0
        elif old and row and row.is_shown():
            kept = old.model_copy(update=kept.model_dump(exclude_unset=True))
        with self.store.transaction():
            new = self.put_story(kept, hidden_until)
            for index in range(len(story.photos) if story.status == "usable" else 0):
                for kind in ("original", "preview"):
                    data = files.get(f"{kind} {index}")
                    self.store.put_file(key, index, kind, data if isinstance(data, bytes) else None)
                earlier = old.photos[index].pixels if old and index < len(old.photos) else None
                with self._photo(story.desk, story.id, index) as photo:
                    if earlier and earlier != kept.photos[index].pixels:
                        # The editor's work was about another picture.
                        photo.final = photo.reviewed = photo.final_alt_text = None
        if new.is_shown():
            self._changes.publish(
                "stories", kept.model_dump_json(include={"desk", "story_id", "status"})
            )

    def put_story(self, story: KeptStory, hidden_until: float = 0) -> Row:
        marks = [(name, getattr(story, name)) for name in ("desk", "story_id", "status")]
        row = Row(self.store.next_number(), story.model_dump_json(), hidden_until)
        self.store.put("stories", key_of(story.desk, story.story_id), row, marks, [story.headline])
        return row

    def add_record(self, record: LogRecord) -> None:
        """One that the learners have taken."""
        if isinstance(record, Features):
            for index, photo in enumerate(record.photos):
                vector = quantized(photo.look).tobytes() if photo.look else None
                self.store.put_file(key_of(record.desk, record.story_id), index, "look", vector)
        elif isinstance(record, FeedbackFeatures):
            caption = record.editor.caption if record.editor else None
            self.add_final(record.desk, record.story_id, record.photo, caption, record.alt_text)
        elif isinstance(record, WatchChange):
            self._changes.publish("watches", record.model_dump_json(include={"desk"}))
        elif isinstance(record, Verdict):
            self.news.add_verdict(record)

    def add_final(
        self, desk: str, story_id: str, index: int, caption: str | None, alt_text: str | None
    ) -> None:
        """What the editor did not send stays as it was."""
        if not caption and alt_text is None:
            return
        with self._photo(desk, story_id, index) as photo:
            if caption:
                photo.final = caption
                photo.reviewed = photo.suggestion.id if photo.suggestion else None
            if alt_text is not None:
                photo.final_alt_text = alt_text
        self._changes.publish(
            "feedback", photo.model_dump_json(include={"desk", "story_id", "photo"})
        )

    def add_outputs(self, outputs: list[Output]) -> None:
        with self.store.transaction():
            outputs = [output for output in outputs if not self._is_overtaken(output)]
            for output in outputs:
                self.add_output(output)
        for output in outputs:
            self._changes.publish(output.stream, output.model_dump_json())

    def _is_overtaken(self, output: Output) -> bool:
        """An editor has saved a caption while the writer's answer was on its way."""
        if not isinstance(output, Caption) or not is_from_writer(output):
            return False
        row = self.store.get("photos", key_of(output.desk, output.story_id, output.photo))
        photo = KeptPhoto.model_validate_json(row.json) if row else None
        return bool(photo and photo.suggestion and photo.reviewed == photo.suggestion.id)

    def add_output(self, output: Output) -> None:
        """Open pages are not told."""
        store = self.store
        match output:
            case Caption():
                with self._photo(output.desk, output.story_id, output.photo) as photo:
                    photo.suggestion = output
            case Annotation():
                with self._photo(output.desk, output.story_id, output.photo) as photo:
                    photo.annotation = output
            case Relation():
                self.news.add_relation(output)
            case Statement():
                self.news.add_statement(output)
            case Thread():
                self.news.add_thread(output)
            case Notice():
                self.news.add_notice(output)
            case Rejected() if not store.get("rejected", output.id):
                row = Row(store.next_number(), output.model_dump_json())
                store.put("rejected", output.id, row, [("cause", output.cause)])

    @contextmanager
    def _photo(self, desk: str, story_id: str, index: int) -> Iterator[KeptPhoto]:
        """A photo to change. Its parts come in any order; it is listed once it has a caption."""
        store, key = self.store, key_of(desk, story_id, index)
        with store.transaction():
            row = store.get("photos", key)
            blank = KeptPhoto(desk=desk, story_id=story_id, photo=index)
            photo = KeptPhoto.model_validate_json(row.json) if row else blank
            was_listed = photo.suggestion is not None
            yield photo
            if row and was_listed:
                number = row.number
            elif photo.suggestion:
                siblings = store.page("photos", Query([("story", key_of(desk, story_id))], limit=1))
                top = siblings[0].number | BLOCK - 1 if siblings else store.next_number()
                number = top - index
            else:
                number = store.next_number()
            marks = _photo_marks(photo) if photo.suggestion else []
            store.put(
                "photos", key, Row(number, photo.model_dump_json()), marks, self._words(photo)
            )

    def _words(self, photo: KeptPhoto) -> list[str]:
        """A retracted photo is still found by its story's, unless those are under embargo."""
        words = [photo.final, photo.final_alt_text]
        if suggestion := photo.suggestion:
            words += [suggestion.caption, suggestion.alt_text]
        if found := photo.annotation:
            words += [*found.entities, *(keyword.word for keyword in found.keywords)]
        row = self.store.get("stories", key_of(photo.desk, photo.story_id))
        if row and row.is_shown():
            story = KeptStory.model_validate_json(row.json)
            words.append(story.headline)
            for details in story.photos[photo.photo : photo.photo + 1]:
                words += [details.caption, details.credit, *details.tags]
        return [word for word in words if word]

    def _load(
        self, arrival: Arrival, index: int, budget: PixelBudget, files: Spool
    ) -> PhotoDetails:
        """What the story says of a photo, or else what the photo says of itself."""
        photo, own, pixels = arrival.story.photos[index], PhotoFields(), None
        with suppress(PhotoUnavailableError, PhotoError):  # the caption carries the warning
            if photo.image:
                original, preview = photo_bytes(arrival, photo.image, self._settings), io.BytesIO()
                own = read_fields(original, sidecar_bytes(arrival, photo.image))
                decode(original, _PREVIEW_SIDE, budget).save(preview, "JPEG", quality=80)
                files[f"original {index}"], files[f"preview {index}"] = original, preview.getvalue()
                pixels = hashlib.sha256(preview.getvalue()).hexdigest()[:16]
        said = {
            name: getattr(photo, name) or getattr(own, name)[:MAX_CAPTION] or None
            for name in ("caption", "credit", "usage_terms", "digital_source_type")
        }
        return PhotoDetails(**said, tags=photo.tags, pixels=pixels)


def _photo_marks(photo: KeptPhoto) -> list[Mark]:
    assert photo.suggestion
    marks: list[Mark] = [
        ("listed", True),
        ("desk", photo.desk),
        ("story_id", photo.story_id),
        ("story", key_of(photo.desk, photo.story_id)),
        ("status", photo.suggestion.status),
        ("reviewed", photo.reviewed == photo.suggestion.id),
    ]
    if photo.suggestion.status == "usable":
        above = math.floor(round(100 * photo.suggestion.confidence, 6)) // 5 + 1
        marks += [("below", 5 * step) for step in range(above, 21)]
    if found := photo.annotation:
        marks += [("scene", found.scene), *(("topic", topic.id) for topic in found.topics)]
    return marks
