"""`wirelens export`: a run's captions and keywords, joined again to the stories' photos."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from wirelens.models.vision.decode import PhotoError
from wirelens.models.vision.photo_fields import PhotoFields, read_fields
from wirelens.streams.embedded.output_files import output_paths
from wirelens.streams.errors import UsageError, explain
from wirelens.streams.export.copies import captioned_files, file_name
from wirelens.streams.export.finals import Finals
from wirelens.streams.export.ninjs import picture_item
from wirelens.streams.export.words import PhotoWords, without_wrong
from wirelens.streams.intake.inputs import Inputs
from wirelens.streams.loading.photos import (
    PhotoUnavailableError,
    is_url,
    photo_bytes,
    photo_warning,
    sidecar_bytes,
)
from wirelens.streams.records.arrival import Arrival, FeedbackArrival
from wirelens.streams.records.feedback import Feedback
from wirelens.streams.records.outputs import Annotation, Caption, PhotoOutput
from wirelens.streams.records.story import Photo
from wirelens.streams.settings import Settings
from wirelens.streams.stages.ledger import KnownStory, is_outdated, is_revised, latest_date
from wirelens.streams.terminal.faults import Faults
from wirelens.streams.terminal.progress import with_progress

StoryKey = tuple[str, str]
Key = tuple[str, str, int]
R = TypeVar("R", bound=PhotoOutput)
_KEPT = "keeps its own caption, which is not the story's; send feedback to replace it"
_OUTDATED = "is written without its editor's caption, as the story has changed since that was saved"


def export_photos(
    paths: Sequence[str],
    results: Path,
    out: Path,
    settings: Settings,
    *,
    sidecar: bool,
    suggested: bool,
) -> None:
    captions, annotations = _latest(Caption, results), _latest(Annotation, results)
    out.mkdir(parents=True, exist_ok=True)
    written = [*output_paths(results).values(), *out.iterdir()]
    stories, finals = _read(Inputs(paths, written, settings), settings)
    last_words = {key: one.last_words() for key, one in finals.items()}
    faults, items, copies = Faults(), 0, 0
    for key, record in captions.items():
        arrival, name = stories.get(key[:2]), file_name(*key)
        if arrival is None:
            continue
        story = arrival.story
        if (
            story.status != "usable"
            or record.photo >= len(story.photos)
            or story.is_embargoed(datetime.now(UTC))
            or story.has_ended(datetime.now(UTC))
        ):
            record.status = "retracted"
        for old in out.glob(f"{name}.*"):  # a killed photo must not stay behind
            old.unlink()
        words, credit, href = PhotoWords(None), None, None
        if record.status == "usable":
            photo, data, beside = story.photos[record.photo], b"", None
            found = [one.word for one in annotations[key].keywords] if key in annotations else []
            href, fault = photo.image if is_url(photo.image or "") else None, None
            try:
                if photo.image:
                    data = photo_bytes(arrival, photo.image, settings)
                    beside = sidecar_bytes(arrival, photo.image)
            except PhotoUnavailableError as error:
                fault = photo_warning(record.photo, photo.image or "", error)
            own = read_fields(data, beside)
            saved, outdated = last_words[key[:2]]
            words = _words(photo, own, record, found, saved.get(key[2]), suggested=suggested)
            if record.photo in outdated:
                faults.warn(arrival.origin.place, f"photo {record.photo} {_OUTDATED}")
            credit = photo.credit or own.credit or own.by
            try:
                files = captioned_files(data, words, sidecar=sidecar, beside=beside) if data else {}
                for ending, content in reversed(files.items()):
                    (out / f"{name}.{ending}").write_bytes(content)
                    href = (out / f"{name}.{ending}").absolute().as_uri()
                copies += bool(files)
            except PhotoError as error:
                fault = photo_warning(record.photo, photo.image or "", error)
            if own.caption and not words.replaces and not _is_in(words.caption, own.caption):
                fault = fault or f"photo {record.photo} {_KEPT}"
            if fault:
                faults.warn(arrival.origin.place, fault)
            if record.photo == len(story.photos) - 1:
                arrival.loaded.clear()
        item = picture_item(record, words, credit, href, story.urgency)
        (out / f"{name}.json").write_bytes(json.dumps(item, ensure_ascii=False, indent=2).encode())
        items += 1
    print(f"{items:,} ninjs items and {copies:,} photos were written to {out}")


def _words(
    photo: Photo,
    own: PhotoFields,
    record: Caption,
    keywords: list[str],
    final: Feedback | None,
    *,
    suggested: bool,
) -> PhotoWords:
    """Only `--suggested` and an editor's feedback ask for a person's caption to be replaced."""
    asked = (record.caption if suggested else None) or (final.caption if final else None)
    tags, wrong = (final.tags, final.wrong_tags) if final else ([], [])
    return PhotoWords(
        asked or photo.caption or own.caption or record.caption,
        without_wrong([*tags, *photo.tags, *keywords], wrong),
        final.alt_text if final else None,
        record.alt_text,
        replaces=bool(asked),
        usage_terms=photo.usage_terms or own.usage_terms,
        digital_source_type=photo.digital_source_type or own.digital_source_type,
        wrong_keywords=wrong,
    )


def _is_in(part: str | None, whole: str) -> bool:
    return " ".join((part or "").split()) in " ".join(whole.split())


def _latest(kind: type[R], results: Path) -> dict[Key, R]:
    path, latest = output_paths(results)[kind.stream], {}
    if not path.is_file():
        raise UsageError(f"{path} does not exist; --from takes the --out folder of `wirelens run`")
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    record = kind.model_validate_json(line)
                    latest[record.desk, record.story_id, record.photo] = record
            except ValidationError as error:
                raise UsageError(f"{path}:{number}: {explain(error)}") from error
    return latest


def _read(
    inputs: Inputs, settings: Settings
) -> tuple[dict[StoryKey, Arrival], dict[StoryKey, Finals]]:
    """The last version of each story, without its text, and its editors' feedback."""
    stories: dict[tuple[str, str], Arrival] = {}
    known: dict[tuple[str, str], KnownStory] = {}
    finals = defaultdict[StoryKey, Finals](lambda: Finals(settings))
    with with_progress(inputs) as items:
        for item in items:
            if isinstance(item, FeedbackArrival):
                finals[item.feedback.desk, item.feedback.story_id].add_feedback(item.feedback)
            elif isinstance(item, Arrival):
                story, key = item.story, (item.story.desk, item.story.id)
                before = known.get(key, KnownStory())
                if not is_outdated(story, before):
                    finals[key].add_version(item)
                    story.body, stories[key] = "", item
                    known[key] = KnownStory(
                        [],
                        latest_date(story, before),
                        story.status == "canceled",
                        is_revised=is_revised(story, before),
                    )
    return stories, finals
