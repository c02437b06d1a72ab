"""A thread's statements with each act told once, at the stage of its latest report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wirelens.models.news.development import DEALS, is_among
from wirelens.streams.records.outputs import Stated

VOID = ("denied", "called_off")


@dataclass
class Matter:
    """One act between the same parties. Its reports have the latest first."""

    reports: list[Stated]

    @property
    def latest(self) -> Stated:
        return self.reports[0]

    def takes(self, said: Stated) -> bool:
        own = self.latest
        if said.action != own.action and not {said.action, own.action} <= DEALS:
            return False
        ours, theirs = ([one.actor, *filter(None, [one.target])] for one in (own, said))
        if own.action in DEALS:  # a purchase and a merger may name the two either way round
            fewer, more = sorted((ours, theirs), key=len)
            return all(is_among(name, more) for name in fewer)
        return all(
            one == other or is_among(one, [other]) for one, other in zip(ours, theirs, strict=False)
        )

    def overturns(self, story_id: str) -> bool:
        """Whether that story told of it as going on and it is now off, or the other way round."""
        own = next((one for one in self.reports if one.story_id == story_id), self.latest)
        return (own.stage in VOID) != (self.latest.stage in VOID)


def matters_of(stated: Mapping[str, Sequence[Stated]]) -> list[Matter]:
    """From each story's statements, with the newest story first."""
    matters: list[Matter] = []
    for statements in stated.values():
        for said in reversed(statements):  # a lead is surer of the stage than its headline
            if said.action == "other":
                continue
            if known := next((one for one in matters if one.takes(said)), None):
                known.reports.append(said)
            else:
                matters.append(Matter([said]))
    return matters
