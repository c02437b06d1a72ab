"""Pages that a site shows in place of the one asked for: to sign in, to wait, or of an error."""

import re

from wirelens.streams.intake.formats.xml_tree import Node, nodes

SIGN_IN, ERROR = "a sign-in page", "an error page"
_ARTICLE_LETTERS = 600
_TITLES = {
    SIGN_IN: r"(?:please |\w+ (?=log ?in|sign in))?(?:sign|log)[ -]?[io]n"
    r"(?: required| page| to (?:continue|your|read|view).*| or register)?|single sign-on"
    r"|(?:your )?session (?:has )?(?:expired|timed out)|(?:authentication|subscription) required"
    r"|anmeld(?:en|ung)|connexion|se connecter|iniciar sesi[oó]n|accedi|inloggen",
    ERROR: r"(?:http )?(?:error )?(?:[45]\d\d )?(?:(?:internal )?server error|error|forbidden"
    r"|unauthori[sz]ed|access denied|(?:page |file )?not found|bad gateway|too many requests"
    r"|service (?:temporarily )?unavailable|(?:site |under |down for |scheduled )*maintenance"
    r"|just a moment|attention required|(?:we.ll )?be (?:right )?back soon|something went wrong)",
}
_PLEAS = {
    SIGN_IN: r"(?:please|you must|you need to) (?:be )?(?:sign|log)(?:g?ed)?[ -]?in\b"
    r"|(?:sign|log)[ -]?in to (?:continue|read|view)|your session has (?:expired|timed out)",
    ERROR: r"(?:please |you need to |^)enable (?:javascript|cookies)|checking your browser"
    r"|verify (?:that )?you are (?:a )?human|please try again later",
}
_SEPARATOR = re.compile(r"\s[-–—·•»/]\s|[|:]")
_FURNITURE = "ancestor::header or ancestor::nav or ancestor::aside or ancestor::footer"
_PASSWORD = f"//input[translate(@type, 'PASWORD', 'pasword') = 'password'][not({_FURNITURE})]"


def gate_of(tree: Node, text: str, *, is_dated: bool) -> str | None:
    """What the page is, if it is no article.

    An article may have a form for its subscribers, or "Access denied" for its headline. So the
    more a page looks like one, by its date, its length and its markup, the more signs it takes.
    """
    titles = (" ".join("".join(map(str, one.itertext())).split()) for one in _titles(tree))
    parts = [part.strip(" .!…") for title in titles for part in _SEPARATOR.split(title[:500])]
    is_long = len(text) >= _ARTICLE_LETTERS
    likeness = is_dated + is_long + bool(nodes(tree, "//article//p"))
    for kind, title in _TITLES.items():
        is_titled = any(re.fullmatch(title, part, re.IGNORECASE) for part in parts)
        has_plea = not is_long and bool(re.search(_PLEAS[kind], text, re.IGNORECASE))
        has_form = kind == SIGN_IN and bool(nodes(tree, _PASSWORD))
        if 2 * is_titled + has_plea + has_form > likeness + (is_dated and is_long):
            return kind
    return None


def _titles(tree: Node) -> list[Node]:
    """Only the first heading: a later one may be that of a box beside the article."""
    return [*nodes(tree, "//head/title"), *nodes(tree, f"(//h1[not({_FURNITURE})])[1]")]
