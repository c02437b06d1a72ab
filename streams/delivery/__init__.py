"""Passes alerts and briefings on: as messages through Apprise, to a webhook and to Alertmanager.

`dispatcher.py` takes the alerts, `messages.py` decides who is owed what, `outbox.py` keeps that,
and a `sender.py` for each receiver hands it to one of the `sinks`.
"""
