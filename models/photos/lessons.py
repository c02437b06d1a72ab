"""What editors have said of a story's photos, and which of it stands for each picture now."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wirelens.models.online import Table
from wirelens.models.photos.editions import Edition
from wirelens.models.photos.photo import EditorWords
from wirelens.models.text.rouge import rouge_l

EARLIER = "earlier-"
"""With its photo's index, the id of a save that was made before saves had ids."""
_TAKEN_FROM = 0.5


@dataclass(eq=False)
class Steps:
    """How far one lesson moved the weights, so that an undo can move them back."""

    weights: dict[str, dict[str, float]] = field(default_factory=dict)
    contexts: tuple[Table, list[str], int] | None = None
    """What the weights of contexts were given, and how many photos they had learned with it."""


@dataclass(eq=False)
class Lesson:
    """One piece of feedback, on the photo at one place in one version of its story."""

    photo: int
    editor: EditorWords | None
    """None where only the alt text was edited."""
    version: str | None = None
    """None until the story comes, if it names no version."""
    alt_text: str | None = None
    save_id: str | None = None
    steps: Steps | None = None
    """None until the weights have learned it."""

    def picture_in(self, editions: Sequence[Edition]) -> tuple[Edition, str] | None:
        """The version that its editor saw, and the picture there."""
        seen = next((one for one in editions if one.version == self.version), None)
        if seen is None or self.photo >= len(seen.pictures):
            return None
        return seen, seen.pictures[self.photo]


@dataclass(frozen=True, eq=False)
class Standing:
    """What holds of the editors' work on one picture."""

    editor: EditorWords | None = None
    """Without its caption, if the story has been corrected since."""
    caption: str | None = None
    """Only if the story says just what it said then."""
    alt_text: str | None = None
    lesson: Lesson | None = field(default=None, repr=False)
    """The one that `editor` is from."""

    def after(self, lesson: Lesson, *, is_changed: bool, is_corrected: bool) -> "Standing":
        alt_text = self.alt_text if lesson.alt_text is None else lesson.alt_text
        if (editor := lesson.editor) is None:
            return replace(self, alt_text=alt_text)
        caption = self.caption if editor.caption is None else None if is_changed else editor.caption
        kept = replace(editor, caption=None, clause=None) if is_corrected else editor
        return Standing(kept, caption, alt_text, lesson)


def standing_of(lessons: Sequence[Lesson], editions: Sequence[Edition]) -> list[Standing]:
    """For each picture of the last edition."""
    now = editions[-1]
    found = dict.fromkeys(now.pictures, Standing())
    for lesson in lessons:
        seen, picture = lesson.picture_in(editions) or (now, "")
        if picture in found:
            is_corrected = now.corrects(seen, picture)
            is_changed = is_corrected or now.sentences != seen.sentences
            found[picture] = found[picture].after(
                lesson, is_changed=is_changed, is_corrected=is_corrected
            )
    return list(found.values())


def is_taken_from(caption: str | None, earlier: str) -> bool:
    """Whether an editor who was offered the earlier caption has kept most of it."""
    return rouge_l(caption or "", earlier) >= _TAKEN_FROM
