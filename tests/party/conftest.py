import pytest

from tests.party.lan import Lan
from tests.party.processes import Computer


@pytest.fixture
def lan(tmp_path):
    with Lan(tmp_path) as lan:
        yield lan


@pytest.fixture
def computer(tmp_path):
    """This machine, for commands that are bound to loopback."""
    computer = Computer(tmp_path / "computer")
    yield computer
    computer.close()
