"""Stories onto the stories topic, with their photos inside them."""

import base64
import io
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from wirelens.models.vision.decode import PhotoError, decode
from wirelens.streams.broker.cluster import MAX_VALUE_BYTES, Cluster
from wirelens.streams.intake.arrival import Arrival
from wirelens.streams.intake.photos import PhotoUnavailableError, photo_bytes, photo_warning
from wirelens.streams.records.outputs import Rejected

_IN_FLIGHT = 16


def publish(
    items: Iterable[Arrival | Rejected], cluster: Cluster
) -> Iterator[Rejected | tuple[Arrival, list[str]]]:
    """Yield each rejection, and each story with its warnings. It ends when Kafka has them all."""
    cluster.create_topics()
    sent: deque[Any] = deque()
    with cluster.explained(), closing(cluster.producer()) as producer:
        for item in items:
            if isinstance(item, Arrival):
                item = item.embargo() or item
            if isinstance(item, Arrival):
                value, warnings = _packed(item)
                if len(value) > MAX_VALUE_BYTES:
                    item = item.origin.reject(
                        f"larger than {MAX_VALUE_BYTES:,} bytes with its photos"
                    )
            if isinstance(item, Arrival):
                topic, key = "stories", item.story.id
            else:
                topic, key, value = item.stream, item.key(), item.model_dump_json().encode()
            sent.append(producer.send(cluster.prefix + topic, key=key.encode(), value=value))
            if len(sent) > _IN_FLIGHT:
                sent.popleft().get()
            yield (item, warnings) if isinstance(item, Arrival) else item
        for delivery in sent:
            delivery.get()


def _packed(arrival: Arrival) -> tuple[bytes, list[str]]:
    story = arrival.story.model_copy(deep=True)
    share = MAX_VALUE_BYTES // 2 // max(len(story.photos), 1)
    warnings = []
    for index, photo in enumerate(story.photos):
        if photo.image:
            try:
                data = photo_bytes(photo.image, arrival.origin.folder)
                data = data if len(data) <= share else _reduced(data)
                photo.image = (
                    f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
                )
            except (PhotoUnavailableError, PhotoError) as error:
                warnings.append(photo_warning(index, photo.image, error))
    return story.to_line().encode(), warnings


def _reduced(data: bytes) -> bytes:
    """The very pixels that analysis would take from the original, if that is the smaller."""
    buffer = io.BytesIO()
    decode(data).save(buffer, "WEBP", lossless=True, method=1)
    return min(buffer.getvalue(), data, key=len)
