import random
from collections import Counter

from wirelens.models.topics import vocabulary
from wirelens.models.topics.lda import TopicModel


def story(rng, subject):
    return Counter(f"{subject}{rng.randrange(25)}" for _ in range(20))


def test_subjects_get_their_own_topics_even_one_that_starts_late():
    rng, model = random.Random(0), TopicModel()
    for subjects in (["sport", "bank", "farm", "court"], ["sport", "bank", "farm", "virus"]):
        for _ in range(400):
            model.learn_one(story(rng, rng.choice(subjects)))
    for subject in subjects:
        topic = next(iter(model.predict_one(story(rng, subject))))
        assert all(word.startswith(subject) for word in model.label(topic).split(", "))


def test_a_full_vocabulary_gives_stale_columns_to_new_words(monkeypatch):
    monkeypatch.setattr(vocabulary, "SIZE", 10)
    monkeypatch.setattr(vocabulary, "MAX_COUNTED", 20)
    words = vocabulary.Vocabulary()
    for number in range(300):
        words.learn_one(["always", f"word{number // 3}"])
    assert sorted(words.columns.values()) == list(range(10))
    assert {"always", "word99"} <= words.columns.keys()
    assert len(words.story_counts) == 20
