"""Takes editors' saves, unless they were made without seeing something that has happened since."""

import threading
import uuid
from collections.abc import Sequence
from dataclasses import replace

from fastapi import HTTPException

from wirelens.models.text.paragraphs import one_line
from wirelens.streams.records.arrival import Arrival, FeedbackArrival
from wirelens.streams.records.feedback import Feedback, digest_in
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.store.items import Save
from wirelens.streams.web.store.reader import StoreReader
from wirelens.streams.web.store.work import Work, Works

_STATUSES = {"canceled": "killed", "removed": "no longer in its story"}


class Saving:
    """Stands between the routes and the backend, for whatever may hold feedback."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._store = backend, backend.writer.store
        self._lock = threading.Lock()  # of two that save at once, the second must see the first

    def submit(self, items: Sequence[Arrival | FeedbackArrival]) -> None:
        """All or none. A save is shown at once, however long the queue is."""
        if not any(isinstance(item, FeedbackArrival) for item in items):
            return self._backend.submit(items)
        with self._lock:
            works = Works(self._store)
            taken = [_with_id(one) for one in items if self._is_new(one, works)]
            self._backend.submit(taken)
            for item in taken:
                if isinstance(item, FeedbackArrival):
                    at = item.feedback.desk, item.feedback.story_id
                    self._backend.writer.photos.add_save(*at, _save_of(item, works.of(*at)))
        return None

    def _is_new(self, item: Arrival | FeedbackArrival, works: Works) -> bool:
        if isinstance(item, Arrival):
            return True
        feedback = item.feedback
        work = works.of(feedback.desk, feedback.story_id)
        if any(save.save_id == feedback.save_id for save in work.saves):
            return False
        if feedback.undo:
            _check_undo(feedback.undo, work)
        elif feedback.story_version:
            self._check_save(feedback, work)
        return True

    def _check_save(self, feedback: Feedback, work: Work) -> None:
        photo = StoreReader(self._store).photo(feedback.desk, feedback.story_id, feedback.photo)
        if photo is None or work.story is None:
            raise HTTPException(404, "story_id: there is no such photo on this desk")
        if photo.status != "usable":
            raise HTTPException(409, f"the photo is {_STATUSES.get(photo.status, photo.status)}")
        if feedback.story_version != photo.story_version:
            raise HTTPException(409, "story_version: the story has changed since; read it again")
        if feedback.last_save != photo.last_save:
            raise HTTPException(409, f"last_save: {_came_first(work, photo.picture)}")


def _check_undo(save_id: str, work: Work) -> None:
    histories = work.histories.items()
    pictures = [name for name, saves in histories if any(s.save_id == save_id for s in saves)]
    if not pictures:
        raise HTTPException(404, "undo: this story has no such save")
    if [save.save_id for save in work.not_undone(pictures[0])[-1:]] != [save_id]:
        raise HTTPException(409, f"undo: {_came_first(work, pictures[0])}")


def _came_first(work: Work, picture: str | None) -> str:
    if not (history := work.history(picture)):
        return "this picture has no save"
    last, holding = history[-1], work.holding(picture).captioned
    deed = f"{last.saved_by or 'someone else'} {'undid a save' if last.undo else 'saved'} first"
    return f"{deed}; the caption is now “{holding.caption}”" if holding else deed


def _with_id(item: Arrival | FeedbackArrival) -> Arrival | FeedbackArrival:
    """By which the store knows a save again when it comes through the log."""
    if isinstance(item, Arrival) or item.feedback.save_id:
        return item
    return replace(item, feedback=item.feedback.model_copy(update={"save_id": uuid.uuid4().hex}))


def _save_of(item: FeedbackArrival, work: Work) -> Save:
    feedback, shown = item.feedback, work.story.version if work.story else None
    return Save(
        **feedback.model_dump(include=set(Save.model_fields) - {"caption", "alt_text"}),
        time=item.origin.arrived,
        version=digest_in(feedback.story_version) if feedback.story_version else shown or None,
        is_guessed=not feedback.story_version,
        caption=feedback.caption and one_line(feedback.caption),
        alt_text=feedback.alt_text and one_line(feedback.alt_text),
    )
