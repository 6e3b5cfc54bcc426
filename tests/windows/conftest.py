from tests.party.conftest import lan

__all__ = ["lan"]
