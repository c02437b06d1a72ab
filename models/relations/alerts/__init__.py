"""One alert for each development."""
