"""A photo in its story, as every method sees it, and what an editor later says of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice

from wirelens.models.arrays import Array
from wirelens.models.drafting.draft import Drafts
from wirelens.models.text.article import Article, WordKind
from wirelens.models.vision.description import Description
from wirelens.models.vision.features import PictureFeatures
from wirelens.models.vision.metadata import Metadata

_MAX_WORDS = 100


@dataclass(frozen=True, eq=False)
class Photo:
    """It has no field for the photo's own caption, so no method can see that."""

    story_id: str
    index: int
    day: date
    """The story's."""
    article: Article
    drafts: Drafts = field(default_factory=Drafts)
    look: PictureFeatures | None = None
    metadata: Metadata = field(default_factory=Metadata)
    source: str | None = None
    category: str | None = None
    keywords: Sequence[str] = ()

    @property
    def description(self) -> Description | None:
        return self.look.description if self.look else None


@dataclass(frozen=True)
class EditorClause:
    """What an editor's words say is visible, with no name: it may suit another picture."""

    text: str
    words: list[str]
    vector: Array = field(compare=False)


@dataclass(frozen=True)
class EditorWords:
    """A photo's own caption and tags."""

    caption: str | None
    words: dict[str, bool]
    """Each with whether it is a name."""
    clause: EditorClause | None = None
    wrong: list[str] = field(default_factory=list)
    """Keywords that the editor has struck out."""

    def common_words(self) -> list[str]:
        return [word for word, is_name in self.words.items() if not is_name]


def editor_words(
    caption: str | None, caption_words: Mapping[str, WordKind], tags: Sequence[str]
) -> EditorWords | None:
    """A tag with a capital counts as a name, which keeps it off other stories' photos."""
    words = {word: kind == "name" for word, kind in caption_words.items()}
    for tag in tags:
        words[tag.lower()] = words.get(tag.lower(), False) or tag != tag.lower()
    return EditorWords(caption, dict(islice(words.items(), _MAX_WORDS))) if words else None


def without_words(editor: EditorWords | None, wrong: Sequence[str]) -> EditorWords | None:
    """A keyword that is struck out is not taught, though the caption may use the word."""
    if not wrong:
        return editor
    editor, struck = editor or EditorWords(None, {}), [word.lower() for word in wrong[:_MAX_WORDS]]
    words = {word: is_name for word, is_name in editor.words.items() if word not in struck}
    return replace(editor, words=words, wrong=struck)
