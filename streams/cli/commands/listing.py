"""`wirelens list`."""


def list_records() -> None:
    """List records."""
    raise NotImplementedError
