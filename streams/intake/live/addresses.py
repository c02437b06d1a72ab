"""A feed's address as it may be shown, and its secrets, which a server may well echo."""

import re
from urllib.parse import unquote, unquote_plus

from wirelens.streams.loading.photos import without_secrets

_HIDDEN = "***"
_SECRET_NAME = r"[\w.-]*(?:key|token|secret|pass(?:word|wd)?|pwd|auth|sig(?:nature)?|sessionid)"
_LOGIN = re.compile(r"(?<=//)(?:[^/]*|[^/@\[]*:(?!\d+/).*)@")  # a password may have a slash
_IN_PATH = re.compile(
    rf"(?i)/{_SECRET_NAME}[/=:]([^/.]*\d[^/.]*)|;([^/]+)|\b([\da-f]{{8}}(?:-[\da-f]{{4,12}}){{4}})\b"
    r"|(?-i:(?<![\w-])((?=[\w-]*\d)(?=[\w-]*[A-Z])(?=[\w-]*[a-z])[\w-]{20,}))"
    r"|(?<![a-z\d])((?=[a-z]*\d+[a-z]+\d)[a-z\d]{12,}|[a-z\d]{24,})"
)
_SECRET_PARAMETER = re.compile(rf"(?i)(?<=[?&]){_SECRET_NAME}=([^&#]*)&?")
_SHORTEST_SECRET, _LONGEST_PLAIN = 3, 11


def shown_address(url: str) -> str:
    """With no login and no query, and with what looks like a key in its path hidden."""
    site, path = _site_and_path(url)
    return site + _IN_PATH.sub(lambda found: found[0].replace(_secret(found), _HIDDEN), path)


def without_keys(url: str) -> str:
    """An address that still names its page."""
    return _SECRET_PARAMETER.sub("", _LOGIN.sub("", url, count=1)).rstrip("?&")


def redacted(text: str, url: str) -> str:
    login = _LOGIN.search(url)
    values = re.findall(r"[?&](?:[^=&#]*=)?([^&#]+)", url)
    secrets = [
        *(login[0][:-1].split(":", 1) if login else ()),
        *map(_secret, _IN_PATH.finditer(_site_and_path(url)[1])),
        *_SECRET_PARAMETER.findall(url),
        *(value for value in values if len(value) > _LONGEST_PLAIN or re.search(r"\d\D", value)),
    ]
    forms = {form for one in secrets for form in (one, unquote(one), unquote_plus(one))}
    for form in sorted(forms, key=len, reverse=True):
        if len(form) >= _SHORTEST_SECRET:
            text = text.replace(form, _HIDDEN)
    return text


def _site_and_path(url: str) -> tuple[str, str]:
    bare = without_secrets(_LOGIN.sub("", url, count=1))
    path = re.sub(r"^\w+://[^/]*", "", bare)
    return bare.removesuffix(path), path


def _secret(found: re.Match[str]) -> str:
    return next(filter(None, found.groups()))
