from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wirelens.models.news.newsworthiness import Piece, main_pieces, newsworthiness

FIRMS = "Arle Brenn Corvale Dunmore Eskil Farrow Gault Hesper Ivel Jarrow Kell Lorne".split()
WAYS = "talks stall|unions object|shares halted|board meets|minister asked|rival waits".split("|")
EVENT = [Piece(f"Arle {way}", f"Arle said {way} today.", "A", ["Arle"]) for way in WAYS]
SUIT = Piece("Arle sues Brenn", "Arle said it sued Brenn.", "A", ["Arle", "Brenn"], ["sue"])
ROUTINE = {
    "tables": [Piece(f"Port {way} 12", "Coal 41 vs 38, ore 9", "A", ["Port"]) for way in WAYS],
    "results": [Piece(f"{firm} year net", f"Note: {firm} sold a unit.") for firm in FIRMS],
    "a series": [Piece(f"{f} opens shop", f"{f} opened a shop.", "A", [f]) for f in FIRMS],
    "copies": [replace(EVENT[0], source=firm) for firm in FIRMS],
    "new headlines on one lead": [replace(EVENT[0], headline=f"Arle {way}") for way in WAYS],
}
pieces = st.builds(
    Piece,
    headline=st.sampled_from([*WAYS, "12", "!"]),
    lead=st.sampled_from([*WAYS, ""]),
    subjects=st.lists(st.sampled_from(FIRMS[:3]), max_size=2),
    actions=st.lists(st.sampled_from(["sue", "other", "a later release's"]), max_size=2),
    severities=st.lists(st.sampled_from(["low", "medium", "high"]), max_size=2),
)


@pytest.mark.parametrize("kind", ROUTINE)
def test_three_stories_of_one_event_outrank_any_number_of_routine_ones(kind):
    assert newsworthiness(EVENT[:3]) > newsworthiness(ROUTINE[kind] * 10)


def test_growth_sources_acts_and_alerts_each_count():
    spread = [replace(one, source=firm) for one, firm in zip(EVENT, FIRMS, strict=False)]
    assert newsworthiness(spread) > newsworthiness(EVENT) > newsworthiness(EVENT[:3])
    alerted = [replace(SUIT, severities=[severity]) for severity in ("high", "medium", "low")]
    scores = [newsworthiness([one]) for one in (*alerted, SUIT, replace(SUIT, actions=["other"]))]
    assert scores == sorted(set(scores), reverse=True)


def test_a_thread_that_grows_so_every_day_yields_to_a_smaller_new_one():
    assert newsworthiness(EVENT, usual=6) < newsworthiness(EVENT[:2]) < newsworthiness(EVENT, 1)


def test_an_event_with_no_name_grows_too():
    storm = [Piece(f"Storm floods: {way}", f"After storm floods, {way}.") for way in WAYS]
    assert newsworthiness(storm) == pytest.approx(newsworthiness(EVENT))


def test_the_story_of_the_alert_stands_for_the_thread_and_others_affairs_are_left_out():
    other = Piece("Kell opens shop", "Kell opened a shop.", "A", ["Kell"])
    assert main_pieces([EVENT[0], other, replace(SUIT, severities=["high"])]) == [2, 0]


@given(st.lists(pieces, min_size=1, max_size=8))
def test_any_stories_have_a_score_and_a_best_one(stories):
    assert newsworthiness(stories) > 0
    places = main_pieces(stories)
    assert len(places) == len(set(places) & set(range(len(stories)))) > 0


def test_reports_that_are_headed_by_different_names_but_mention_the_same_are_one_event():
    papers = [replace(one, subjects=[firm]) for one, firm in zip(EVENT, FIRMS, strict=False)]
    assert len(main_pieces(papers)) == 1
    assert len(main_pieces([replace(one, names=FIRMS[:3]) for one in papers])) == len(papers)
