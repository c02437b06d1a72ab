"""An article's web page. trafilatura tells the story from the furniture."""

import re
from urllib.parse import unquote

import trafilatura

from wirelens.streams.intake.formats.gates import gate_of
from wirelens.streams.intake.formats.markup import parse_html, resolved
from wirelens.streams.intake.formats.parsed import FormatError, ParsedItem
from wirelens.streams.intake.formats.pictures import photos_in
from wirelens.streams.intake.formats.xml_tree import first, nodes

MAX_PAGE_BYTES = 16 * 2**20
_PICTURES = "(//article | //main)//img[not(ancestor::aside or ancestor::nav or ancestor::footer)]"
_CAPTIONS = ["//figcaption", "//*[contains(@class, 'caption')]"]


def read_page(data: bytes, base: str) -> list[ParsedItem]:
    """From UTF-8. `base` is empty for a saved page, whose pictures are files beside it."""
    if len(data) > MAX_PAGE_BYTES:
        raise FormatError(f"the page is larger than {MAX_PAGE_BYTES >> 20} MB")
    html = data.decode()
    tree = parse_html(html)
    page = trafilatura.bare_extraction(
        html,
        with_metadata=True,
        include_comments=False,
        include_tables=False,
        prune_xpath=_CAPTIONS,
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    page = page if isinstance(page, trafilatura.settings.Document) else None

    def stated(event: str) -> str | None:
        scripts = " ".join(one.text or "" for one in nodes(tree, "//script[contains(@type, 'ld')]"))
        linked = re.search(rf'"date{event.title()}"\s*:\s*"([^"]+)"', scripts)
        meta = first(tree, f"//meta[@property='article:{event}_time']/@content")
        return meta or (linked[1] if linked else None)

    published = stated("published") or first(tree, "//article//time/@datetime")
    if gate := gate_of(tree, (page and page.text) or "", is_dated=bool(published)):
        raise FormatError(f"it is {gate}, not news")
    if not page or not page.text:
        raise FormatError("this HTML page has no article text")
    headline, url = first(tree, "//article//h1") or page.title, page.url or base
    base = resolved(base, first(tree, "//base/@href") or "")
    photos = photos_in(tree, base, _PICTURES) or photos_in(tree, base, "//figure//img")
    for photo in photos:
        if not base and not re.match(r"(?i)https?:|data:", image := photo["image"]):
            photo["image"] = resolved(url, image) if image.startswith("/") else unquote(image)
    lines = (line.strip() for line in page.text.splitlines())
    fields = {
        "published": published or page.date,
        "updated": stated("modified"),
        "headline": headline,
        "body": "\n\n".join(line for line in lines if line and line != headline),
        "category": first(tree, "//meta[@property='article:section']/@content"),
        "source": page.sitename,
        "url": url,
        "is_latest": not stated("modified"),
        "language": first(tree, "/html/@lang"),
        "photos": photos or [{"image": resolved(url, one)} for one in [page.image] if one],
    }
    return [ParsedItem(fields)]
