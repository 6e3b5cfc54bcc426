import pytest


@pytest.fixture
def party():
    from tests.net.io.clients import Party

    with Party() as party:
        yield party
