"""Every test runs with no display, no sound, a home of its own and no network but loopback."""

import os

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.network_guard"]

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("LANTABLE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def reviews(monkeypatch):
    """The reviews that screens have asked for. None is worked out unless a test sees to it."""
    jobs = []
    monkeypatch.setattr("lantable_client.screens.review.work._jobs", {})
    monkeypatch.setattr("lantable_client.screens.review.work.start", jobs.append)
    return jobs


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Some tests log lone surrogates on purpose, and a worker could not send those back."""
    report = yield
    report.sections = [
        (name, text.encode(errors="backslashreplace").decode()) for name, text in report.sections
    ]
    return report
