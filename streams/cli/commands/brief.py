"""`wirelens brief`."""


def brief() -> None:
    """Sum up what happened."""
    raise NotImplementedError
