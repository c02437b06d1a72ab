"""Puts stories and results in the store. Giving it the same things again changes nothing."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from wirelens.streams.records.arrival import Arrival
from wirelens.streams.records.features import (
    Features,
    FeedbackFeatures,
    LogRecord,
    Release,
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
from wirelens.streams.settings import Settings
from wirelens.streams.stages.assignments import is_from_writer
from wirelens.streams.web.changes import ChangeFeed
from wirelens.streams.web.store.items import KeptPhoto, KeptStory, key_of
from wirelens.streams.web.store.news_writer import NewsWriter
from wirelens.streams.web.store.sqlite import BLOCK, Mark, Query, Row, Store
from wirelens.streams.web.store.story_writer import StoryWriter


class StoreWriter:
    """Keeps the store up to date, and tells open pages of each change."""

    def __init__(self, store: Store, changes: ChangeFeed, settings: Settings) -> None:
        self.store, self._changes = store, changes
        self.news = NewsWriter(store, changes)
        self.stories = StoryWriter(store, changes, settings, self._follow_story)

    def add_story(self, arrival: Arrival) -> None:
        self.stories.add(arrival)

    def _follow_story(self, old: KeptStory | None, story: KeptStory) -> None:
        for index, details in enumerate(story.photos if story.status == "usable" else ()):
            earlier = old.photos[index].pixels if old and index < len(old.photos) else None
            with self._photo(story.desk, story.story_id, index) as photo:
                if earlier and earlier != details.pixels:
                    # The editor's work was about another picture.
                    photo.final = photo.reviewed = photo.final_alt_text = None

    def add_record(self, record: LogRecord) -> None:
        """One that the learners have taken."""
        if isinstance(record, Features):
            self.stories.add_looks(record)
        elif isinstance(record, Release):
            self.stories.release()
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
        """A retracted photo is still found by its story's."""
        words = [photo.final, photo.final_alt_text]
        if suggestion := photo.suggestion:
            words += [suggestion.caption, suggestion.alt_text]
        if found := photo.annotation:
            words += [*found.entities, *(keyword.word for keyword in found.keywords)]
        row = self.store.get("stories", key_of(photo.desk, photo.story_id))
        if row:
            story = KeptStory.model_validate_json(row.json)
            words.append(story.headline)
            for details in story.photos[photo.photo : photo.photo + 1]:
                words += [details.caption, details.credit, *details.tags]
        return [word for word in words if word]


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
