"""`wirelens brief`: read a state, even one in use, and write its briefing."""

import hashlib
import sys
from functools import partial
from pathlib import Path
from urllib.parse import quote

from wirelens.models.relations.network import Network
from wirelens.streams.cli.network import load_network
from wirelens.streams.cli.states import open_journal
from wirelens.streams.errors import UsageError
from wirelens.streams.journal.question import span_of
from wirelens.streams.reports.briefing.briefing import USUAL_SPAN, briefing_of
from wirelens.streams.reports.briefing.contents import Briefing
from wirelens.streams.reports.briefing.html import as_html
from wirelens.streams.reports.briefing.markdown import as_markdown
from wirelens.streams.settings import Settings

FORMATS = {
    "md": "md",
    "markdown": "md",
    "txt": "md",
    "html": "html",
    "htm": "html",
    "json": "json",
}


def read(
    settings: Settings, desk: str | None, since: str | None, until: str | None, top: int
) -> Briefing:
    journal = open_journal(settings.state, desk)
    span = span_of(since or USUAL_SPAN, until, journal.latest())
    try:
        network = load_network(settings.state, journal.desk)
    except UsageError:  # the journal is ahead of the first checkpoint, or a worker lacks that role
        network = Network()
    return briefing_of(journal, network, span, str(settings.page_url or ""), top)


def write(briefing: Briefing, form: str, file: Path | None) -> None:
    if form == "md":
        text = as_markdown(briefing, partial(_save_photo, file) if file else None)
    else:
        text = as_html(briefing) if form == "html" else briefing.model_dump_json(indent=2) + "\n"
    if file:
        file.write_text(text, encoding="utf-8")
    else:
        sys.stdout.buffer.write(text.encode())


def _save_photo(file: Path, _: str, jpeg: bytes) -> str:
    """Named by its content, as a story's id may be any text."""
    photo = file.with_name(f"{file.stem}-photos") / f"{hashlib.sha256(jpeg).hexdigest()[:16]}.jpg"
    photo.parent.mkdir(exist_ok=True)
    photo.write_bytes(jpeg)
    return quote(f"{photo.parent.name}/{photo.name}")
