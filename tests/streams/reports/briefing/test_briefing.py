"""The briefing of one small wire, on which Dunmore is watched.

day 1   Belmarck bids for Corvale, and two copies      a port's tables      Eskil (rewritten later)
day 2   Belmarck bids for Corvale, which then rejects it       Dunmore buys Kell, twice
        Arle's bankruptcy (killed)      Gault (withheld)       Quillon (under embargo)
"""

import json
import re
import shutil
from types import SimpleNamespace

import pytest

from tests.commands import wirelens
from tests.stories import NOW, data_uri, jpeg
from wirelens import Pipeline
from wirelens.models.relations.network import Network
from wirelens.streams.cli import brief as command
from wirelens.streams.cli.formats import chosen_format
from wirelens.streams.errors import UsageError
from wirelens.streams.journal.question import Span
from wirelens.streams.journal.reader import Journal
from wirelens.streams.journal.tables import JOURNAL_NAME, Tables
from wirelens.streams.journal.writer import JournalWriter
from wirelens.streams.records.outputs import Thread
from wirelens.streams.reports.briefing.briefing import briefing_of
from wirelens.streams.reports.briefing.html import as_html
from wirelens.streams.reports.briefing.markdown import as_markdown
from wirelens.streams.reports.briefing.overview import whole_thread
from wirelens.streams.reports.briefing.period import Period
from wirelens.streams.settings import Settings
from wirelens.streams.state.checkpoint import Checkpoint

BID = "Belmarck Holdings Inc said it offered to buy Corvale Shipping Corp for 2 billion dlrs."
AGAIN = (
    "Belmarck Holdings Inc said it raised its offer for Corvale Shipping Corp to 3 billion dlrs."
)
NO = "Corvale Shipping Corp said it rejected a 3 billion dlr offer from Belmarck Holdings Inc."
KELL = "Dunmore Foods Inc said it agreed to buy Kell Bakeries Inc for 90 million dlrs."
CAPTION = "A Corvale freighter lies off Port Alden."


def story(name, time, headline, body, **more):
    return {"id": name, "published": f"2031-05-{time}Z", "headline": headline, "body": body} | more


ESKIL = story("eskil", "01T12:00", "Eskil plant stops", "Eskil Glass Ltd stopped its furnace.")
TABLES = [
    story(f"table-{n}", f"01T1{n}:30", f"Port Alden tonnage {n}00", f"Coal {n}1 vs 38, ore {n}9.")
    for n in range(8)
]
STORIES = [
    story("bid", "01T09:00", "Belmarck bids for Corvale", BID, url="https://wire.example/bid"),
    story("copy", "01T09:05", "Belmarck bids for Corvale", BID, image=data_uri("harbour-4")),
    *TABLES,
    ESKIL,
    story(
        "again", "02T08:00", "Belmarck raises bid for Corvale", AGAIN, image=data_uri("harbour-3")
    ),
    story("no", "02T09:00", "Corvale rejects Belmarck bid", NO, image=data_uri("harbour-5")),
    {"story_id": "no", "caption": CAPTION},
    story("kell", "02T10:00", "Dunmore to buy Kell", KELL),
    story("kell-2", "02T10:30", "Dunmore agrees to buy Kell Bakeries", KELL),
    story("arle", "02T11:00", "Arle files for bankruptcy", "Arle Steel Corp filed for bankruptcy."),
    story("gault", "02T12:00", "Gault sues Ivel", "Gault Paper Inc said it sued Ivel Inks Inc."),
    story("held", "02T13:00", "Quillon buys Zephyr", "Quillon Corp said it bought Zephyr Inc.")
    | {"embargoed_until": "2200-01-01"},
    ESKIL | {"updated": "2031-05-02T14:00Z", "headline": "Eskil plant burns down"},
    {"id": "arle", "status": "canceled", "updated": "2031-05-02T15:00Z"},
    {"id": "gault", "status": "withheld", "updated": "2031-05-02T15:00Z"},
    story("fair", "02T16:00", "Book fair opens", "A book fair opened in Halston on Friday."),
]


@pytest.fixture(scope="module")
def wire(tmp_path_factory):
    state = tmp_path_factory.mktemp("briefing") / "state"
    with Pipeline(state=state, watch=[{"entity": "Dunmore"}]) as pipeline:
        for one in STORIES:
            pipeline.process(one)

    def brief(since=None, until=None, top=10, **settings):
        return command.read(Settings(state=state, **settings), None, since, until, top)

    day_1, day_2 = (brief(day, day) for day in ("2031-05-01", "2031-05-02"))
    return SimpleNamespace(state=state, brief=brief, day_1=day_1, day_2=day_2, whole=brief("7d"))


def every_form(briefing):
    return "\n".join([as_markdown(briefing), as_html(briefing), briefing.model_dump_json()])


def lines_of(briefing):
    lines = [line for thread in briefing.threads for line in (thread.headline, *thread.lines)]
    return lines + [line for section in briefing.sections() for line in section.lines]


def test_a_bid_leads_the_tables_and_its_copy_is_told_once(wire):
    first = wire.day_1.threads[0]
    assert wire.day_1.title == "Briefing for 1 May 2031"
    assert (first.title, first.added, first.stories) == ("Belmarck bids for Corvale", 2, 2)
    assert [(line.label, line.text) for line in first.lines] == [("Planned purchase", BID)]


def test_a_bid_that_is_rejected_is_told_at_that_stage(wire):
    first = wire.day_2.threads[0]
    assert (first.title, first.size) == ("Corvale rejects Belmarck bid", "2 new stories, 4 in all")
    assert (first.lines[-1].label, first.lines[-1].text) == ("Purchase rejected or denied", NO)
    assert all(line.label for line in first.lines)


def test_a_past_day_shows_nothing_from_later(wire):
    assert not re.search("(?i)reject|raise|Kell|burns|2 May", every_form(wire.day_1))
    assert "1 has been rewritten since" in wire.day_1.summary
    assert "Eskil plant burns down" in every_form(wire.whole)


def test_killed_withheld_and_embargoed_text_is_nowhere(wire):
    assert not re.search("Arle|bankrupt|Gault|Ivel|Quillon|Zephyr", every_form(wire.whole))
    taken_back = {line.story_id: line.about for line in wire.day_2.retracted.lines}
    assert "killed or withheld" in taken_back["arle"]
    assert not wire.day_1.retracted.lines


def test_every_line_is_its_storys_own(wire):
    stories = {one["id"]: one for one in STORIES if "body" in one}
    quoted = [line for line in lines_of(wire.whole) if line.text]
    assert len(quoted) > 8
    for line in quoted:
        assert line.text in (stories[line.story_id]["headline"], stories[line.story_id]["body"])


def test_the_watchlists_news_is_told_once(wire):
    assert [(one.story_id, one.text) for one in wire.day_2.watchlist.lines] == [("kell", KELL)]
    assert not wire.day_1.watchlist.lines


def test_an_editors_caption_is_preferred_and_a_suggestion_is_called_one(wire):
    photo = wire.day_2.threads[0].photo
    assert (photo.story_id, photo.caption, photo.by) == ("no", CAPTION, "editor")
    assert as_html(wire.day_2, lambda story_id, _: f"cid:{story_id}").count('src="cid:no"') == 1
    assert wire.day_1.threads[0].photo.by == "suggestion"
    for form in (as_markdown, as_html):
        assert "Suggested caption, not checked by an editor" in form(wire.day_1)


def test_a_line_leads_to_the_page_or_the_storys_address_or_names_the_story(wire):
    linked = wire.brief("7d", page_url="https://desk.example/news/")
    for line in lines_of(linked):
        assert line.link == f"https://desk.example/news/#stories?story={line.story_id}&desk=default"
    assert f"/#threads?thread={linked.threads[0].thread_id}&desk=default)" in as_markdown(linked)
    assert "](https://wire.example/bid)" in as_markdown(wire.day_1)
    assert "(2 May 09:00, story no)" in as_markdown(wire.day_2)


def test_nothing_to_tell_is_said_plainly(wire, tmp_path):
    quiet = wire.brief("2031-04-01", "2031-04-02")
    assert quiet.is_empty
    assert "No story came out in this time. The latest is of 2 May 2031 16:00" in as_html(quiet)
    assert as_markdown(wire.brief("2031-06-01")).startswith("# Briefing since 1 Jun 2031 00:00")
    empty = briefing_of(Journal(Tables(None), "default"), Network(), Span(), None)
    assert as_markdown(empty).startswith("# Briefing\n\nThere are no stories yet.")
    Checkpoint(tmp_path / "embedded.sqlite").close()  # as a release with no journal left it
    assert "no journal" in command.read(Settings(state=tmp_path), None, None, None, 10).summary


def test_markdown_in_a_file_has_its_photos_beside_it(wire, tmp_path):
    command.write(wire.day_2, "md", file := tmp_path / "day two.md")
    (address,) = re.findall(r"!\[.*\]\((.*)\)", file.read_text())
    saved = (tmp_path / address.replace("%20", " ")).read_bytes()
    assert saved[:3] == jpeg("harbour-5")[:3]
    assert "![" not in as_markdown(wire.day_2)


def test_the_command_gives_the_24_hours_up_to_the_latest_story(wire):
    told = json.loads(
        wirelens("brief", "--state", wire.state, "--format", "JSON", "--top", 1).stdout
    )
    assert (told["since"], told["until"]) == ("2031-05-01T16:00:00Z", "2031-05-02T16:00:00Z")
    assert told["title"] == "Briefing for the 24 hours to 2 May 2031 16:00 UTC"
    assert [thread["title"] for thread in told["threads"]] == ["Corvale rejects Belmarck bid"]


def test_wrong_flags_are_named(wire, tmp_path):
    assert chosen_format(None, tmp_path / "a.HTML", command.FORMATS) == "html"
    with pytest.raises(UsageError, match="the formats are md, html and json"):
        chosen_format("pdf", None, command.FORMATS)
    with pytest.raises(UsageError, match="since: "):
        wire.brief("soon")


def test_the_id_of_a_thread_that_has_merged_leads_to_the_survivor(wire, tmp_path):
    tables = Tables(shutil.copytree(wire.state, tmp_path / "state") / JOURNAL_NAME)
    journal = Journal(tables, "default")
    gone, kept = (journal.story(one).thread_id for one in ("fair", "no"))
    about = {"time": NOW, "desk": "default", "first": False, "title": "Of a killed story"}
    moved = Thread(story_id="fair", thread_id=kept, **about)
    JournalWriter(tables).hear(None, [moved], tells_stories=False)
    whole = whole_thread(Period(journal, Span()), gone)
    assert (whole.thread_id, whole.stories, whole.ids[-1]) == (kept, 5, gone)
    assert whole.title == "Corvale rejects Belmarck bid"
    assert whole_thread(Period(journal, Span()), "never was") is None


@pytest.mark.parametrize(
    ("days", "latest"),
    [
        ([0] * 20 + [1, 9000], 1),
        ([0] * 10 + [9000, 9001, 1], 1),
        ([0, 0, 9000], 0),
        (range(0, 900, 40), 880),
        ([0] * 20 + [400, 400, 401, 402], 402),
        ([0] * 15 + [99_000] * 8, 0),
        ([0] * 20 + [19_999], 19_999),
    ],
)
def test_the_latest_story_is_not_a_misdated_one_but_may_be_of_a_slow_wire(days, latest):
    """Each came in on day 20,000."""
    tables = Tables(None)
    with tables.transaction() as db:
        rows = [(n, 86_400 * 20_000, 86_400 * day) for n, day in enumerate(days)]
        db.executemany("INSERT INTO stories VALUES (NULL, 'd', ?, ?, ?, 1, '', '', '', '')", rows)
    assert Journal(tables, "d").latest().timestamp() == 86_400 * latest
