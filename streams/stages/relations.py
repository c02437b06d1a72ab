"""The relations learner: features in; changes to edges, and alerts, out."""

import hashlib
from dataclasses import dataclass, field
from typing import ClassVar

from wirelens.models.relations import alerts
from wirelens.models.relations.edges import Edge
from wirelens.models.relations.evidence import Account
from wirelens.models.relations.network import Network
from wirelens.streams.records.features import Features
from wirelens.streams.records.outputs import Alert, Output, Quote, Relation, Weighted
from wirelens.streams.stages.ledger import Ledger

_DAY_SECONDS = 86_400


@dataclass(eq=False)
class Relations:
    name: ClassVar[str] = "relations"

    ledger: Ledger = field(default_factory=Ledger)
    network: Network = field(default_factory=Network)
    stories: int = 0
    too_old: int = 0

    def process(self, story: Features) -> list[Output] | None:
        if self.ledger.admit(story) is None:
            return None
        if story.status == "usable":
            day = int((story.published or story.time).timestamp() // _DAY_SECONDS)
            changes = self.network.learn_one(story.story_id, day, story.article, story.source)
        else:
            changes = self.network.revert(story.story_id)
        self.stories += 1
        self.too_old += changes.too_old
        outputs: list[Output] = [_relation(edge, story) for edge in changes.edges]
        outputs += [_alert(alert, story) for alert in changes.alerts]
        return [output.stamped(self.stories) for output in outputs]

    def sizes(self) -> dict[str, int]:
        return {
            "window_stories": len(self.network.window.stories),
            "window_entities": len(self.network.window.naming),
            "edges": len(self.network.edges),
            "stories_too_old": self.too_old,
        }


def _relation(edge: Edge, story: Features) -> Relation:
    return Relation(
        time=story.time,
        desk=story.desk,
        source=edge.pair[0],
        target=edge.pair[1],
        strength=round(edge.strength, 2),
        types=[_type(edge.account)] if edge.account else [],
        stories=edge.stories,
        evidence=_quotes(edge.account) if edge.account else [],
    )


def _type(account: Account) -> Weighted:
    name = account.words[0] if account.words else "together"
    return Weighted(id=name, label=account.label, weight=round(account.share, 2))


def _alert(alert: alerts.Alert, story: Features) -> Alert:
    identity = repr((story.desk, alert.number, alert.entities))
    return Alert(
        time=story.time,
        desk=story.desk,
        alert_id=hashlib.sha256(identity.encode()).hexdigest()[:16],
        status=alert.status,
        kind="surge",
        entities=alert.entities,
        label=alert.account.label,
        score=round(alert.score, 2),
        evidence=_quotes(alert.account),
    )


def _quotes(account: Account) -> list[Quote]:
    return [Quote(story_id=quote.story_id, sentence=quote.sentence) for quote in account.quotes]
