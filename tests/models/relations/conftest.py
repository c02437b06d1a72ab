import pytest

from tests.models.relations.wire import Wire


@pytest.fixture
def wire():
    wire = Wire()
    wire.quiet(range(40))
    return wire
