"""Prometheus metrics and the health check, the same in every runner."""
