"""Passes relation alerts on to Alertmanager and to a webhook."""
