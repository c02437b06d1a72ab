"""One desk's relation network: stories in; changes to edges, and alerts, out."""

from dataclasses import dataclass, field

from wirelens.models.relations.alerts import Alert, Alerts
from wirelens.models.relations.aliases import Aliases
from wirelens.models.relations.clock import EventClock
from wirelens.models.relations.edges import Edge, Edges
from wirelens.models.relations.mentions import mentions_of
from wirelens.models.relations.window import DAYS, Window
from wirelens.models.text.article import Article
from wirelens.models.text.short_forms import name_key


@dataclass(frozen=True)
class Changes:
    edges: list[Edge]
    alerts: list[Alert]
    too_old: bool = False
    """The story is dated before the window begins, and was not counted."""


@dataclass
class Network:
    aliases: Aliases = field(default_factory=Aliases)
    clock: EventClock = field(default_factory=EventClock)
    window: Window = field(default_factory=Window)
    edges: Edges = field(default_factory=Edges)
    alerts: Alerts = field(default_factory=Alerts)

    def learn_one(self, story_id: str, day: int, article: Article, source: str | None) -> Changes:
        """Count a story, in place of any earlier version of it."""
        yesterday = self.clock.today
        self.clock.update(day, DAYS)
        today = self.clock.today
        if day <= today - DAYS:
            reverted = self.revert(story_id)
            return Changes(reverted.edges, reverted.alerts, too_old=True)

        # A publisher names itself beside everyone whom it quotes.
        publisher = name_key(source or "").removeprefix("the ")
        names = {name: kind for name, kind in article.names.items() if name_key(name) != publisher}
        self.aliases.learn_one(names)
        story = mentions_of(story_id, day, article, self.aliases.predict_one(names))
        alerts = self.alerts.revise(story_id, story) if story_id in self.window.stories else []
        changed = self.window.update(story)
        if today == yesterday:
            edges = self.edges.refresh(self.window, changed)
        else:
            self.window.expire(today)
            edges = self.edges.refresh_all(self.window)
            alerts += self.alerts.review(self.window, today)
        return Changes(edges, alerts + self.alerts.update(story, self.window, today))

    def revert(self, story_id: str) -> Changes:
        """Take a killed story out."""
        edges = self.edges.refresh(self.window, self.window.revert(story_id))
        return Changes(edges, self.alerts.revise(story_id, None))
