"""Positions of every kind, at every table size, for the tests that any game's look must pass."""

from functools import cache

from lantable_rules import Refused, seed_from
from lantable_rules.catalog import GAMES
from tests.rules.subject import play_randomly, spread

TABLES = [(game.id, players) for game in GAMES.values() for players in game.players]


@cache
def games_at(game_id, players):
    """Finished random games: the usual settings, and each other value of each setting."""
    game = GAMES[game_id]
    tables = [{}, *({s.key: value} for s in game.table_settings for value in s.values[1:3])]
    finished = []
    for number, table in enumerate(tables):
        try:
            options = game.options(players, **table)
        except Refused:
            continue
        finished.append(play_randomly(game, options, seed_from("look", players, number)))
    return finished


@cache
def of_each_kind(game_id, players, count):
    """For each kind of decision, a few positions and the one with the most options."""
    kinds = {}
    for match in games_at(game_id, players):
        for position in match.history()[:-1]:
            kinds.setdefault(position.pending.kind, []).append(position)
    chosen = []
    for positions in kinds.values():
        fullest = max(spread(positions, 60), key=lambda p: len(p.legal(p.pending.seats[0])))
        chosen += [fullest, *spread(positions, count + 2)[1:-1]]
    return chosen


def opening(game="cheers"):
    match = games_at(game, GAMES[game].usual_players)[0].history()[0]
    return match, match.pending.seats[0]
