"""A development is the pairs that surge together. It is announced once, and then resolved."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from wirelens.models.relations.alerts.budget import Budget
from wirelens.models.relations.alerts.cast import cast_of, companions
from wirelens.models.relations.alerts.development import MAX_WORDS, Alert, Development, Kind
from wirelens.models.relations.alerts.line import Line, best_line, stated
from wirelens.models.relations.alerts.severity import cues_of, severity_of, signs_of
from wirelens.models.relations.alerts.surge import MIN_STORIES, Gauge, Surge, main_words
from wirelens.models.relations.alerts.watching import Hit
from wirelens.models.relations.entities.mentions import Mentions, Pair, pair_of
from wirelens.models.relations.evidence import EMPTY_WORDS, NO_LABEL, account_of
from wirelens.models.relations.window import Window
from wirelens.models.verdicts import Verdicts

COHERENCE = 0.3
CALM_SCORE = 2.0
PROMINENT_SENTENCES = 5
PROMINENT_STORIES = 2
COOL_DOWN_DAYS = 10
GATHERING_DAYS = 3
"""For this long a development takes in the new pairs of its stories; later they are news again."""
ABOUT_SENTENCES = 10
"""A story is about a development when it links one of its pairs this early."""
SAME_SUBJECT = 4
"""So is one that names one of its two leads, and has so many of its words."""
SAME_DEVELOPMENT = 0.5
"""A pair belongs to a development when more than this share of its recent stories do."""
MAX_DEVELOPMENTS = 2000
STANDING = 10
"""A pair with this many earlier stories is in the news anyway."""
SHARED_WORDS = 2
"""A standing pair's story is about a development only if it has so many of its words."""


@dataclass
class Developments:
    """Those that are firing or cooling down. It decides when to alert."""

    open: list[Development] = field(default_factory=list)
    fired: int = 0
    budget: Budget = field(default_factory=Budget)
    verdicts: Verdicts = field(default_factory=Verdicts)
    closed: list[Development] = field(default_factory=list)
    """Those that have cooled down. They silence nothing, but their alerts can be retracted."""

    def __post_init__(self) -> None:
        self._close([])

    def update(self, story: Mentions, gauge: Gauge, hits: Iterable[Hit]) -> list[Alert]:
        """The alerts that a story sets off. It is already in the window."""
        alerts = self._watched(hits, story, gauge)
        threshold = self.budget.threshold(len(gauge.window.linking))
        for lead in sorted(_surges(story, gauge, threshold), key=lambda surge: -surge.score):
            if self._is_known(lead) or self._absorb(lead, story.day, gauge.window):
                continue
            others = companions(lead, gauge)
            line = self._line(lead, gauge.window)
            alert = self._alert(_kind(lead, others, gauge), lead, others, line, gauge.window)
            surges = [lead, *(surge for surge in others if surge.score >= threshold)]
            repeated = next((d for d in self._young(story.day) if _repeats(alert, d.alert)), None)
            _take(repeated or self._open(alert, story.day), surges, gauge.window)
            if not repeated:
                self.budget.spend()
                alerts.append(alert)
            break
        return alerts

    def review(self, gauge: Gauge, today: int) -> list[Alert]:
        """At a new day: resolve what has calmed down, and close what has cooled down."""
        resolved = []
        for development in (d for d in self.open if d.alert.status == "firing"):
            lead = gauge.surge(development.pairs[0])
            is_young = today - development.first_day in range(2)
            is_watched = development.alert.kind == "watch" and lead.reports
            if lead.score >= CALM_SCORE or is_young or is_watched:
                development.last_surge_day = today
            else:
                development.alert = replace(development.alert, status="resolved")
                resolved.append(development.alert)
        earlier, self.open = self.open, []
        cold: list[Development] = []
        for development in earlier:
            is_warm = abs(today - development.last_surge_day) <= COOL_DOWN_DAYS
            is_open = is_warm or development.alert.status == "firing"
            (self.open if is_open else cold).append(development)
        self._close(cold)
        return resolved

    def revise(self, story_id: str, now: Mentions | None) -> list[Alert]:
        """After a correction or a kill: retract each alert that has lost what it quoted."""
        sent = [*self.closed, *self.open] if story_id in self._quoted_by_closed else self.open
        quoting = [d for d in sent if any(q.story_id == story_id for q in d.alert.quotes)]
        fallen = [development for development in quoting if not development.revise(story_id, now)]
        for development in fallen:
            (self.open if development in self.open else self.closed).remove(development)
        return [replace(development.alert, status="retracted") for development in fallen]

    def rename(self, old: str, new: str) -> None:
        """Alerts keep the names that they were sent with; only what is suppressed follows."""

        def swapped(pairs: list[Pair]) -> list[Pair]:
            return [pair_of(*(new if name == old else name for name in pair)) for pair in pairs]

        for development in (*self.open, *(d for d in self.closed if old in d.pairs[0])):
            development.pairs = swapped(development.pairs)
            development.standing = swapped(development.standing)

    def _watched(self, hits: Iterable[Hit], story: Mentions, gauge: Gauge) -> list[Alert]:
        """Each watch hears for itself. Two share an alert only when it is the one for both."""
        opened: list[Development] = []
        for hit in hits:
            heard = {pair for development in self.open for pair in development.heard_by(hit.key)}
            surges = (gauge.surge(pair) for pair in hit.pairs if pair not in heard)
            due = [
                s for s in surges if story.story_id in s.reports and len(s.reports) >= hit.stories
            ]
            if not due:
                continue
            lead, pairs = due[0], [surge.pair for surge in due]
            own = {story.story_id: lead.reports[story.story_id]}
            said = hit.statement
            line = stated(said, story) if said else best_line(lead.pair, own, {}, gauge.window)
            alike = (
                d for d in opened if d.pairs[0] in pairs and (not said or d.alert.line == line)
            )
            development = next(alike, None)
            if development is None:
                alert = self._alert("watch", lead, due[1:], line, gauge.window)
                development = self._open(alert, story.day)
                opened.append(development)
            _take(development, due, gauge.window)
            development.watches.append(hit.key)
        return [development.alert for development in opened]

    def _young(self, day: int) -> list[Development]:
        return [d for d in self.open if day - d.first_day <= GATHERING_DAYS]

    def _is_known(self, lead: Surge) -> bool:
        return any(
            lead.word is None or lead.word in development.words or not development.words
            for development in self.open
            if lead.pair in development.pairs
        )

    def _absorb(self, lead: Surge, day: int, window: Window) -> bool:
        """Add a surge to the young development whose names or stories it has, if there is one."""
        for development in self._young(day):
            shared = sum(_belongs(window.stories[i], development, window) for i in lead.reports)
            has_names = lead.word is None and set(lead.pair) <= set(development.alert.entities)
            if shared > SAME_DEVELOPMENT * len(lead.reports) or has_names:
                _take(development, [lead], window)
                return True
        return False

    def _line(self, lead: Surge, window: Window) -> Line:
        """From a story that has not had an alert, if there is one."""
        told = {d.alert.line.quote.story_id for d in self.open if d.alert.line}
        fresh = {i: link for i, link in lead.reports.items() if i not in told} or lead.reports
        return best_line(lead.pair, fresh, account_of(lead.reports, window).weights, window)

    def _alert(
        self, kind: Kind, lead: Surge, others: list[Surge], line: Line, window: Window
    ) -> Alert:
        account = account_of(lead.reports, window)
        entities, quotes = cast_of(lead, others, [line.quote, *account.quotes])
        stories = [window.stories[story_id] for story_id in lead.reports]
        signs = signs_of(lead.score, line.statement, stories) + (kind in ("new_event", "watch"))
        severity = severity_of(signs + self.verdicts.shift(cues_of(entities, line.statement)))
        number, label = self.fired + 1, account.label
        return Alert(number, "firing", kind, entities, lead.score, label, quotes, line, severity)

    def _open(self, alert: Alert, day: int) -> Development:
        self.fired += 1
        self.open.append(Development(alert, [], day, day))
        if len(self.open) > MAX_DEVELOPMENTS:
            self._close([self.open.pop(0)])
        return self.open[-1]

    def _close(self, cold: list[Development]) -> None:
        self.closed += [replace(one, pairs=one.pairs[:1], words=[], standing=[]) for one in cold]
        del self.closed[:-MAX_DEVELOPMENTS]
        self._quoted_by_closed = {q.story_id for d in self.closed for q in d.alert.quotes}


def _surges(story: Mentions, gauge: Gauge, threshold: float) -> Iterator[Surge]:
    for pair in story.first_links():
        if len(gauge.window.linking[pair]) >= MIN_STORIES:
            whole = gauge.surge(pair)
            if story.story_id in whole.reports and _leads(whole):
                surges = (whole, *gauge.narrower(whole, story))
                yield from (s for s in surges if s.score >= threshold and _is_news(s))


def _take(development: Development, surges: list[Surge], window: Window) -> None:
    lead = surges[0]
    standing = [s.pair for s in surges if s.earlier >= STANDING and s.pair not in development.pairs]
    development.take([surge.pair for surge in surges])
    development.standing += [pair for pair in standing if pair in development.pairs]
    uses = Counter(word for i in lead.reports for word in main_words(window.stories[i]))
    usual = [word for word, count in uses.most_common() if 2 * count > len(lead.reports)]
    words = [*filter(None, [lead.word]), *(development.words or usual)]
    development.words = list(dict.fromkeys(words))[:MAX_WORDS]


def _belongs(story: Mentions, development: Development, window: Window) -> bool:
    words = set(development.words)
    shared = len(words.intersection(main_words(story)))
    if shared >= SAME_SUBJECT and not set(development.alert.entities[:2]).isdisjoint(
        story.entities
    ):
        return True
    is_alike = shared >= min(SHARED_WORDS, len(words))
    links = (
        window.linking.get(pair, {}).get(story.story_id)
        for pair in development.pairs
        if is_alike or pair not in development.standing
    )
    return any(link and link.position < ABOUT_SENTENCES for link in links)


def _repeats(alert: Alert, earlier: Alert) -> bool:
    """One of its pair was named, with the same line, or the same subject and mostly these names."""
    names = set(alert.entities) & set(earlier.entities)
    if names.isdisjoint(alert.entities[:2]):
        return False
    if alert.line and earlier.line and alert.line.repeats(earlier.line):
        return True
    subject, before = (set(each.label.replace(",", "").split()) for each in (alert, earlier))
    return (
        alert.label != NO_LABEL
        and not subject.isdisjoint(before)
        and 2 * len(names) > min(len(alert.entities), len(earlier.entities))
    )


def _leads(surge: Surge) -> bool:
    """Enough stories, and some that lead with the pair."""
    near_top = sum(link.position < PROMINENT_SENTENCES for link in surge.reports.values())
    return len(surge.reports) >= MIN_STORIES and near_top >= PROMINENT_STORIES


def _is_news(surge: Surge) -> bool:
    """Its sentences must also have one subject among them."""
    links = surge.reports.values()
    uses = Counter(word for link in links for word in link.words if word not in EMPTY_WORDS)
    return _leads(surge) and max(uses.values(), default=0) >= max(2, COHERENCE * len(links))


def _kind(lead: Surge, others: list[Surge], gauge: Gauge) -> Kind:
    """An event is a new pair and a third name that has become linked to both."""
    if lead.earlier >= MIN_STORIES:
        return "type_change" if lead.word and gauge.surge(lead.pair).score < CALM_SCORE else "surge"
    pairs = {surge.pair for surge in others if len(surge.reports) >= MIN_STORIES}
    names = {name for pair in pairs for name in pair}
    closes = any(pairs.issuperset(pair_of(name, end) for end in lead.pair) for name in names)
    return "new_event" if closes else "new_relation"
