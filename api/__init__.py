"""wirelens in a Python program. The names in `__all__` are public; docs/python.md shows them."""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = (
    "streams.errors",
    "models.errors",
    "streams.records.story",
    "streams.records.feedback",
    "streams.records.outputs",
    "streams.records.arrival",
    "reading",
    "streams.reports.snapshot",
    "pipeline",
)
"""Where the public names live, the quickest to import first."""

__all__ = [
    "Alert",
    "Annotation",
    "Arrival",
    "Breaking",
    "Caption",
    "Feedback",
    "FeedbackArrival",
    "ModelError",
    "Output",
    "Pipeline",
    "Rejected",
    "Relation",
    "Snapshot",
    "StateError",
    "Statement",
    "Story",
    "Thread",
    "UsageError",
    "read",
]

if TYPE_CHECKING:
    from wirelens.models.errors import ModelError
    from wirelens.pipeline import Pipeline
    from wirelens.reading import read
    from wirelens.streams.errors import StateError, UsageError
    from wirelens.streams.records.arrival import Arrival, FeedbackArrival
    from wirelens.streams.records.feedback import Feedback
    from wirelens.streams.records.outputs import (
        Alert,
        Annotation,
        Breaking,
        Caption,
        Output,
        Rejected,
        Relation,
        Statement,
        Thread,
    )
    from wirelens.streams.records.story import Story
    from wirelens.streams.reports.snapshot import Snapshot
else:

    def __getattr__(name: str) -> object:
        """The command imports this package too, and `--help` must not wait for the models."""
        for path in _MODULES if name in __all__ else ():
            if hasattr(module := import_module(f"wirelens.{path}"), name):
                return getattr(module, name)
        raise AttributeError(f"module 'wirelens' has no attribute {name!r}")
