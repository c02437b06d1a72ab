"""What the page shows beside a photo: its saves, and how its story has changed."""

import re
from difflib import SequenceMatcher
from typing import Literal

from pydantic import BaseModel, Field

from wirelens.streams.records.feedback import digest_in
from wirelens.streams.web.store.items import KeptStory, Save
from wirelens.streams.web.store.shown import ShownPhoto
from wirelens.streams.web.store.work import Work

_MAX_SAVES, _MAX_CHANGES = 100, 30
_AROUND, _MAX_WORDS = 6, 1500
_SENTENCE_END = re.compile(r"(?<=[.!?”\"])\s+|\n\s*\n")


class Change(BaseModel):
    """One place where two versions differ, with the words on either side."""

    part: Literal["headline", "body", "caption"]
    before: str
    removed: str
    added: str
    after: str


class History(BaseModel):
    """Saves come newest first."""

    saves: list[Save]
    can_undo: str | None = Field(description="The last save that has not been undone")
    elsewhere: list[Save] = Field(description="Captions of pictures that the story no longer has")
    changes: list[Change] | None = Field(description="Null if the earlier version is not kept")
    more_changes: int = 0


def history_of(photo: ShownPhoto, work: Work, since: str | None) -> History:
    """A story that must not be used gives no text of its earlier versions."""
    story = work.story
    if not story or not photo.picture:
        return History(saves=[], can_undo=None, elsewhere=[], changes=None)
    seen = work.edition(digest_in(since)) if since and photo.status == "usable" else None
    changes = _changes(seen, story, photo.picture) if seen else None
    now = story.pictures()
    others = (saves for name, saves in work.histories.items() if name not in (*now, photo.picture))
    return History(
        saves=work.history(photo.picture)[::-1][:_MAX_SAVES],
        can_undo=next((save.save_id for save in reversed(work.not_undone(photo.picture))), None),
        elsewhere=[save for saves in others for save in saves[::-1] if save.caption][:_MAX_SAVES],
        changes=changes[:_MAX_CHANGES] if changes is not None else None,
        more_changes=max(len(changes or ()) - _MAX_CHANGES, 0),
    )


def _changes(seen: KeptStory, story: KeptStory, picture: str) -> list[Change]:
    captions = seen.caption_of(picture), story.caption_of(picture)
    return [
        *_differences("headline", seen.headline, story.headline),
        *_differences("body", seen.body, story.body),
        *(_differences("caption", *captions) if all(captions) else ()),
    ]


def _differences(part: Literal["headline", "body", "caption"], old: str, new: str) -> list[Change]:
    """Sentences first, as a comparison of words takes the square of their number."""
    then, now = ([" ".join(s.split()) for s in _SENTENCE_END.split(text)] for text in (old, new))
    found = []
    for kind, i, j, k, m in SequenceMatcher(None, then, now).get_opcodes():
        a, b = (" ".join(side).split() for side in (then[i:j], now[k:m]))
        if kind != "equal" and a != b:
            found += [Change(part=part, **words) for words in _in_words(a, b)]
    return found


def _in_words(a: list[str], b: list[str]) -> list[dict[str, str]]:
    """Changes that lie close together are read as one."""
    whole = [[("replace", 0, len(a), 0, len(b))]]
    matcher = SequenceMatcher(None, a[:_MAX_WORDS], b[:_MAX_WORDS], autojunk=False)
    groups = matcher.get_grouped_opcodes(1) if max(len(a), len(b)) <= _MAX_WORDS else whole
    found = []
    for group in groups:
        edits = [edit for edit in group if edit[0] != "equal"]
        (_, i, _, k, _), (_, _, j, _, m) = edits[0], edits[-1]
        spans = {"before": b[max(k - _AROUND, 0) : k], "removed": a[i:j], "added": b[k:m]}
        spans["after"] = b[m : m + _AROUND]
        found.append({name: " ".join(words) for name, words in spans.items()})
    return found
