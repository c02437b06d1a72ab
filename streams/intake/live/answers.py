"""Answers that come with the status 200 and yet are faults."""

import json
import re
from urllib.parse import urlsplit

from wirelens.streams.intake.formats.json_values import lowered
from wirelens.streams.records.arrival import Arrival, Item

_MAX_ERROR_BYTES = 2**16
_ERRORS = ("error", "errors", "error_message", "errormessage", "error_description", "fault")
_WORDS = ("message", "detail", "description", "reason", "title", "msg", *_ERRORS)
_FEED_PATH = re.compile(r"(?i)(?:\.(?:xml|rss|atom|rdf|jsonl?)|/(?:feed|rss|atom)s?/?)$")
_SIGN_IN_PATH = re.compile(r"(?i)/(?:log-?[io]n|sign[-_]?in|sso|o?auth2?|authorize)(?:[/.]|$)")


def stated_error(data: bytes, items: list[Item]) -> str | None:
    """An API's own words for its error. Stories that are listed beside an error are still taken."""
    try:
        answer = json.loads(data) if len(data) <= _MAX_ERROR_BYTES else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(answer, dict):
        return None
    fields = lowered(answer)
    has_failed = (
        any(fields.get(name) not in (None, False, "", "0", [], {}) for name in _ERRORS)
        or re.fullmatch(r"error|fail(?:ed|ure)?|[45]\d\d", str(fields.get("status")).lower())
        or any(fields.get(name) is False for name in ("ok", "success"))
    )
    has_list = any(one and isinstance(one, list) for k, one in fields.items() if k not in _ERRORS)
    if not has_failed or (has_list and any(isinstance(item, Arrival) for item in items)):
        return None
    return _words(fields) or "it gives no cause"


def stands_in_for_feed(asked: str, answered: str, items: list[Item]) -> bool:
    """Whether an undated page came from a feed's kind of address, or from a place to sign in."""
    is_dated = any(isinstance(item, Arrival) and item.story.published for item in items)
    is_led_away = answered != asked and _SIGN_IN_PATH.search(urlsplit(answered).path)
    return not is_dated and bool(is_led_away or _FEED_PATH.search(urlsplit(asked).path))


def _words(value: object, depth: int = 4) -> str:
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, dict):
        value = list(map(lowered(value).get, _WORDS))
    inside = value if isinstance(value, list) and depth else []
    return next(filter(None, (_words(one, depth - 1) for one in inside)), "")
