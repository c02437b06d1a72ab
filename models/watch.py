"""What a monitoring editor has asked to hear of."""

from operator import not_
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from wirelens.models.statement import Action

MAX_WATCHES = 1000


class Watch(BaseModel):
    """A name, a pair, a topic or a thread that alerts from its first stories."""

    model_config = ConfigDict(
        extra="forbid", str_strip_whitespace=True, str_min_length=1, str_max_length=2000
    )

    entity: str | None = None
    pair: tuple[str, str] | None = None
    topic: str | None = None
    thread: str | None = Field(
        default=None, description="The id of a thread, for `breaking` alone", exclude_if=not_
    )
    actions: list[Action] = Field(
        default=[], max_length=100, description="It fires on these alone", exclude_if=not_
    )
    stories: int = Field(default=1, ge=1, description="How many stories within three days it takes")
    desk: str | None = None

    @model_validator(mode="after")
    def _has_a_subject(self) -> Self:
        if not (self.entity or self.pair or self.topic or self.thread):
            raise ValueError("a watch needs an entity, a pair or a topic, or a thread")
        return self

    def allows(self, action: str | None) -> bool:
        """A merger is an acquisition whose direction is not told."""
        implied = ("merge",) if "acquire" in self.actions else ()
        return not self.actions or action in (*self.actions, *implied)

    def names(self) -> list[str]:
        return [*(self.pair or ()), *([self.entity] if self.entity else [])]


def changed(watches: list[Watch], watch: Watch, *, remove: bool) -> list[Watch]:
    others = [other for other in watches if other != watch]
    return others if remove else [*others, watch][:MAX_WATCHES]
