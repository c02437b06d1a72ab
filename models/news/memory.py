"""The developments that a desk has been told, and those that were passed over."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from wirelens.models.news.development import Development

MAX_ALERTS, MAX_PASSED = 3_000, 1_000
Severity = Literal["low", "medium", "high"]


@dataclass(frozen=True)
class Alert:
    """A development that was told, or the retraction of one."""

    number: int
    kind: Literal["first_report", "new_stage", "watch"]
    development: Development
    entities: list[str]
    quotes: list[str]
    url: str | None
    score: float
    severity: Severity
    watches: list[str]
    """The keys of those that it answers."""
    status: Literal["firing", "retracted"] = "firing"


@dataclass
class Memory:
    """Both lists have the oldest first."""

    alerts: list[Alert] = field(default_factory=list)
    passed: list[Development] = field(default_factory=list)

    def tell(self, alert: Alert) -> None:
        self.alerts.append(alert)
        del self.alerts[:-MAX_ALERTS]

    def pass_over(self, developments: Iterable[Development]) -> None:
        self.passed.extend(developments)
        del self.passed[:-MAX_PASSED]

    def recall(self, new: Development) -> tuple[list[Alert], list[Development]]:
        """What is known of the same matter."""
        told = [alert for alert in self.alerts if new.is_same_matter(alert.development)]
        return told, [old for old in self.passed if new.is_same_matter(old)]

    def forget(self, story_id: str, but: Callable[[Alert], bool]) -> list[Alert]:
        """Forget what a story reported, and return the alerts that rested on it."""
        self.passed = [one for one in self.passed if one.story_id != story_id]
        own = (alert for alert in self.alerts if alert.development.story_id == story_id)
        undone = [alert for alert in own if not but(alert)]
        if undone:
            self.alerts = [alert for alert in self.alerts if alert not in undone]
        return undone
