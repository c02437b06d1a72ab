from dataclasses import replace
from itertools import count

from tests.stories import linking
from wirelens.models.relations.network import Network, Options
from wirelens.models.relations.report import Report
from wirelens.models.statement import Statement

PAIR = ("Ann Reed", "Eva Lund")


class Wire:
    """A network, and all that it has said."""

    def __init__(self, **options):
        self.network, self.options, self.numbers = Network(), Options(**options), count()
        self.edges, self.alerts = {}, []

    def note(self, changes):
        self.edges |= {edge.pair: edge for edge in changes.edges}
        self.alerts += changes.alerts

    def day(self, number):
        return 20_000 + number

    def story(self, day, *names, text=None, story_id=None, source=None, words=("deal",), hour=12):
        story_id = story_id or f"story {next(self.numbers)}"
        article = linking(text or f"Sentence of {story_id}.", *names, words=words)
        report = Report(story_id, 24 * self.day(day) + hour, article, source)
        self.note(self.network.learn_one(report, self.options))
        return story_id

    def says(self, day, actor, phrase, target, action="acquire", story_id=None, hour=12, **details):
        """A story of one sentence, with its statement."""
        story_id = story_id or f"story {next(self.numbers)}"
        line = f"{actor} {phrase} {target}"
        said = Statement(actor, action, target, phrase, "done", 0, line, [actor, target])
        article = linking(f"{line}, says {story_id}.", actor, target)
        told = {"statements": [replace(said, **details)], "url": f"https://wire.example/{story_id}"}
        report = Report(story_id, 24 * self.day(day) + hour, article, **told)
        self.note(self.network.learn_one(report, self.options))
        return story_id

    def kill(self, story_id):
        self.note(self.network.revert(story_id, self.options))

    def quiet(self, days):
        """Ten unrelated stories a day."""
        for day in days:
            for _ in range(10):
                self.story(day, f"Nobody{next(self.numbers)}", words=["weather"])

    def statuses(self):
        return [alert.status for alert in self.alerts]
