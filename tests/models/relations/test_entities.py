import json

import pytest
from pydantic import TypeAdapter

from tests.models.relations.wire import PAIR, Wire
from wirelens.models.relations.entities.aliases import Aliases
from wirelens.models.relations.entities.flashes import with_known_names
from wirelens.models.relations.entities.spellings import spelling_key
from wirelens.models.relations.entities.written import written_names
from wirelens.models.relations.report import Report
from wirelens.models.statement import Statement
from wirelens.models.text.article import Article, Sentence


def test_a_syndicated_sentence_counts_once(wire):
    for _ in range(8):
        wire.story(39, *PAIR, text="The same sentence.")
    assert (wire.alerts, wire.edges) == ([], {})


def test_the_publisher_is_not_an_entity(wire):
    for _ in range(8):
        wire.story(39, "Ann Reed", "Daily Gull", source="The Daily Gull")
    assert wire.edges == {}


def test_a_surname_alone_joins_its_usual_owner(wire):
    for _ in range(4):
        wire.story(39, "Ann Reed", "Reed")
    for _ in range(4):
        wire.story(39, "Reed", "Eva Lund")
    assert list(wire.edges) == [PAIR]


def entities(wire):
    return {name for name in wire.network.window.naming if not name.startswith("Nobody")}


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (["Mohammed Sabry", "Mohamed Sabri"], 1),
        (["José Lind", "JOSE LIND"], 1),
        (["Ann Reed", "Ann B. Reed"], 1),
        (["Ann Reed", "Ann Reed", "Ann Lovell Reed"], 1),
        (["Department of Ports", "Ports Department"], 1),
        (["Ann B. Reed", "Ann C. Reed"], 2),
        (["Ann Reed", "Tom Reed"], 2),
    ],
)
def test_which_spellings_are_one_entity(names, count):
    wire = Wire()
    for name in names:
        wire.story(0, name)
    assert len(entities(wire)) == count


def test_a_surname_with_two_owners_is_given_to_neither(wire):
    for _ in range(3):
        wire.story(39, "Ann Reed", "Reed")
        wire.story(39, "Tom Reed", "Reed")
    wire.story(39, "Reed", "Eva Lund")
    assert not [pair for pair in wire.network.window.linking if "Eva Lund" in pair]


def test_learning_an_alias_ends_the_old_edge_and_carries_its_stories_over(wire):
    for _ in range(4):
        wire.story(39, "Reed", "Eva Lund")
    assert wire.edges["Eva Lund", "Reed"].stories == 4
    for _ in range(2):
        wire.story(39, "Ann Reed", "Reed")
    wire.story(39, *PAIR)
    assert (wire.edges["Eva Lund", "Reed"].strength, wire.edges[PAIR].stories) == (0, 5)
    assert wire.statuses() == ["firing"]


def test_the_users_aliases_outrank_what_is_learned():
    wire = Wire(aliases={"reed": "Tom Reed"})
    for _ in range(3):
        wire.story(0, "Ann Reed", "Reed")
    assert entities(wire) == {"Ann Reed", "Tom Reed"}


def learn(wire, reader, story_id, headline, body=""):
    article = reader.read(headline, body).article
    wire.note(wire.network.learn_one(Report(story_id, 0, article), wire.options))


def test_a_flash_in_capitals_is_read_with_known_names_and_tickers(reader):
    wire = Wire()
    for n in "12":
        learn(wire, reader, n, "", "Corvale Steel Corp <CVS> hired Helen Marsh on Monday.")
    learn(wire, reader, "flash", "CVS SAYS HELEN MARSH RESIGNS")
    assert wire.network.window.stories["flash"].entities == ["Corvale Steel", "Helen Marsh"]


def test_a_story_sent_again_with_small_edits_counts_once(reader):
    wire = Wire()
    body = (
        "Helen Marsh met Thomas Ashby {} to settle the long dispute over the harbour fund. The "
        "talks lasted six hours and ended with a plan to dredge the channel, repair the old quay "
        "and hire forty pilots. Ferry owners welcomed the plan, which the council will debate."
    )
    for number, when in enumerate(["on Monday", "yesterday", "at noon", "in private"]):
        learn(wire, reader, str(number), "", body.format(when))
    assert len(wire.network.window.reports(("Helen Marsh", "Thomas Ashby"))) == 1


@pytest.mark.parametrize(
    ("story", "entity"),
    [
        ({"Halston": "place"}, "Halston"),
        ({"Ann Halston": "person", "Halston": "place"}, "Ann Halston"),
    ],
)
def test_a_town_is_not_the_person_of_that_name(story, entity):
    aliases = Aliases()
    for names in [{"Ann Halston": "person", "Halston": "person"}, story] * 4:
        aliases.learn_one(written_names(names, {}))
    aliases.learn_one(written_names({"Halston": "person"}, {}))
    assert aliases.predict_one(written_names({"Halston": "place"}, {}), {}) == {"Halston": entity}


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Ann Reed spoke in Dayton, Ohio.", {("Ann Reed", "Dayton"), ("Ann Reed", "Ohio")}),
        ("Prices fell in Spain, Italy and Greece.", set()),
        ("Spain and Italy signed a treaty.", {("Italy", "Spain")}),
    ],
)
def test_an_address_or_a_list_does_not_link_its_places(reader, text, pairs):
    wire = Wire()
    wire.network.learn_one(Report("1", 0, reader.read("", text).article), wire.options)
    assert set(wire.network.window.linking) == pairs


def taught(*stories):
    aliases = Aliases()
    for names in stories:
        aliases.learn_one(written_names(names, {}))
    return aliases


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Reed, Lund", "Reed Lund", True),
        ("Reed & Lund", "Reed and Lund", True),
        ("B MART", "Bmart", True),
        ("AR&R", "ARR", True),
        ("Corvale Webber", "CorvaleWebber", True),
        ("Belmarck's", "Belmarck", True),
        ("Harbour Credit Corporation", "Harbour Credit", True),
        ("Grain Organization", "Grain Organisation", True),
        ("Ashby Bros", "Ashby Brothers", True),
        ("Thomas Ashby", "Tom Ashby", True),
        ("Senate Harbours", "Senate Harbours Committee", True),
        ("Ports Department", "U.S. Department of Ports", True),
        ("Harbour Reserve", "Harbour Reserve Board", True),
        ("Harbours Committee", "Department of Harbours", False),
        ("Treasury", "U.S. Treasury", False),
        ("R&L", "RL", False),
        ("Tom Ashby", "Tom Ashby Jr.", False),
        ("Arle Steel", "Arle Steel Canada", False),
    ],
)
def test_which_names_of_firms_and_offices_are_one(one, other, is_same):
    aliases = taught({one: "organisation"}, {other: "organisation"})
    assert (aliases.entity(one, {}) == aliases.entity(other, {})) is is_same


def test_the_users_aliases_can_part_two_spellings():
    wire = Wire(aliases={spelling_key(name): name for name in ("Tom Ashby", "Thomas Ashby")})
    for name in ["Tom Ashby", "Thomas Ashby"] * 2:
        wire.story(0, name)
    assert entities(wire) == {"Tom Ashby", "Thomas Ashby"}


@pytest.mark.parametrize(
    ("rival", "entity"),
    [
        ({}, "Ann Tarrow"),
        ({"Tom Tarrow": "person"}, "Tarrow"),
        ({"Tarrow Steel": "organisation"}, "Tarrow"),
        ({"Tarrow": "place"}, "Tarrow"),
    ],
)
def test_a_surname_joins_its_only_bearer(rival, entity):
    aliases = taught(*[{"Ann Tarrow": "person"}] * 2, rival, {"Tarrow": "person"})
    assert aliases.entity("Tarrow", {}) == entity


def test_the_usual_spelling_is_shown_and_keeps_the_stories_of_the_first(wire):
    for name in ["Eva, Lund", *["Eva Lund"] * 4]:
        wire.story(39, "Ann Reed", name)
    assert "Eva, Lund" not in entities(wire)
    assert wire.edges[PAIR].stories == 5


def test_two_spellings_in_equal_use_do_not_take_turns():
    aliases, shown = Aliases(), set()
    for name in ["Tom Ashby", "Thomas Ashby"] * 150:
        aliases.learn_one(written_names({name: "person"}, {}))
        shown.add(aliases.entity(name, {}))
    assert shown == {"Tom Ashby"}


def told(wire, story_id, part, *names):
    sentence = Sentence(f"{' and '.join(names)} {story_id}", part, [], list(names), True, True)
    article = Article([sentence], dict.fromkeys(names, "organisation"))
    wire.note(wire.network.learn_one(Report(story_id, 0, article), wire.options))


@pytest.mark.parametrize("parts", [("headline", "body"), ("body", "headline")])
def test_a_spelling_from_a_flash_gives_way_to_that_of_a_body(parts):
    wire = Wire()
    for part in parts:
        told(wire, part, part, "Nvair" if part == "headline" else "NVAir", "Belmarck")
    assert entities(wire) == {"NVAir", "Belmarck"}
    assert len(wire.network.window.stories_naming("NVAir")) == 2


def test_a_table_with_the_finer_keys_of_format_1_opens():
    usage = {
        "ashbi, lund": {"display": "Ashby, Lund", "stories": 1},
        "ashbi lund": {"display": "Ashby Lund", "stories": 4},
        "reed": {"display": "Reed", "stories": 3, "meaning": "Ann Reed", "is_person": True},
    }
    codec = TypeAdapter(Aliases)
    aliases = codec.validate_json(json.dumps({"usage": usage}))
    assert aliases.entity("Reed", {}) == "Ann Reed"
    assert aliases.renames({"Ashby Lund": "Ashby Lund"}, {}) == {"Ashby, Lund": "Ashby Lund"}
    assert codec.validate_json(codec.dump_json(aliases)) == aliases


def flash_names(headline, read=(), parties=(), known=()):
    aliases = taught(dict.fromkeys(known, "organisation"))
    flash = Sentence(headline.upper(), "headline", [], list(read), True, True)
    article = Article([flash], dict.fromkeys(read, "organisation"))
    said = [Statement(name, "other", None, "acts", "done", 0, names=[name]) for name in parties]
    report = Report("1", 0, article, headline=headline, statements=said)
    return list(with_known_names(report, aliases, {}).names)


@pytest.mark.parametrize(
    ("headline", "sources", "expected"),
    [
        ("Norvik bids for Nvair", {"read": ["Nvair"], "parties": ["Norvik"]}, ["Norvik", "Nvair"]),
        ("Nvair sells planes", {"read": ["Nvair"], "known": ["NVAir"]}, ["NVAir"]),
        ("Talks at Arle air end", {"read": ["Arle"], "known": ["Arle Air"]}, ["Arle Air"]),
        ("Arle Gas quits", {"parties": ["Arle Gas"], "known": ["Arle"]}, ["Arle Gas"]),
        ("Arle Board quits", {"read": ["Arle Board"], "known": ["Arle"]}, ["Arle"]),
        ("Prices at the anchor fall in Dec", {"known": ["Anchor", "DEC"]}, []),
        ("N.V. air fares rise", {"known": ["NVAir"]}, []),
        ("B MART CUTS PRICES", {"read": ["MART CUTS"], "known": ["Bmart"]}, ["Bmart"]),
    ],
)
def test_the_names_of_a_flash(headline, sources, expected):
    assert flash_names(headline, **sources) == expected
