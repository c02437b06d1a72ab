"""The costly, stateless stage: a story in, its features out."""

import hashlib
import logging
from contextlib import suppress

from wirelens.models import pretrained
from wirelens.models.picture_desk import editor_words
from wirelens.models.text.article import Article
from wirelens.models.text.reader import Reader
from wirelens.models.vision.decode import PhotoError, decode
from wirelens.models.vision.viewer import Viewer
from wirelens.streams.intake.arrival import Arrival
from wirelens.streams.intake.photos import PhotoUnavailableError, photo_bytes, photo_warning
from wirelens.streams.metrics import Metrics
from wirelens.streams.records.features import Features, PhotoFeatures
from wirelens.streams.records.outputs import Rejected
from wirelens.streams.records.story import Photo
from wirelens.streams.settings import Settings

log = logging.getLogger(__name__)


class Analyzer:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._metrics = metrics
        folder = settings.models_dir
        self._reader = Reader(settings.spacy_model or pretrained.spacy_pipeline(folder))
        self._viewer = Viewer(settings.image_model or pretrained.image_encoder(folder))

    def analyze(self, arrival: Arrival) -> Features | Rejected:
        try:
            with self._metrics.timing("analyze"):
                return self._features(arrival)
        except Exception as error:  # there is no state to damage, and one story must not stop all
            log.exception("%s could not be analyzed", arrival.origin.place)
            reason = f"analysis failed: {error!r}"
            return arrival.origin.reject(reason, arrival.story.to_line().encode())

    def _features(self, arrival: Arrival) -> Features:
        story = arrival.story
        usable = story.status == "usable"
        photos = story.photos if usable else []
        return Features(
            origin=arrival.origin.place,
            digest=digest_of(arrival),
            story_id=story.id,
            desk=story.desk,
            status=story.status,
            published=story.published,
            updated=story.updated,
            arrived=arrival.origin.arrived,
            category=story.category,
            keywords=story.keywords,
            source=story.source,
            article=self._reader.read(story.headline, story.body) if usable else Article(),
            photos=[self._photo(index, photo, arrival) for index, photo in enumerate(photos)],
        )

    def _photo(self, index: int, photo: Photo, arrival: Arrival) -> PhotoFeatures:
        look, warnings = None, []
        if photo.image:
            try:
                look = self._viewer.look(decode(photo_bytes(photo.image, arrival.origin.folder)))
            except (PhotoUnavailableError, PhotoError) as error:
                warnings.append(photo_warning(index, photo.image, error))
        caption_words = self._reader.read_caption(photo.caption) if photo.caption else {}
        editor = editor_words(photo.caption, caption_words, photo.tags)
        return PhotoFeatures(look=look, caption=photo.caption, editor=editor, warnings=warnings)


def digest_of(arrival: Arrival) -> str:
    """Photos count by their bytes: a moved one is a repeat, and a mended one a new version."""
    story = arrival.story
    fields = story.model_dump_json(
        exclude={"photos": {"__all__": {"image"}}}, exclude_defaults=True
    )
    digest = hashlib.sha256(fields.encode())
    for photo in story.photos:
        with suppress(PhotoUnavailableError):
            digest.update(photo_bytes(photo.image, arrival.origin.folder) if photo.image else b"")
    return digest.hexdigest()[:24]
