"""Prints the moves of some seeded games between bots, by the rules that `GAMES` offers."""

from lantable_rules import GAMES, Match, Rng, seed_from

TABLES = [
    ("cheers", 4, {}, "normal", 2),
    ("cheers", 3, {"variant": "masquerade"}, "hard", 2),
    ("daters", 7, {"zodiac": "on"}, "normal", 2),
    ("daters", 6, {}, "hard", 8),
]

for id, players, table, level, count in TABLES:
    game = GAMES[id]
    for number in range(count):
        match = Match.start(game, game.options(players, **table), seed_from("v1", number))
        bot, rng = game.bots[level], Rng(match.seed)
        while match.pending:
            seats = match.pending.seats
            match = match.play({s: bot(match.view(s), match.log(s), rng) for s in seats})
        print(match.record().answers, match.outcome)
