"""A game on a shared laptop outlasts the app."""

import secrets
import shutil
from itertools import count
from pathlib import Path

import pygame
import pytest

from lantable_client.cli import main
from lantable_client.screens.offline.pass_and_play.screen import PassAndPlayScreen
from lantable_net.record.journal import entry, preamble, read_journal
from lantable_net.storage.files import HeldFile
from lantable_net.storage.library import MOST_SAVES, replay_files, save_files
from lantable_net.storage.paths import saves_folder
from lantable_rules import seed_from
from tests.client.offline.test_pass_and_play import bots, play_until, read_intros, start

FIXTURE = Path(__file__).parent / "fixtures" / "pass-and-play-1.lantable"


@pytest.fixture(autouse=True)
def the_same_deals(monkeypatch):
    draws = count()
    monkeypatch.setattr(secrets, "token_bytes", lambda size: seed_from(next(draws))[:size])


def match_of(screen):
    return screen.local.table.match


def refuse(file, data):
    raise PermissionError(13, "Permission denied")


def finish(driver, screen):
    play_until(driver, screen, lambda: driver.scene.spot("rematch"))


def into_a_second_game(driver):
    screen = start(driver, "cheers", *bots(2))
    finish(driver, screen)
    driver.click("rematch")
    read_intros(driver, screen)
    play_until(driver, screen, lambda: match_of(screen).step >= 5)
    return screen


def after_a_crash(open_window):
    """Another window, which finds what was on the disk at this moment."""
    (held,) = saves_folder().glob("*.lantable")
    shutil.copy(held, held.with_name("crashed.lantable"))
    return open_window()


def resume(driver, path=None):
    driver.click("menu.resume")
    driver.until(lambda: driver.shows("Cheers · Pass and play"))
    driver.click(("kept", (path or save_files()[0]).name))
    return driver.top


def test_a_crash_costs_neither_a_move_nor_a_score_and_shows_no_hand(open_window):
    before = into_a_second_game(first := open_window())
    before.local.screens[1].notes["team 0"] = "1"
    first.tick()
    driver = after_a_crash(open_window)
    screen = resume(driver)
    assert match_of(screen).state == match_of(before).state
    assert screen.evening.scores == before.evening.scores != []
    assert screen.table.link.position.seat is None
    assert [screen.local.screens[seat].notes for seat in (0, 1)] == [{}, {"team 0": "1"}]
    finish(driver, screen)
    assert [score.played for score in screen.evening.scores] == [2, 2, 2]
    driver.click("rematch")
    assert [player.level for player in screen.table.link.players] == [None, None, "normal"]


def test_a_crash_on_the_result_counts_that_game_once(open_window):
    first = open_window()
    finish(first, start(first, "cheers", *bots(2)))
    driver = after_a_crash(open_window)
    screen = resume(driver)
    driver.until_spot("rematch")
    assert [score.played for score in screen.evening.scores] == [1, 1, 1]
    assert len(replay_files()) == 1
    assert [score.name for score in screen.evening.scores if score.bot] == ["Player 3"]


def test_a_game_that_was_left_is_resumed_among_the_scores_made_since(open_window):
    driver = open_window()
    left = into_a_second_game(driver)
    driver.click("menu", "party.leave")
    assert driver.shows("it is saved")
    driver.click("party.leave")
    (unfinished,) = save_files()
    finish(driver, start(driver, "cheers"))
    driver.click("leave")
    screen = resume(driver, unfinished)
    assert match_of(screen).state == match_of(left).state
    finish(driver, screen)
    assert [score.played for score in screen.evening.scores] == [3, 3, 3]
    driver.app.quit()
    assert save_files() == [unfinished]


def test_another_evening_s_save_keeps_its_own_scores_and_costs_tonight_s_nothing(open_window):
    old, driver = kept(FIXTURE.read_bytes()), open_window()
    finish(driver, start(driver, "cheers"))
    driver.click("leave")
    assert [score.played for score in resume(driver, old).evening.scores] == [1, 1, 1]
    assert len(save_files()) == 1


def test_scores_that_could_not_be_saved_are_not_lost_to_another_evening(open_window, monkeypatch):
    old, driver = kept(FIXTURE.read_bytes()), open_window()
    with monkeypatch.context() as disk:
        disk.setattr(HeldFile, "rewrite", refuse)
        finish(driver, start(driver, "cheers"))
        driver.click("leave")
    assert len(resume(driver, old).evening.results) == 2


def test_deals_that_nobody_played_push_out_no_game(open_window):
    old, driver = kept(FIXTURE.read_bytes()), open_window()
    for _ in range(MOST_SAVES + 3):
        start(driver, "cheers", read=False).dismiss()
        driver.tick()
    assert old.exists() and len(save_files()) == MOST_SAVES + 2


def test_a_save_from_another_folder_outlasts_a_rematch(open_window, tmp_path):
    mine, driver = shutil.copy(FIXTURE, tmp_path / "mine.lantable"), open_window()
    driver.top.resume(mine)
    finish(driver, driver.top)
    driver.click("rematch")
    assert mine.exists()


@pytest.mark.parametrize("from_the_menu", [False, True])
@pytest.mark.parametrize("disk_works", [False, True])
def test_closing_the_window_asks_if_the_scoreboard_would_end(
    open_window, monkeypatch, from_the_menu, disk_works
):
    if not disk_works:
        monkeypatch.setattr(HeldFile, "rewrite", refuse)
    driver = open_window()
    finish(driver, start(driver, "cheers"))
    driver.click(*["leave"] * from_the_menu)
    driver.send(pygame.QUIT)
    if disk_works:
        assert driver.app.screens == [] and len(resume(open_window()).evening.results) == 1
    else:
        assert driver.shows("scoreboard of Pass and play")


def test_a_rematch_that_cannot_be_saved_leaves_the_scores_on_the_disk(open_window, monkeypatch):
    driver = open_window()
    finish(driver, start(driver, "cheers"))
    with monkeypatch.context() as disk:
        disk.setattr(HeldFile, "rewrite", refuse)
        driver.click("rematch")
        assert not driver.top.evening.unsaved
    (finished,) = save_files()
    driver.send(pygame.QUIT)
    assert driver.shows("it is saved") and not finished.exists()


def test_closing_the_window_in_mid_game_asks_once_and_keeps_the_game(open_window):
    driver = open_window()
    into_a_second_game(driver)
    driver.send(pygame.QUIT)
    driver.click("party.leave")
    assert driver.app.screens == [] and len(save_files()) == 1


def test_a_disk_that_fails_is_named_and_no_save_is_promised(open_window, monkeypatch):
    driver = open_window()
    with monkeypatch.context() as disk:
        disk.setattr(HeldFile, "rewrite", refuse)
        screen = start(driver, "cheers")
        assert driver.shows("cannot be saved")
        driver.send(pygame.QUIT)
        assert driver.shows("could not save it")
        driver.click("party.stay")
    play_until(driver, screen, lambda: match_of(screen).step >= 2)
    assert match_of(resume(after_a_crash(open_window))).state == match_of(screen).state


def kept(data):
    saves_folder().mkdir(parents=True, exist_ok=True)
    (path := saves_folder() / "old.lantable").write_bytes(data)
    return path


def test_a_save_of_the_first_format_opens_whole(open_window):
    kept(FIXTURE.read_bytes())
    screen = resume(open_window())
    assert isinstance(screen, PassAndPlayScreen) and match_of(screen).step == 5
    assert [score.played for score in screen.evening.scores] == [1, 1, 1]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"format": 2}, "newer"),
        ({"levels": [None]}, "damaged"),
        ({"levels": [None, None, "wizard"]}, "damaged"),
        ({"choices": {"weather": "fine"}}, "weather"),
        ({"results": {"a": [{"name": "\x1b[2J", "avatar": 0}]}}, "damaged"),
    ],
)
def test_a_save_that_cannot_be_is_refused_and_kept(open_window, changes, said):
    table, *rest = read_journal(FIXTURE.read_bytes()).entries
    path = kept(preamble(2) + b"".join(map(entry, (table | changes, *rest))))
    driver = open_window()
    driver.click("menu.resume", ("kept", path.name))
    assert driver.shows(said) and save_files() == [path]


def test_a_headless_host_passes_it_over(capsys):
    path = kept(FIXTURE.read_bytes())
    assert main(["resume", "--headless"]) and "no saved table" in capsys.readouterr().err
    assert main(["resume", "--headless", str(path)]) and "pass and play" in capsys.readouterr().err
