"""What changed in a desk's network over its last day of news, as gauges."""

from typing import get_args

from wirelens.models.relations.changes.names import newcomers
from wirelens.models.relations.changes.period import Period
from wirelens.models.relations.changes.ranking import ranked, telling_stories
from wirelens.models.relations.changes.relations import Kind, changes_in
from wirelens.models.relations.network import Network
from wirelens.streams.monitoring.readings import Readings

_TOP, _HOURS, _REST_OF_HOUR = 10, 24, 3599 / 3600


def change_readings(network: Network) -> Readings:
    """Over 24 whole hours, of which the last is the latest story's."""
    last = min(network.hour, 24 * network.today + 23)
    period = Period(last - _HOURS + 1, last + _REST_OF_HOUR)
    found, names = list(changes_in(network, period)), list(newcomers(network, period))
    by_kind = {kind: [one for one in found if one.kind == kind] for kind in get_args(Kind)}
    best = (one for each in by_kind.values() for one in ranked(each, network, period, _TOP))
    return {
        "relation_changes": {(kind,): len(each) for kind, each in by_kind.items()},
        "changed_relation_stories": {
            (one.kind, *one.pair): len(telling_stories(one, period)) for one in best
        },
        "new_names": len(names),
        "new_name_stories": {(one.name,): one.stories for one in names[:_TOP]},
    }
