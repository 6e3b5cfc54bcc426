"""Version 1 of each game is played by its bots exactly as Lantable 1.0 played it."""

from hashlib import sha256

import pytest

from lantable_rules.catalog import GAMES
from lantable_rules.match import Match
from lantable_rules.rng import Rng, seed_from

# These digests came from running `moves` on Lantable 1.0. They never change.
RELEASED = [
    ("cheers", "normal", 4, 4, "ef1e3d4af91c"),
    ("cheers", "hard", 4, 1, "46f07670bb79"),
    ("daters", "normal", 5, 6, "8feb76b50d76"),
    ("daters", "hard", 5, 6, "ce97af5164cd"),
]


def moves(game, level, players, number):
    match = Match.start(game, game.options(players), seed_from("first", number))
    bot, rng = game.bots[level], Rng(seed_from("first bots", number))
    while decision := match.pending:
        match = match.play({s: bot(match.view(s), match.log(s), rng) for s in decision.seats})
    return match.record().answers


@pytest.mark.parametrize(("game", "level", "players", "deals", "digest"), RELEASED)
def test_a_seed_gives_the_game_that_the_release_gave(game, level, players, deals, digest):
    played = [moves(GAMES[game].at_version(1), level, players, n) for n in range(deals)]
    assert sha256(repr(played).encode()).hexdigest()[:12] == digest
