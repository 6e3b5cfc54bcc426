import pytest

from lantable_client.words import Words


@pytest.fixture(autouse=True)
def every_text_exists(monkeypatch):
    """A key that no catalog has, or an argument that a text lacks, fails the test."""

    def fail(words, key):
        pytest.fail(f"no {words.language} text for {key!r}, or not with these arguments")

    monkeypatch.setattr(Words, "lacking", fail)
