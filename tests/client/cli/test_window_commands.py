"""What the commands hand to the window. The window itself is tested elsewhere."""

import sys
from unittest.mock import ANY, create_autospec

import pygame
import pytest

from lantable_client.cli import launch
from lantable_client.i18n import Words
from lantable_client.screens import navigation
from lantable_client.screens.online.invitation import PhoneLaunch
from lantable_net.record.game_record import write_record
from lantable_rules import Match, seed_from
from lantable_rules.bots import play_out
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Refused, because
from tests.client.cli.conftest import LOOPBACK

CHEERS = GAMES["cheers"]
NAMES = ("Ann", "Bo", "Cy")


@pytest.fixture
def opened(lantable, monkeypatch):
    """Runs a command, and gives the arguments with which it called that function."""

    def run(function, *arguments):
        module = launch if function in ("debug", "_run") else navigation
        stand_in = create_autospec(getattr(module, function))
        with monkeypatch.context() as patch:
            patch.setattr(launch, "_run", lambda flags, begin: begin("the app"))
            patch.setattr(module, function, stand_in)
            assert lantable(*arguments).code == 0
        return stand_in.call_args

    return run


@pytest.fixture
def played():
    start = Match.start(CHEERS, CHEERS.options(3), seed_from("recorded"))
    return play_out(start, [CHEERS.bots["normal"]] * 3, 1000)


@pytest.fixture
def record(played, tmp_path):
    path = tmp_path / "game.lantable"
    path.write_bytes(write_record(played, NAMES))
    return path


def test_no_command_opens_the_menu(opened):
    assert opened("_run").args[0] == PhoneLaunch(phones_for=ANY)
    call = opened("_run", *LOOPBACK, "--lang=zh-Hans", "--pace=0", "--size=1280x720")
    assert call.args[0] == PhoneLaunch("zh-Hans", "127.0.0.1", 0, (1280, 720), phones_for=ANY)


def test_host_passes_on_every_choice(opened):
    flags = "--game daters --players 6 --bots 2 --level hard --table Den --name Ann --port 5000"
    call = opened("host", "host", *flags.split(), "--password=pw", "--timer=30", "--set=zodiac=on")
    assert call.args[1] == "daters"
    assert call.kwargs == {
        "table": "Den",
        "name": "Ann",
        "port": 5000,
        "password": "pw",
        "bots": ["hard", "hard"],
        "choices": {"zodiac": "on"},
        "deck": None,
        "timer": 30,
        "start_at": 6,
    }


@pytest.mark.parametrize(
    ("flags", "asked", "https"),
    [((), False, False), (["--phones"], True, False), (["--https"], True, True)],
)
def test_host_and_resume_invite_phones_if_asked(opened, record, monkeypatch, flags, asked, https):
    monkeypatch.setattr(launch, "phones_for", lambda _, asked, https: (asked, https))
    for command in (["host", "--game=cheers"], ["resume", record]):
        assert opened("_run", *command, *flags).args[0].phones_for(None, False) == (asked, https)


def test_join_can_watch(opened):
    call = opened("join", "join", "127.0.0.1:5000", "--watch", "--name=TV", *LOOPBACK)
    assert call.args[1:] == ("127.0.0.1:5000", "TV", "", True)


@pytest.mark.parametrize("game", GAMES)
def test_debug_reaches_the_same_position_each_time(opened, game):
    def match(seed, steps):
        return opened("debug", "debug", "--game", game, "--seed", seed, "--steps", steps).args[1]

    twelve = match(7, 12)
    assert (twelve.step, twelve.seed) == (12, seed_from(7))
    assert twelve.previous.state == match(7, 11).state != match(8, 11).state


def test_debug_stops_at_the_end_of_the_game(opened):
    assert opened("debug", "debug", "--game=cheers", "--seed=1", "--steps=99999").args[1].outcome


def test_debug_opens_a_record_at_any_step(opened, lantable, played, record):
    _, match, names = opened("debug", "debug", "--record", record, "--steps", 5).args
    assert (match.state, names) == (played.history()[5].state, NAMES)
    assert opened("debug", "debug", "--record", record).args[1].state == played.state
    assert str(played.step) in lantable("debug", "--record", record, "--steps", 9999).mistake
    assert "Cheers" in lantable("debug", "--record", record, "--game", "daters").mistake


def test_a_damaged_record_opens_in_part_and_does_not_verify(opened, lantable, played, record):
    record.write_bytes(record.read_bytes()[:-60])
    assert 0 < opened("debug", "debug", "--record", record).args[1].step <= played.step
    assert lantable("replay", record, "--verify").code == 1


def test_a_double_click_that_fails_says_why_in_a_box_in_the_systems_language(monkeypatch, lantable):
    def no_display():
        raise Refused(because("ui.no_display"))

    boxes = []
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    monkeypatch.setattr("lantable_client.cli.launch.open_display", no_display)
    monkeypatch.setattr(pygame.display, "message_box", lambda *text, **kind: boxes.append(text))
    assert lantable().mistake and not boxes
    with monkeypatch.context() as windowed:
        windowed.setattr(sys, "stderr", None)
        assert lantable().code == 1
    assert boxes == [("Lantable", Words("zh-Hant")("ui.no_display"))]
