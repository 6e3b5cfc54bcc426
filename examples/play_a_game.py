"""Plays one game of Cheers through `lantable_rules` alone: no window, no network.

python examples/play_a_game.py
"""

from lantable_rules import NEWEST_GAMES, Match, Rng, seed_from

game = NEWEST_GAMES["cheers"]
match = Match.start(game, game.options(players=4), seed_from("example"))
rng = Rng(seed_from("example bots"))

while decision := match.pending:
    answers = {}
    for seat in decision.seats:
        if seat == 0:
            # Our own seat: any legal action will do.
            answers[seat] = rng.choice(match.legal(seat))
        else:
            # A bot gets only what its seat may know.
            answers[seat] = game.bots["normal"](match.view(seat), match.log(seat), rng)
    # A move returns a new match, and the old one stays as it was.
    match = match.play(answers)

print(f"Seats {match.outcome.winners} won after {match.step} steps.")
