import os

import pytest

from lantable_rules.catalog import GAMES
from tests.net.simulation import simulate, simulate_many

RUNS = int(os.environ.get("LANTABLE_SIMULATIONS", "200"))


def test_every_party_ends_with_no_seen_step_lost_and_every_view_right():
    faults = simulate_many(range(RUNS))
    met = {"drop", "half open", "restart", "crash", "torn write", "close", "duplicate", "cover"}
    assert met | {
        "more joins than seats",
        "start against leave",
        "outage",
        "rename",
        "take-back",
        "rest and return",
    } <= set(faults)


@pytest.mark.parametrize("game", GAMES)
def test_so_does_an_oversubscribed_party_at_each_game(game):
    assert any(key.startswith("net.verified") for key in simulate(0, game, crowded=True))
