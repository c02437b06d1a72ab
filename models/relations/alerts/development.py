"""An alert, and the pairs and words that it speaks for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from wirelens.models.relations.alerts.line import Line, lines_of
from wirelens.models.relations.alerts.severity import Severity
from wirelens.models.relations.entities.mentions import Link, Mentions, Pair
from wirelens.models.relations.entities.said import Said
from wirelens.models.relations.evidence import Quote
from wirelens.models.text.name_search import same_party
from wirelens.models.text.numbers import numbers_in

MAX_PAIRS = MAX_WORDS = 100
_DENIAL = re.compile(r"\b(?:not|never|den(?:y|ies|ied))\b|n['’]t\b", re.IGNORECASE)

Status = Literal["firing", "resolved", "retracted"]
Kind = Literal["new_relation", "surge", "type_change", "new_event", "watch"]


@dataclass(frozen=True)
class Alert:
    """What is announced of a development, or of its end."""

    number: int
    status: Status
    kind: Kind
    entities: list[str]
    """The pair that the label and the first quotes are about comes first."""
    score: float
    label: str
    quotes: list[Quote]
    line: Line | None = None
    """None once its story has taken it back, and in a state from before there were lines."""
    severity: Severity = "medium"

    @property
    def statement(self) -> Said | None:
        return self.line.statement if self.line else None


@dataclass
class Development:
    """An alert, with the pairs that it speaks for."""

    alert: Alert
    pairs: list[Pair]
    """Every pair that surged with it, announced or not."""
    first_day: int
    last_surge_day: int
    words: list[str] = field(default_factory=list)
    """What its stories are about. Its pairs alert again only for something else."""
    standing: list[Pair] = field(default_factory=list)
    """Those of its pairs that are in the news anyway, so that not all their stories are its own."""
    watches: list[str] = field(default_factory=list)
    """The keys of the watches that it has answered."""

    def heard_by(self, watch: str) -> list[Pair]:
        if self.alert.kind == "watch" and not self.watches:  # format 1 did not say whose it was
            return [pair for pair in self.pairs if set(pair) <= set(self.alert.entities)]
        return self.pairs if watch in self.watches else []

    def take(self, pairs: list[Pair]) -> None:
        self.pairs = list(dict.fromkeys([*self.pairs, *pairs]))[:MAX_PAIRS]

    def revise(self, story_id: str, now: Mentions | None) -> bool:
        """Follow a correction of a story that it quotes. False if the alert no longer stands."""
        alert, pair = self.alert, self.pairs[0]
        link = now.first_links().get(pair) if now else None
        line = alert.line
        is_source = line is not None and line.quote.story_id == story_id
        if line and is_source:
            line = _corrected(line, now, pair, link) if now and link else None
        # A sentence that stands for one of the other names need not link the first two.
        quoted = {quote.sentence for quote in alert.quotes if quote.story_id == story_id}
        kept = [each for each in now.links if each.sentence in quoted] if now else []
        links = kept or ([link] if link else [])
        stands = bool(now and (line if is_source else links) and _has_figures(now, quoted))
        quotes = [quote for quote in alert.quotes if quote.story_id != story_id]
        if stands:
            quotes += [Quote(story_id, each.sentence) for each in links]
        quotes = list(dict.fromkeys([line.quote, *quotes] if line else quotes))
        self.alert = replace(alert, quotes=quotes, line=line)
        return stands


def _corrected(before: Line, now: Mentions, pair: Pair, link: Link) -> Line | None:
    """The line of the new version that says the same: reworded perhaps, but with the same act at
    the same stage, no figure lost and no denial gained."""
    if not _has_figures(now, [before.text]):
        return None
    lines = [line for _, line in lines_of(now, pair, link)]
    if (said := before.statement) and said.action != "other":
        lines = [line for line in lines if line.statement and _is_same_act(said, line.statement)]
        return max(lines, key=before.likeness, default=None)
    line = max(lines, key=before.likeness)
    return line if bool(_DENIAL.search(line.text)) == bool(_DENIAL.search(before.text)) else None


def _has_figures(now: Mentions, quoted: Iterable[str]) -> bool:
    kept = " ".join([now.headline, *now.sentences(), *(said.sentence for said in now.statements)])
    return numbers_in(" ".join(quoted)) <= numbers_in(kept)


def _is_same_act(one: Said, other: Said) -> bool:
    ends = ((one.actor, other.actor), (one.target or "", other.target or ""))
    is_same = (one.action, one.stage) == (other.action, other.stage)
    return is_same and all(old == new or not old or same_party(old, new) for old, new in ends)
