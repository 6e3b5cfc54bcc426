import json
import os
import signal
import sys

import pytest

from lantable_client.cli.tally import tally
from lantable_client.decks.balance import Result
from lantable_rules.game import Outcome, Summary
from lantable_rules.reason import because
from tests.client.cli.conftest import finish


@pytest.fixture
def report(lantable):
    def run(game, *flags, jobs=1):
        ran = lantable("simulate", "--game", game, "--jobs", jobs, "--json", *flags)
        assert (ran.code, ran.err) == (0, "")
        return json.loads(ran.out)

    return run


def test_any_number_of_jobs_gives_the_same_report(report):
    alone = report("daters", "--games", 5, "--seed", 7)
    assert alone["games"] == alone["finished"] == sum(alone["endings"].values()) == 5
    assert report("daters", "--games", 5, "--seed", 7, jobs=2) == alone


def test_everything_that_changes_the_games_changes_the_digest(report):
    changes = [(), ("--seed", 1), ("--levels", "random"), ("--set", "variant=master")]
    digests = {report("cheers", "--games", 2, *change)["digest"] for change in changes}
    assert len(digests) == len(changes)


def test_levels_are_dealt_round_the_seats(report):
    figures = report("cheers", "--players", 4, "--games", 10, "--levels", "random,normal")
    assert figures["levels"] == ["random", "normal", "random", "normal"]
    assert figures["wins_by_level"]["normal"] == figures["wins_by_seat"][1] >= 8


def test_a_game_that_goes_on_is_cut_off_and_counted_unfinished(report, lantable, monkeypatch):
    monkeypatch.setattr("lantable_client.decks.balance.MOST_STEPS", 3)
    figures = report("cheers", "--games", 2)
    assert (figures["games"], figures["finished"], figures["decisions"]) == (2, 0, 6)
    assert figures["rounds"] is None and figures["wins_by_level"] == {"normal": 0}
    assert "2 were cut off" in lantable("simulate", "--game=cheers", "--games=2", "--jobs=1").out


def test_the_figures_of_three_known_games():
    def game(winners, ending, rounds, *roles):
        traits = tuple({"role": role} for role in roles)
        return Result(b"", 10, Outcome(winners, because(ending)), Summary(rounds, traits))

    figures = tally(
        [
            game((0, 2), "toy.end.love", 4, "lead", "suitor", "suitor"),
            game((0, 1), "toy.end.upset", 9, "suitor", "lead", "suitor"),
            Result(b"", 500, None, None),
        ],
        ["hard", "random", "hard"],
    )
    del figures["digest"], figures["levels"]
    assert figures == {
        "games": 3,
        "finished": 2,
        "decisions": 520,
        "rounds": {"min": 4, "median": 6.5, "mean": 6.5, "max": 9},
        "endings": {"love": 1, "upset": 1},
        "wins_by_level": {"hard": 2, "random": 1},
        "wins_by_seat": [2, 1, 1],
        "wins_by_trait": {
            "role": {
                "lead": {"dealt": 2, "wins": 2, "rate": 1.0},
                "suitor": {"dealt": 4, "wins": 2, "rate": 0.5},
            }
        },
    }


def test_the_text_gives_win_rates_by_role_and_sign(lantable):
    ran = lantable("simulate", "--game=daters", "--games=2", "--jobs=1", "--set=zodiac=on")
    heads = {line.split()[0] for line in ran.out.splitlines() if line}
    assert {"Rounds:", "Ending", "Level", "Role", "Sign", "Digest:"} <= heads


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_every_worker_quietly(spawn):
    screen, terminal = os.openpty()
    flags = ("--game=cheers", "--games=5000", "--jobs=2")
    process = spawn("simulate", *flags, stderr=terminal, start_new_session=True)
    os.close(terminal)
    shown = b""
    while b"s left" not in shown:
        shown += os.read(screen, 1000)
    os.killpg(process.pid, signal.SIGINT)
    # The workers share the pipe, so it ends only when they have all gone.
    assert finish(process)[:2] == (130, "")
    shown += os.read(screen, 10_000)
    os.close(screen)
    assert b"of 5000 games" in shown and b"\n" not in shown
