"""One alert for each development, from the pairs that surge with it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from wirelens.models.relations.evidence import Account, Quote, account_of
from wirelens.models.relations.mentions import Mentions, Pair
from wirelens.models.relations.surge import Surge, recent_days, surge_of
from wirelens.models.relations.window import Window

MIN_STORIES = 3
FIRING_SCORE = 3.0
CALM_SCORE = 2.0
COOL_DOWN_DAYS = 10
SAME_DEVELOPMENT = 0.5
"""A pair belongs to a development when more than this share of its recent stories do."""
MAX_ENTITIES = 6
MAX_DEVELOPMENTS = 1000
MAX_PAIRS = 100

Status = Literal["firing", "resolved", "retracted"]


@dataclass(frozen=True)
class Alert:
    number: int
    status: Status
    entities: list[str]
    """The pair that the label and the first quotes are about comes first."""
    score: float
    account: Account


@dataclass
class Development:
    alert: Alert
    pairs: list[Pair]
    """Every pair that surged with it, announced or not. None of them alerts again."""
    last_surge_day: int


@dataclass
class Alerts:
    developments: list[Development] = field(default_factory=list)
    fired: int = 0

    def update(self, story: Mentions, window: Window, today: int) -> list[Alert]:
        """The alerts that a story, now in the window, sets off."""
        if story.day not in recent_days(today):
            return []
        known = {pair for development in self.developments for pair in development.pairs}
        candidates = (
            surge_of(pair, window, today)
            for pair in story.first_links()
            if pair not in known and len(window.linking[pair]) >= MIN_STORIES
        )
        surges = [s for s in candidates if len(s.reports) >= MIN_STORIES]
        surges = [s for s in surges if s.score >= FIRING_SCORE]
        surges.sort(key=lambda surge: -surge.score)
        surges = self._absorb(surges, window, today)
        alerts = []
        while surges:
            together = [s for s in surges if _overlaps(s, set(surges[0].reports))]
            surges = [s for s in surges if s not in together]
            alerts.append(self._fire(together, window, today))
        return alerts

    def review(self, window: Window, today: int) -> list[Alert]:
        """At a new day: resolve what has calmed down, and forget what has cooled down."""
        resolved = []
        for development in self.developments:
            if development.alert.status != "firing":
                continue
            if any(surge_of(p, window, today).score >= CALM_SCORE for p in development.pairs):
                development.last_surge_day = today
            else:
                development.alert = replace(development.alert, status="resolved")
                resolved.append(development.alert)
        self.developments = [
            development
            for development in self.developments
            if development.alert.status == "firing"
            or abs(today - development.last_surge_day) <= COOL_DOWN_DAYS
        ]
        return resolved

    def revise(self, story_id: str, now: Mentions | None) -> list[Alert]:
        """After a correction or a kill: retract each alert that quoted a link which is gone."""
        retracted = []
        for development in list(self.developments):
            alert = development.alert
            link = now.first_links().get(development.pairs[0]) if now else None
            quotes = [
                Quote(story_id, link.sentence) if link and quote.story_id == story_id else quote
                for quote in alert.account.quotes
                if link or quote.story_id != story_id
            ]
            development.alert = replace(alert, account=replace(alert.account, quotes=quotes))
            if len(quotes) < len(alert.account.quotes):
                self.developments.remove(development)
                retracted.append(replace(development.alert, status="retracted"))
        return retracted

    def _absorb(self, surges: list[Surge], window: Window, today: int) -> list[Surge]:
        """Add surges to the developments whose stories they come from, and return the rest."""
        for development in self.developments:
            if surges and development.alert.status == "firing":
                stories = {s for pair in development.pairs for s in window.linking.get(pair, ())}
                joining = [surge.pair for surge in surges if _overlaps(surge, stories)]
                development.pairs = [*development.pairs, *joining][:MAX_PAIRS]
                surges = [surge for surge in surges if surge.pair not in joining]
        return surges

    def _fire(self, surges: list[Surge], window: Window, today: int) -> Alert:
        lead = surges[0]
        entities = list(dict.fromkeys(entity for surge in surges for entity in surge.pair))
        account = account_of(lead.reports, window)
        self.fired += 1
        alert = Alert(self.fired, "firing", entities[:MAX_ENTITIES], lead.score, account)
        development = Development(alert, [surge.pair for surge in surges][:MAX_PAIRS], today)
        self.developments = [*self.developments, development][-MAX_DEVELOPMENTS:]
        return alert


def _overlaps(surge: Surge, stories: set[str]) -> bool:
    return len(stories & surge.reports.keys()) > SAME_DEVELOPMENT * len(surge.reports)
