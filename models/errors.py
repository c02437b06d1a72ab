"""The fault that a user can mend. It is apart so that naming it loads no numeric library."""


class ModelError(Exception):
    """A model cannot be fetched, loaded or used. The message says what to do."""
