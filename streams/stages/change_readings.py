"""What changed in a desk's network over its last day of news, as gauges."""

from wirelens.models.relations.network import Network
from wirelens.streams.monitoring.readings import Readings


def change_readings(network: Network) -> Readings:
    return {}
