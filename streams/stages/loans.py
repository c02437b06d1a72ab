"""The suggestions that quote another story's caption, so that they can be taken back with it."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from wirelens.models.bounds import remember
from wirelens.streams.records.outputs import Alternative, Caption, CaptionSource

MAX_LOANS = 2000
WITHDRAWN = "an earlier caption is no longer offered: it was changed, or its story was"
IsWithdrawn = Callable[[CaptionSource], bool]


@dataclass(eq=False)
class Loans:
    """The latest record of each photo that has borrowed."""

    captions: OrderedDict[str, Caption] = field(default_factory=OrderedDict)

    def hear(self, caption: Caption) -> None:
        if any(borrowed_by(caption)):
            remember(self.captions, caption.key(), caption.model_copy(deep=True), MAX_LOANS)
        else:
            self.captions.pop(caption.key(), None)

    def quoting(self, is_withdrawn: IsWithdrawn) -> list[Caption]:
        return [one for one in self.captions.values() if any(map(is_withdrawn, borrowed_by(one)))]


def borrowed_by(caption: Caption) -> Iterator[CaptionSource]:
    choices: list[Caption | Alternative] = [caption, *caption.alternatives]
    return (source for one in choices for source in one.evidence if source.part == "caption")


def without(caption: Caption, is_withdrawn: IsWithdrawn, warning: str = WITHDRAWN) -> Caption:
    """With only the choices whose evidence all stands. The best of them leads."""
    own = caption.model_dump(include=set(Alternative.model_fields))
    choices = [Alternative(**own), *caption.alternatives] if caption.caption else []
    kept = [one for one in choices if not any(map(is_withdrawn, one.evidence))]
    if len(kept) == len(choices):
        return caption
    first = dict(kept[0]) if kept else {"caption": None, "confidence": 0.0, "method": "none"}
    gone = {f"{source.sentence}." for source in filter(is_withdrawn, borrowed_by(caption))}
    rest = {
        "alternatives": kept[1:],
        "alt_text": None if caption.alt_text in gone else caption.alt_text,
        "warnings": list(dict.fromkeys([*caption.warnings, warning])),
    }
    return caption.model_copy(update={"evidence": []} | first | rest)
