import pytest


@pytest.fixture
def party():
    from tests.net.real_tables import Party

    with Party() as party:
        yield party
