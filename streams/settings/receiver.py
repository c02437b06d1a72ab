"""One entry of the `notify` setting: where messages go, which ones, and when."""

import re
from collections.abc import Mapping
from datetime import UTC, time, timedelta, tzinfo
from typing import Any, Literal, Self, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, ConfigDict, Field, SecretStr, field_validator, model_validator

from wirelens.models.statement import Action

Severity = Literal["low", "medium", "high"]
MAX_RECEIVERS = 50
_SEVERITIES = get_args(Severity)
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?) ?(s|sec|second|m|min|minute|h|hr|hour|d|day)s?")
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}
_WORDS = {"hourly": "1h", "daily": "1d"}
_CLOCK = re.compile(r"(\d\d?)(?:[:.](\d\d)(?::00)?)? ?([ap]m)?")


class Receiver(BaseModel):
    """docs/delivery.md gives the meanings. No error repeats a value, which may be a secret."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, hide_input_in_errors=True)

    url: SecretStr
    name: str | None = Field(default=None, pattern=r"^[\w#][\w #.-]{0,39}$")
    desk: list[str] = []
    watch: bool | list[str] | None = None
    action: list[Action] = []
    severity: list[Severity] = []
    digest: timedelta | None = Field(default=None, ge=timedelta(seconds=1), le=timedelta(days=7))
    brief: time | None = None
    timezone: str = "UTC"

    @property
    def zone(self) -> tzinfo:
        return UTC if self.timezone == "UTC" else ZoneInfo(self.timezone)

    @property
    def has_filter(self) -> bool:
        """A desk narrows the default choice of alerts; the others replace it."""
        return self.watch is not None or bool(self.action or self.severity)

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, given: object) -> object:
        if not isinstance(given, Mapping):
            return {"url": given} if isinstance(given, str) else given
        entry: dict[str, Any] = {str(key).lower(): value for key, value in given.items()}
        if unknown := sorted(entry.keys() - cls.model_fields.keys()):
            which = f" {unknown[0]}" if re.fullmatch(r"[a-z_-]{1,20}", unknown[0]) else ""
            raise ValueError(f"unknown key{which}. The keys are {', '.join(cls.model_fields)}")
        return entry

    @field_validator("desk", mode="before")
    @classmethod
    def _one_or_many(cls, given: object) -> object:
        return [given] if isinstance(given, str) else given

    @field_validator("watch", mode="before")
    @classmethod
    def _flag_or_names(cls, given: object) -> object:
        if isinstance(given, str):
            flags = {"true": True, "yes": True, "false": False, "no": False}
            given = flags.get(given.strip().lower(), [given])
        if isinstance(given, list) and not (given and all(str(one).strip() for one in given)):
            raise ValueError("give true, false, or names that are not empty")
        return given

    @field_validator("action", mode="before")
    @classmethod
    def _words(cls, given: object) -> list[str]:
        texts = given if isinstance(given, list | tuple) else [given]
        words = (word.strip().lower() for text in texts for word in str(text).split(","))
        return [re.sub("[ -]", "_", word) for word in words if word]

    @field_validator("severity", mode="before")
    @classmethod
    def _this_or_graver(cls, given: object) -> object:
        words = cls._words(given)
        is_floor = isinstance(given, str) and len(words) == 1 and words[0] in _SEVERITIES
        return _SEVERITIES[_SEVERITIES.index(words[0]) :] if is_floor else words

    @field_validator("digest", mode="before")
    @classmethod
    def _length(cls, given: object) -> object:
        if given is None or isinstance(given, timedelta):
            return given
        text = str(given).strip().lower()
        if not (length := _LENGTH.fullmatch(_WORDS.get(text, text))):
            raise ValueError('give a length, such as "15m" or "1h"')
        return timedelta(**{_UNITS[length[2][0]]: float(length[1])})

    @field_validator("brief", mode="before")
    @classmethod
    def _time_of_day(cls, given: object) -> object:
        if given is None:
            return None
        clock = _CLOCK.fullmatch(str(given).strip().lower())
        if not clock or int(clock[1]) > (12 if clock[3] else 23) or int(clock[2] or 0) > 59:
            raise ValueError('give a time of day, such as "07:00"; its zone goes in timezone')
        hour = int(clock[1]) % 12 + 12 * (clock[3] == "pm") if clock[3] else int(clock[1])
        return time(hour, int(clock[2] or 0))

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, given: str) -> str:
        zones = {zone.lower(): zone for zone in available_timezones()}
        if not (zone := zones.get(given.lower().replace(" ", "_"))):
            raise ValueError('give the name of a time zone, such as "Europe/London"')
        return zone

    @model_validator(mode="after")
    def _one_purpose(self) -> Self:
        if self.brief is not None and (self.digest or self.has_filter):
            raise ValueError("brief goes only with desk; give the alerts an entry of their own")
        return self
