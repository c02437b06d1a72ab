import copy
import random
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from pydantic import TypeAdapter

from tests.reference import entity_problem, group_lasso, objective
from wirelens.models.methods import GroupingName
from wirelens.models.relations.context.groups import MAX_GROUP, WordGroups, shuffled
from wirelens.models.relations.context.nelasso import NELasso, problems_of, samples_of
from wirelens.models.relations.context.solver import PENALTY_SHARE, penalties, solve
from wirelens.models.relations.context.types import context_pairs
from wirelens.models.relations.entities.mentions import Mentions
from wirelens.models.relations.window import Window

SUBJECTS = ["ship", "farm", "court", "match", "bank", "storm"]


def story(number):
    """On one of six subjects, naming one of that subject's two people."""
    rng, subject = random.Random(number), SUBJECTS[number % 6]
    words = [f"{subject}{n}" for n in rng.sample(range(8), 5)] + [f"any{rng.randrange(40)}"]
    names = [f"{subject.title()} {'AB'[number // 6 % 2]}"]
    return Mentions(str(number), 0, str(number), names, [], words=words, keywords=[subject])


def grouped(method, numbers=range(400)):
    window, groups = Window(), WordGroups()
    for number in numbers:
        window.update(story(number))
        groups.learn_one(story(number), method)
    for _ in range(3):
        groups.refresh(window, method)
    return window, groups


@pytest.mark.parametrize("method", get_args(GroupingName))
class TestEveryGrouping:
    def test_it_keeps_subjects_apart_and_their_words_together(self, method):
        groups = grouped(method)[1].groups
        found = [{groups[f"{subject}{n}"] for n in range(8)} for subject in SUBJECTS]
        assert all(len(ids) <= 2 for ids in found)
        assert len(set(map(frozenset, found))) == len(SUBJECTS)

    def test_ids_hold_as_the_window_moves_and_across_a_checkpoint(self, method):
        window, groups = grouped(method)
        before, codec = dict(groups.groups), TypeAdapter(WordGroups)
        restored = codec.validate_json(codec.dump_json(groups))
        for number in range(100):
            window.revert(str(number))
            window.update(story(400 + number))
        groups.refresh(window, method)
        restored.refresh(window, method)
        assert restored.groups == groups.groups
        assert all(groups.groups[word] == before[word] for word in before if "any" not in word)

    def test_an_empty_window_has_no_groups(self, method):
        assert grouped(method, [])[1].groups == {}


def test_a_co_occurrence_group_is_bounded():
    window, groups = Window(), WordGroups()
    for number in range(5):
        window.update(replace(story(number), words=[f"word{n}" for n in range(50)]))
    groups.refresh(window, "co-occurrence")
    assert len(groups.clusters) == MAX_GROUP


def test_the_solver_and_the_penalty_agree_with_skglm():
    window, groups = grouped("co-occurrence", range(150))
    problems, _ = problems_of(list(samples_of(window).values()), groups.groups)
    penalty, zeros = penalties(problems), np.zeros(len(problems.column_word))
    ours, biases = solve(problems, penalty, zeros, np.zeros(problems.entities))
    for entity in range(0, problems.entities, 3):
        *problem, columns = entity_problem(problems, entity)
        rate = penalty[entity] / len(problem[1])
        theirs = group_lasso(*problem, rate, rate)
        best = objective(*problem, penalty[entity], theirs[:-1], theirs[-1])
        found = objective(*problem, penalty[entity], ours[columns], biases[entity])
        assert found == pytest.approx(best, rel=0.002)
        for share, any_word in ((1.02, False), (0.95, True)):
            largest = share * rate / PENALTY_SHARE
            assert group_lasso(*problem, largest, largest)[:-1].any() == any_word


def test_only_entities_whose_evidence_has_changed_are_refitted():
    window, groups = grouped("co-occurrence", range(150))
    model = NELasso()
    for _ in range(3):
        model.refresh(window, groups.groups)
    before = copy.deepcopy(model.fits)
    for number in range(156, 300, 12):
        window.update(story(number))
        if story(number) in shuffled(window.stories.values(), 60):  # the others would learn from it
            window.revert(str(number))
    model.refresh(window, groups.groups)
    assert [entity for entity in before if model.fits[entity] != before[entity]] == ["Ship A"]


def test_people_of_one_subject_who_never_meet_share_a_context():
    window, groups = grouped("co-occurrence")
    model = NELasso()
    model.refresh(window, groups.groups)
    pairs = {one.pair for one in context_pairs(model, groups.groups, window)}
    assert pairs == {(f"{subject.title()} A", f"{subject.title()} B") for subject in SUBJECTS}
