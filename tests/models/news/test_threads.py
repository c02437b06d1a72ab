import random
from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter

from tests.models.news.events import Reader, of_both, report, words
from tests.models.news.wire import sentence, story
from wirelens.models.news.threads import model, parting, table, vocabulary
from wirelens.models.news.threads.model import Placing, Threads
from wirelens.models.news.threads.watched import WatchedThreads
from wirelens.models.watch import Watch

STATE = TypeAdapter(Threads)


def told(headline, *names, id, hour=0, body="", **more):
    lines = [sentence(headline, *names, part="headline")]
    lines += [sentence(body, *names)] if body else []
    return story(*lines, headline=headline, id=id, hour=hour, **more)


def quakes():
    return [report(event, n, kind="quake", hour=n) for event in "ab" for n in range(4)]


def bridged():
    """Two sides of one event, and then the stories that tell of both."""
    one, other = report("a", 0), report("b", 0)
    return [one, other, of_both(one, other, id="c")]


def test_a_story_joins_its_event_or_opens_a_thread():
    reader = Reader(report("a", 0), report("b", 0), report("a", 1), report("b", 1))
    assert (reader.groups(), reader.firsts()) == (["a0 a1", "b0 b1"], ["a0", "b0"])


def test_an_id_comes_from_the_desk_and_the_opening_story():
    ids = [Threads().learn_one(report("a", 0), desk)[0].thread_id for desk in ("desk", "other")]
    assert Reader(report("b", 0), report("a", 0)).last["a0"].thread_id == ids[0] != ids[1]


def test_two_earthquakes_are_two_threads_once_the_second_has_a_few_stories():
    reader = Reader(*quakes()[:5])
    whole = reader.last["a0"].thread_id
    assert reader.groups() == ["a0 a1 a2 a3 b0"]
    reader.read(*quakes()[5:])
    assert (reader.groups(), reader.firsts()) == (["a0 a1 a2 a3", "b0 b1 b2 b3"], ["a0", "b0"])
    assert reader.last["a3"].thread_id == whole


def test_copies_of_two_stories_of_one_event_do_not_split_it():
    copies = [report("a", n % 2, id=f"copy{n}") for n in range(10)]
    assert len(Reader(*copies).groups()) == 1


def test_threads_merge_under_the_id_of_the_larger():
    reader = Reader(*bridged()[:2])
    before = {one.thread_id for one in reader.last.values()}
    reader.read(bridged()[2])
    assert (reader.groups(), len(reader.firsts())) == (["a0 b0 c"], 1)
    assert {reader.threads.current_id(one) for one in before} == {reader.last["c"].thread_id}
    assert reader.last["c"].thread_id in before


@pytest.mark.parametrize("wire", [quakes(), [*bridged(), report("a", 1)]], ids=["split", "merge"])
def test_a_watch_follows_its_thread(wire):
    reader, watched = Reader(*wire[:2]), WatchedThreads()
    watches = [Watch(thread=one.thread_id) for one in reader.last.values()]
    for one in [*wire[2:], report("z", 0)]:
        watched.update(watches, reader.read(one), reader.threads)
    for story_id, one in reader.last.items():
        wanted = set() if story_id == "z0" else {watch.thread for watch in watches}
        assert set(watched.ids_for(one.thread_id, reader.threads)) == wanted


def test_a_thread_takes_no_story_after_two_quiet_weeks():
    reader = Reader(report("a", 0), report("a", 1, hour=72), report("a", 2, hour=72 + 15 * 24))
    assert reader.groups() == ["a0 a1", "a2"]


def test_an_archive_that_is_read_out_of_order_is_threaded():
    late = [report(f"x{n}", 0, hour=9_000) for n in range(6)]
    reader = Reader(report("a", 0), *late, report("a", 1))
    assert "a0 a1" in reader.groups()


def test_reports_of_figures_are_one_event_only_with_the_same_names_and_figures():
    def result(firm, id, hour, *figures):
        text = "{} quarterly earnings {} cents versus {} cents, revenue {} million".format
        body = text(firm, *figures)
        return told(f"{firm} quarterly earnings", firm, body=body, id=id, hour=hour)

    reader = Reader(
        result("Corvale", "first", 0, 41, 37, 215),
        result("Corvale", "repeat", 1, 41, 37, 215),
        result("Norvik", "other-firm", 1, 12, 19, 880),
        result("Corvale", "next-issue", 24, 55, 43, 230),
    )
    assert reader.groups() == ["first repeat", "next-issue", "other-firm"]


@pytest.mark.parametrize(
    ("headline", "threads"),
    [
        ("Halston grain futures 10:50 GMT", 2),
        ("Halston wheat futures open slightly firmer", 2),
        ("Halston stocks close mixed", 2),
        ("Halston mayor to speak at 10:50 GMT", 1),
        ("Halston futures exchange to close", 1),
    ],
)
def test_reports_of_a_session_make_no_thread_of_several(headline, threads):
    reader = Reader(told(headline, id="a"), told(headline, id="b"))
    assert (len(reader.groups()), len(reader.firsts())) == (threads, threads)
    assert not reader.kill("a")[0].title


@pytest.mark.parametrize(
    ("headline", "title"),
    [
        ("CORRECTED - Ferry sinks off Halston", "Ferry sinks off Halston"),
        ("RPT-UPDATE 2-Ferry sinks off Halston", "Ferry sinks off Halston"),
        ("(corrected)-Ferry sinks off Halston", "Ferry sinks off Halston"),
        ("Urgent talks open in Halston", "Urgent talks open in Halston"),
        ("CORRECTED:", "CORRECTED:"),
        ("x" * 900, "x" * 199 + "…"),
    ],
)
def test_a_title_is_the_headline_without_its_word_to_editors(headline, title):
    assert Reader(told(headline, id="a")).last["a"].title == title


def test_with_no_headline_the_title_is_the_lead_clipped_at_a_word():
    lead = "A ferry sank off Halston " * 10
    title = Reader(story(sentence(lead), id="a")).last["a"].title
    assert (title[-1], 100 < len(title) <= 120) == ("…", True)
    assert lead.startswith(title[:-1] + " ")


def test_the_title_is_a_line_of_news_rather_than_a_slug():
    news = report("a", 1)
    slugs = [report("a", n, headline=f"Talking point/{news.headline}") for n in (0, 2)]
    assert Reader(slugs[0], news, slugs[1]).last["a2"].title == news.headline


def test_a_kill_takes_the_story_its_title_and_its_words_out_and_leaves_the_id():
    reader = Reader(report("a", 0), report("a", 1, headline="Opinion: on it all"))
    before = reader.last["a1"]
    assert before.title == report("a", 0).headline
    assert reader.kill("a0") == [
        Placing("a0", before.thread_id),
        replace(before, title="Opinion: on it all"),
    ]
    kept = reader.threads.table.index.profiles[before.thread_id].terms
    assert words("a 0", 1)[0] not in kept
    assert (reader.kill("a0"), reader.kill("unknown")) == ([], [])


def test_a_correction_gives_records_only_where_something_changes():
    reader = Reader(report("a", 0), report("a", 1, headline="Opinion: on it all"))
    assert reader.read(report("a", 0)) == []
    mended = report("a", 0).headline + " again"
    before = dict(reader.last)
    placings = reader.read(report("a", 0, headline=mended))
    assert placings == [replace(before[one], title=mended) for one in ("a1", "a0")]


def test_an_opening_story_that_is_rewritten_leaves_the_id_to_the_others():
    reader = Reader(report("a", 0), report("a", 1))
    before = reader.last["a1"].thread_id
    reader.read(report("b", 0, id="a0"))
    assert reader.last["a1"] == Placing("a1", before, False, report("a", 1).headline)
    assert reader.groups() == ["a0", "a1"]


def test_growth_counts_the_last_day_of_news():
    wire = [report("a", n, hour=n) for n in range(4)]
    wire += [report(event, n, hour=100) for event, n in ("b0", "b1", "b2", "c0")]
    reader = Reader(*wire)
    named = {one: (reader.last[one].thread_id, reader.last[one].title) for one in ("b2", "c0")}
    assert reader.threads.growth(10) == {named["b2"]: 3, named["c0"]: 1}
    assert (reader.threads.growth(1), reader.threads.count_open()) == ({named["b2"]: 3}, 3)


@pytest.mark.parametrize("seed", range(5))
def test_the_cut_is_that_of_the_second_eigenvector(seed):
    rng = np.random.default_rng(seed)
    sides = rng.permutation(20) < 8
    upper = np.triu(rng.integers(0, 6_000, (20, 20)) + 5_000 * np.equal.outer(sides, sides), 1)
    likeness = upper + upper.T
    degrees = likeness.sum(axis=1)
    expected = np.linalg.eigh(likeness / np.sqrt(np.outer(degrees, degrees)))[1][:, -2] > 0
    assert len(set(parting._halved(likeness) == expected)) == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_killed_story_leaves_the_threads_as_if_it_had_never_come(seed):
    rng = random.Random(seed)
    wire = [report(rng.choice("abcd"), n, hour=n) for n in range(24)]
    killed, reader = rng.sample(wire, 6), Reader()
    for one in wire:
        reader.read(one)
        if one in killed:
            reader.kill(one.story_id)
    never = Reader(*(one for one in wire if one not in killed))
    assert reader.groups() == never.groups()
    assert reader.firsts() == never.firsts()


def random_steps(seed, count):
    """New stories, corrections, rewrites and kills; some events are alike, and some overlap."""
    rng = random.Random(seed)
    for step in range(count):
        story_id = f"s{rng.randrange(step + 1) if rng.random() < 0.35 else step}"
        event = rng.randrange(step // 12, step // 12 + 5)
        one = report(f"e{event}", step, kind=f"k{event // 2}", hour=step, id=story_id)
        if rng.random() < 0.1:
            one = of_both(one, report(f"e{event + 2}", step), hour=step, id=story_id)
        yield story_id, None if rng.random() < 0.15 else one


@pytest.mark.parametrize("seed", range(4))
def test_the_last_records_are_always_true_and_a_restore_changes_nothing(seed, monkeypatch):
    monkeypatch.setattr(table, "MAX_SKETCHES", 30)
    reader, twin, lines, moves = Reader(), Reader(), {}, 0
    for step, (story_id, one) in enumerate(random_steps(seed, 130)):
        if step % 7 == 0:
            twin.threads = STATE.validate_json(STATE.dump_json(twin.threads))
        placings, same = (r.read(one) if one else r.kill(story_id) for r in (reader, twin))
        assert placings == same
        moves += any(placing.parted_from for placing in placings)
        lines[story_id] = one and one.article.sentences[0].text
        standing = reader.standing()
        assert set(standing) == {key for key, line in lines.items() if line}
        own = {(placing.thread_id, lines[key]) for key, placing in standing.items()}
        assert {(placing.thread_id, placing.title) for placing in standing.values()} <= own
        assert all(reader.threads.thread_of(k) == p.thread_id for k, p in standing.items())
        opened = [placing.thread_id for placing in standing.values() if placing.first]
        assert len(opened) == len(set(opened))
    assert moves and reader.threads.merged and reader.threads.table.closed
    assert STATE.dump_json(twin.threads) == STATE.dump_json(reader.threads)


def test_the_state_is_bounded(monkeypatch):
    limits = {"MAX_SKETCHES": 12, "MAX_OPEN": 15, "MAX_CLOSED": 10, "MAX_MEMBERS": 8, "SKETCHED": 6}
    for name, limit in limits.items():
        monkeypatch.setattr(table, name, limit)
    monkeypatch.setattr(model, "MAX_PLACED", 40)
    monkeypatch.setattr(model, "MAX_MERGED", 2)
    monkeypatch.setattr(vocabulary, "MAX_TERMS", 400)
    reader, sizes = Reader(), []
    for story_id, one in random_steps(0, 400):
        reader.read(one) if one else reader.kill(story_id)
        sizes.append(len(STATE.dump_json(reader.threads)))
    kept = reader.threads.table
    assert max(sizes[200:]) < 1.1 * max(sizes[:200])
    assert kept.open_stories == sum(len(one.members) for one in kept.open.values()) <= 15
    assert kept.closed_stories == sum(len(one.members) for one in kept.closed.values()) <= 10
    assert set(kept.index.profiles) == set(kept.open)
