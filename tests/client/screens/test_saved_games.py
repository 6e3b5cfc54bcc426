"""The list of replays."""

import os
from datetime import datetime

from lantable_client.screens.dialogs import saved_games
from lantable_net.record.game_record import write_record
from lantable_net.storage.library import keep_replay
from lantable_rules.catalog import GAMES
from tests.client.driver import NAMES
from tests.client.positions import games_at


def keep_a_replay(game):
    match = next(match for match in games_at(game, GAMES[game].usual_players) if match.outcome)
    return keep_replay(write_record(match, NAMES[: match.seats]), game), match


def test_a_replay_is_listed_with_its_game_players_winners_and_date(open_window):
    path, match = keep_a_replay("cheers")
    os.utime(path, (0, datetime(2026, 3, 14, 21, 5).timestamp()))
    path.with_stem("torn").write_bytes(b"not a record")
    driver = open_window()
    driver.click("menu.replays")
    listed = driver.app.words.listed
    driver.until(lambda: driver.shows(f"Won by {listed(NAMES[s] for s in match.outcome.winners)}"))
    assert {"Cheers", "2026-03-14 21:05", listed(NAMES[: match.seats])} <= set(driver.texts())
    assert driver.shows("torn.lantable") and driver.faults() == []


def test_of_two_thousand_replays_only_those_in_sight_are_read(open_window, monkeypatch):
    path, _ = keep_a_replay("cheers")
    data = path.read_bytes()
    os.utime(path, (0, 10**9))
    for number in range(1999):
        path.with_stem(str(number)).write_bytes(data)
    read, read_file = [], saved_games.read_file
    monkeypatch.setattr(saved_games, "read_file", lambda path: read.append(path) or read_file(path))
    driver = open_window()
    driver.click("menu.replays")
    driver.until(lambda: driver.shows("Won by"))
    driver.app.slide("place", 1)
    assert driver.shows("Reading…")
    driver.until(lambda: driver.shows("Won by"))
    assert driver.scene.spot(("kept", path.name)) and len(read) < 20
