"""A story's headline as a report shows it."""

from itertools import islice

from wirelens.models.news.spellings import spelled_as_in
from wirelens.streams.journal.entries import Entry
from wirelens.streams.journal.question import Question
from wirelens.streams.journal.reader import Journal

_STORIES_READ = 20


def headline_of(story: Entry, journal: Journal) -> str:
    """A flash has no text to take its case from, so its thread's leads spell its names."""
    if story.lead or not story.thread_id:
        return story.line
    others = islice(journal.stories(Question(thread_id=story.thread_id)), _STORIES_READ)
    return spelled_as_in(story.line, (one.lead for one in others))
