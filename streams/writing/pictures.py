"""Analysis that also leaves each photo's reduced picture in the log, where the writer needs it."""

from contextlib import suppress

from wirelens.models.vision.decode import PhotoError, decode, small_jpeg
from wirelens.streams.loading.photos import PhotoUnavailableError, photo_bytes
from wirelens.streams.records.arrival import Arrival, FeedbackArrival
from wirelens.streams.records.features import Features, FeedbackFeatures
from wirelens.streams.records.outputs import Rejected
from wirelens.streams.settings import Settings
from wirelens.streams.stages.analyze import Analyzer

MAX_STORY_BYTES = 4 * 2**20
"""Leaves a story's features well within one Kafka message."""
_SIDE = 512


def analyze(
    analyzer: Analyzer, arrival: Arrival | FeedbackArrival, settings: Settings
) -> Features | FeedbackFeatures | Rejected:
    record = analyzer.analyze(arrival)
    is_wanted = settings.writer and analyzer.sees
    if is_wanted and isinstance(record, Features) and isinstance(arrival, Arrival):
        room = MAX_STORY_BYTES
        for photo, given in zip(record.photos, arrival.story.photos, strict=False):
            if photo.look and given.image:
                with suppress(PhotoUnavailableError, PhotoError):  # it has gone since its analysis
                    picture = reduced(photo_bytes(arrival, given.image, settings))
                    room -= len(picture)
                    photo.picture = picture if room >= 0 else None
                if not photo.picture:
                    photo.warnings.append("the writer was not asked: the picture could not be kept")
    return record


def reduced(data: bytes) -> str:
    return small_jpeg(decode(data, _SIDE), _SIDE)
