"""The receivers that take each record of `alerts` as it is."""

from datetime import UTC, datetime
from functools import cached_property

import httpx

from wirelens.streams.delivery.sinks.alertmanager import posted
from wirelens.streams.delivery.sinks.failure import Failure, of_connection, of_http
from wirelens.streams.delivery.sinks.listening import listening
from wirelens.streams.records.outputs import Alert

TIMEOUT_SECONDS = 10


class Webhook:
    """A URL that gets each record as JSON."""

    def __init__(self, url: str) -> None:
        self._url = url

    def send(self, alert: Alert) -> Failure | None:
        with listening():
            try:
                answer = self._post(alert)
            except httpx.HTTPError as error:
                return of_connection(error, may_have_arrived=True)
        if answer.is_success:
            return None
        return of_http(answer.status_code, answer.headers, answer.content, self._url)

    def close(self) -> None:
        if client := vars(self).pop("_client", None):
            client.close()

    @cached_property
    def _client(self) -> httpx.Client:
        return httpx.Client(timeout=TIMEOUT_SECONDS)

    def _post(self, alert: Alert) -> httpx.Response:
        headers = {"Idempotency-Key": alert.id}
        return self._client.post(self._url, json=alert.model_dump(mode="json"), headers=headers)


class Alertmanager(Webhook):
    """Prometheus's Alertmanager, through its v2 API."""

    def _post(self, alert: Alert) -> httpx.Response:
        root = self._url.rstrip("/").removesuffix("/api/v2/alerts")
        return self._client.post(f"{root}/api/v2/alerts", json=posted(alert, datetime.now(UTC)))
