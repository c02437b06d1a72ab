from hypothesis import given
from hypothesis import strategies as st

from wirelens.models.relations import window as windows
from wirelens.models.relations.entities.mentions import Link, Mentions
from wirelens.models.relations.window import Window

names = st.lists(st.sampled_from("ABCD"), min_size=2, unique=True).map(sorted)
steps = st.lists(
    st.tuples(
        st.sampled_from(["add", "revert", "expire"]), st.integers(0, 6), st.integers(0, 60), names
    )
)


def mentions(number, day, entities):
    links = [Link(f"s{day % 3}", entities, [f"w{day % 4}"])]
    family, sketch = str(number % 4), [day % 5, 5 + number]
    return Mentions(str(number), 24 * day, family, entities, links, words=["w0"], sketch=sketch)


@given(steps)
def test_after_any_steps_the_window_equals_one_built_afresh(steps):
    window, expected = Window(), {}
    for action, number, day, entities in steps:
        if action == "expire":
            for story in window.expired(day):
                window.revert(story.story_id)
            expected = {key: s for key, s in expected.items() if day - s.day < windows.DAYS}
            continue
        expected.pop(str(number), None)
        if action == "add":
            expected[str(number)] = mentions(number, day, entities)
            window.update(expected[str(number)])
        else:
            window.revert(str(number))
    afresh = Window(expected)
    assert vars(window) == vars(afresh)
    assert all(list(window.reports(p)) == list(afresh.reports(p)) for p in window.linking)
