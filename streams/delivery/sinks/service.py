"""A chat, a mailbox or any other service that Apprise has a plugin for.

The plugin is called directly, and not through `Apprise.notify`, which would try again by itself,
and could read emoji and escapes in a story's text.
"""

import smtplib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wirelens.streams.delivery.letters import Letter
from wirelens.streams.delivery.sinks.failure import Failure, of_connection, of_http, of_smtp
from wirelens.streams.delivery.sinks.layout import Layout, Page
from wirelens.streams.delivery.sinks.listening import Heard, listening, wrap_clients
from wirelens.streams.delivery.sinks.webhook import TIMEOUT_SECONDS
from wirelens.streams.errors import UsageError
from wirelens.streams.reports.briefing.contents import Briefing
from wirelens.streams.reports.briefing.html import as_html

_MAIL_BODY, _TEAMS_BODY = 1_000_000, 8_000
"""Apprise allows a card of Teams 1,000 letters, which would cut a briefing into a dozen."""
_ESCAPED = 0.9
"""The share of a body that is used, as a plugin may add escapes to it."""


class Service:
    """One Apprise URL. One thread at a time may send."""

    def __init__(self, url: str) -> None:
        self._url, plugin = url.strip(), _plugin(url.strip())
        self._plugin, self.title = plugin, str(plugin.service_name)
        self.scheme: str = plugin.url(privacy=True).partition("://")[0]
        self._is_smtp = hasattr(plugin, "prepare_emails")
        if self._is_smtp:
            plugin.inline = True
        for timeout in ("socket_connect_timeout", "socket_read_timeout"):
            if timeout not in vars(plugin):  # else the URL has set it
                setattr(plugin, timeout, TIMEOUT_SECONDS)
        body = _TEAMS_BODY if self.scheme.startswith("workflow") else plugin.body_maxlen
        shares_room = plugin.overflow_amalgamate_title
        self.layout = Layout(
            format=plugin.resolve_format("text").value,
            max_title=0 if shares_room else max(plugin.title_maxlen, 0),
            max_body=_MAIL_BODY if self._is_smtp else int(_ESCAPED * body),
            is_mail=self._is_smtp,
        )
        # A second try skips the pages, channels and mailboxes that have taken the first.
        self._letter: Letter | None = None
        self._page, self._taken = 0, set[tuple[int, object]]()
        plugin.is_delivered = lambda key, **_: (self._page, key) in self._taken
        plugin.mark_delivered = lambda key, **_: self._taken.add((self._page, key))

    def send(self, letter: Letter) -> Failure | None:
        if letter != self._letter:
            self._letter, self._taken = letter, set()
        form, pages, photos = self.layout.format, self.layout.pages(letter), list[Any]()
        if letter.briefing and self._is_smtp and self._plugin.resolve_format("html") == "html":
            form, (body, photos) = "html", _illustrated(letter.briefing)
            pages = [replace(pages[0], body=body)]
        for self._page, page in enumerate(pages):
            if failure := self._send(page, form, photos, is_grave=letter.is_grave):
                return replace(failure, may_have_arrived=True) if self._taken else failure
        self._letter = None
        return None

    def close(self) -> None:
        """A plugin keeps no connection open."""

    def _send(self, page: Page, form: str, photos: list[Any], *, is_grave: bool) -> Failure | None:
        wrap_clients()
        with listening() as heard:
            try:
                is_sent = self._plugin.notify(
                    body=page.body,
                    title=page.title,
                    body_format=form,
                    notify_type="warning" if is_grave else "info",
                    overflow="upstream",
                    attach=photos or None,
                )
            except Exception as error:  # a plugin's own fault must not end the thread
                heard.append(("plugin", error))
                is_sent = False
        if is_sent:
            return None
        failures = list(self._failures(heard)) or [Failure("Apprise could not send it")]
        worst = max(failures, key=lambda one: (not one.is_permanent, one.wait_seconds))
        return replace(worst, may_have_arrived=any(one.may_have_arrived for one in failures))

    def _failures(self, heard: Heard) -> Iterator[Failure]:
        from requests import RequestException, Response

        answers = [answer for _, answer in heard if isinstance(answer, Response)]
        bad = [answer for answer in answers if answer.status_code >= 300]
        errors = [(call, error) for call, error in heard if isinstance(error, Exception)]
        for answer in bad or ([] if errors else answers[-1:]):
            try:
                body = answer.content
            except RequestException:
                body = b""
            yield of_http(answer.status_code, answer.headers, body, self._url)
        for call, result in heard:
            if call == "sendmail" and isinstance(result, dict):
                # Its other addresses have the mail, and each new try would bring them another.
                for code, reply in result.values():
                    failure = of_smtp(code, reply, self._url)
                    yield replace(failure, is_permanent=True, may_have_arrived=True)
        for call, error in errors:
            yield from self._faults(call, error, is_alone=len(errors) == 1 and not bad)

    def _faults(self, call: str, error: Exception, *, is_alone: bool) -> Iterator[Failure]:
        if isinstance(error, smtplib.SMTPRecipientsRefused):
            yield from (of_smtp(*reply, self._url) for reply in error.recipients.values())
        elif isinstance(error, smtplib.SMTPResponseException):
            yield of_smtp(error.smtp_code, error.smtp_error, self._url)
        elif isinstance(error, smtplib.SMTPNotSupportedError):
            yield Failure("the server lacks the TLS or the login that the URL asks for", True)
        elif call != "plugin":
            is_unsure = call == "sendmail" or (call == "send" and not _never_connected(error))
            yield of_connection(error, may_have_arrived=is_unsure)
        elif is_alone:
            yield Failure(f"Apprise failed with {type(error).__name__}", is_permanent=True)


def _never_connected(error: Exception) -> bool:
    from requests.exceptions import SSLError
    from urllib3.exceptions import ConnectTimeoutError, ProxyError

    reason = getattr(next(iter(error.args), None), "reason", None)
    return isinstance(error, SSLError) or isinstance(reason, ConnectTimeoutError | ProxyError)


def _plugin(url: str) -> Any:
    import apprise  # it takes half a second, which a run with no `notify` is spared

    asset = apprise.AppriseAsset(
        app_id="wirelens",
        app_desc="wirelens",
        app_url="",
        image_url_mask="",
        image_url_logo="",
        interpret_emojis=False,
        http_redirects=False,  # a redirected POST becomes a GET, and its 200 would pass for success
    )
    with listening():
        plugin = apprise.Apprise.instantiate(url, asset=asset)
    if plugin is None:
        is_web = url.lower().startswith(("http:", "https:"))
        raise UsageError(
            "Apprise does not know this web address; for JSON to a server of your own, "
            "write json:// or jsons:// in place of http:// or https://"
            if is_web
            else "Apprise cannot use it. It takes URLs such as slack://A/B/C and "
            "mailtos://USER:PASSWORD@HOST?to=ADDRESS; check the scheme, and that no part is missing"
        )
    return plugin


def _illustrated(briefing: Briefing) -> tuple[str, list[Any]]:
    from apprise.attachment.memory import AttachMemory

    photos: list[Any] = []

    def attached(_: str, jpeg: bytes) -> str:
        name = f"photo-{len(photos) + 1}.jpg"
        photos.append(AttachMemory(content=jpeg, name=name, mimetype="image/jpeg"))  # type: ignore[no-untyped-call]
        return f"cid:{name}"

    return as_html(briefing, attached), photos
