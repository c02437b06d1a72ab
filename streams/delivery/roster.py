"""The receivers that the settings name, and which of them an outbox has known before."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from wirelens.streams.delivery.sinks.service import Service
from wirelens.streams.delivery.sinks.webhook import Alertmanager, Webhook
from wirelens.streams.errors import UsageError
from wirelens.streams.settings import Settings
from wirelens.streams.settings.receiver import Receiver

_HOOKS = {"alertmanager": Alertmanager, "webhook": Webhook}
_DIGITS = 6
"""Of a URL's hash: enough to tell a few receivers apart, and too few to confirm a guess of one."""


@dataclass(frozen=True)
class Identity:
    """What may be stored and shown of a receiver."""

    name: str
    is_named: bool
    service: str
    address: str
    """A hash of its URL."""
    gets: str
    """Its filter and its schedule, in words."""


@dataclass(frozen=True)
class Member:
    """A receiver that is ready to be sent to. One with no entry takes records, not messages."""

    identity: Identity
    sink: Service | Webhook
    entry: Receiver | None = None

    @property
    def name(self) -> str:
        return self.identity.name


def roster(settings: Settings) -> list[Member]:
    """An entry with no name has that of its URL's scheme, and a hash if another has that too."""
    members = []
    for name, hook in _HOOKS.items():
        if secret := getattr(settings, name):
            url = str(secret.get_secret_value())
            identity = Identity(name, True, name.title(), _hash(url), "Every record of alerts")
            members.append(Member(identity, hook(url)))
    services = [_service(number, entry) for number, entry in enumerate(settings.notify)]
    plain = [entry.name or one.scheme for entry, one in zip(settings.notify, services, strict=True)]
    uses = Counter(name.lower() for name in plain)
    for number, (entry, service) in enumerate(zip(settings.notify, services, strict=True)):
        name, url, gets = plain[number], entry.url.get_secret_value(), _in_words(entry)
        if not entry.name and (uses[name] > 1 or name in _HOOKS):
            name += f"-{_hash(url + gets)}"
        if name.lower() in (*_HOOKS, "all", *(member.name.lower() for member in members)):
            fault = f"the name {name} is taken" if entry.name else "it repeats an earlier entry"
            raise UsageError(f"bad setting notify.{number}: {fault}")
        identity = Identity(name, bool(entry.name), service.title, _hash(url), gets)
        members.append(Member(identity, service, entry))
    return members


def successions(gone: Sequence[Identity], new: Sequence[Identity]) -> Iterator[tuple[str, str]]:
    """The old and the new name of each receiver whose entry was only edited.

    It has kept its URL; or it had no name, and has kept its filter. A doubtful one is left alone.
    """
    gone, new = ([one for one in side if one.name not in _HOOKS] for side in (gone, new))
    for fields in (("address", "gets"), ("address",), ("service", "gets"), ("gets",)):
        pairs = [
            (old, one)
            for old in gone
            for one in new
            if all(getattr(old, field) == getattr(one, field) for field in fields)
            and ("address" in fields or not old.is_named)
        ]
        rivals = Counter(one for pair in pairs for one in pair)
        for old, one in pairs:
            if rivals[old] == rivals[one] == 1:
                gone.remove(old)
                new.remove(one)
                yield old.name, one.name


def _service(number: int, entry: Receiver) -> Service:
    try:
        return Service(entry.url.get_secret_value())
    except UsageError as error:
        raise UsageError(f"bad setting notify.{number}.url: {error}") from None


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]


def _in_words(entry: Receiver) -> str:
    desks = f", on the desk {' or '.join(entry.desk)}" if entry.desk else ""
    if entry.brief is not None:
        return f"A briefing at {entry.brief:%H:%M} {entry.timezone}{desks}"
    parts = ["Alerts"]
    if isinstance(entry.watch, bool):
        parts = ["Watched alerts" if entry.watch else "Unwatched alerts"]
    parts += [f"about {' or '.join(entry.watch)}"] if isinstance(entry.watch, list) else []
    parts += [f"of {' or '.join(entry.severity)} severity"] if entry.severity else []
    parts += [f"with the action {' or '.join(entry.action)}"] if entry.action else []
    which = " ".join(parts) if entry.has_filter else "Watched alerts and those of high severity"
    pace = f"as a digest every {_in_units(entry.digest)}" if entry.digest else "at once"
    return f"{which}{desks}, {pace}"


def _in_units(length: timedelta) -> str:
    seconds = round(length.total_seconds())
    units = (("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))
    return next(f"{seconds // size} {unit}" for unit, size in units if not seconds % size)
