"""Stories onto the stories topic, with their photos inside them."""

import base64
import io
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import UTC, datetime, time
from typing import Any

from wirelens.models.vision.decode import PhotoError, decode
from wirelens.models.vision.metadata import read_metadata
from wirelens.streams.broker.cluster import MAX_VALUE_BYTES, Cluster
from wirelens.streams.intake.arrival import Arrival, FeedbackArrival, Item
from wirelens.streams.intake.photos import PhotoUnavailableError, is_url, photo_bytes, photo_warning
from wirelens.streams.records.story import Photo
from wirelens.streams.settings import Settings

_IN_FLIGHT = 16


def publish(
    items: Iterable[Item], cluster: Cluster, settings: Settings
) -> Iterator[tuple[Item, list[str]]]:
    """Yield each item as it was sent, with its warnings. It ends when Kafka has them all."""
    cluster.create_topics()
    sent: deque[Any] = deque()
    with cluster.explained(), closing(cluster.producer()) as producer:
        for item in items:
            warnings: list[str] = []
            if isinstance(item, Arrival):
                value, warnings = _packed(item, settings)
                if len(value) > MAX_VALUE_BYTES:
                    item = item.origin.reject(
                        f"larger than {MAX_VALUE_BYTES:,} bytes with its photos", cause="too_large"
                    )
            if isinstance(item, Arrival):
                topic, key = "stories", item.story.id
            elif isinstance(item, FeedbackArrival):
                topic, key = "feedback", item.feedback.story_id
                value = item.feedback.to_line().encode()
            else:
                topic, key, value = item.stream, item.key(), item.model_dump_json().encode()
            sent.append(producer.send(cluster.prefix + topic, key=key.encode(), value=value))
            if len(sent) > _IN_FLIGHT:
                sent.popleft().get()
            yield item, warnings
        for delivery in sent:
            delivery.get()


def _packed(arrival: Arrival, settings: Settings) -> tuple[bytes, list[str]]:
    """Photos on the web are left for the workers to fetch."""
    story = arrival.story.model_copy(deep=True)
    share = MAX_VALUE_BYTES // 2 // max(len(story.photos), 1)
    warnings = []
    for index, photo in enumerate(story.photos):
        if photo.image and not is_url(photo.image):
            try:
                data = photo_bytes(arrival, photo.image, settings)
                if len(data) > share:
                    _take_metadata(photo, data)
                    data = _reduced(data)
                photo.image = (
                    f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
                )
            except (PhotoUnavailableError, PhotoError) as error:
                warnings.append(photo_warning(index, photo.image, error))
    return story.to_line().encode(), warnings


def _take_metadata(photo: Photo, data: bytes) -> None:
    """Reducing a photo strips its metadata, so that moves into the story's own fields."""
    found = read_metadata(data)
    if found.taken and not photo.taken:
        photo.taken = datetime.combine(found.taken, time(tzinfo=UTC))
    photo.place = photo.place or found.place
    photo.persons = photo.persons or found.persons


def _reduced(data: bytes) -> bytes:
    """The very pixels that analysis would take from the original, if that is the smaller."""
    buffer = io.BytesIO()
    decode(data).save(buffer, "WEBP", lossless=True, method=1)
    return min(buffer.getvalue(), data, key=len)
