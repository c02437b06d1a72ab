"""The credit at the end of an agency's caption."""

import re

_TAIL = 250
_AGENCIES = "AP|AFP|REUTERS|Reuters|EPA(?:-EFE)?|EFE|AAP|PA|UPI|dpa|DPA|Getty|Xinhua|Bloomberg|ANSA"
_LABEL = r"(?i:(?:file |stock )?(?:photo(?:graph(?:er)?)?s?|foto|image|picture|pic|illustration))"
_LEAD = rf"(?:(?:{_LABEL} )?(?i:credit|courtesy)s?|{_LABEL})(?: ?:| (?i:by|courtesy of|credit)\b)"
_INSIDE = rf"^{_LEAD}|^©|\b(?:{_AGENCIES})\b|^[A-Z][^/]* [^/]+/ ?[A-Z]"
_BRACKETED = re.compile(r"[(\[]([^()\[\]]+)[)\]]\.?$")
_AFTER_SENTENCE = re.compile(
    rf"(?:^|(?<=[.!?\"”)]) ?| [|—–] )(?P<credit>{_LEAD}.+|©.+"
    rf"|(?:{_AGENCIES})(?: Photos?| PHOTO| Images?)? ?/.+"
    rf"|(?:[A-Z][\w'’-]+ ?){{1,4}}/ ?(?:{_AGENCIES})\b[\w /]*)$"
)


def split_credit(caption: str) -> tuple[str, str | None]:
    caption = " ".join(caption.split())
    start = max(len(caption) - _TAIL, 0)
    bracket = _BRACKETED.search(caption, start)
    if bracket and re.search(_INSIDE, bracket[1]):
        rest = caption[: bracket.start()].rstrip()
        earlier = _AFTER_SENTENCE.search(rest, start)  # some agencies give it twice
        return rest[: earlier.start()].rstrip() if earlier else rest, _without_label(bracket[1])
    if found := _AFTER_SENTENCE.search(caption, start):
        return caption[: found.start()].rstrip(), _without_label(found["credit"])
    return caption, None


def _without_label(credit: str) -> str:
    return re.sub(rf"^{_LEAD}", "", credit).strip()
