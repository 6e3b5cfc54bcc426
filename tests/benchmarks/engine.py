"""Random decisions per CPU second for each game: `python -m tests.benchmarks.engine`.

A decision is one seat's view, its legal actions, a random pick and its share of `apply`.
Dealing is paid for in the time but not counted.
"""

import json
import random
import statistics
import time
from itertools import count, islice

from lantable_client.cli.tally import tally
from lantable_client.decks.balance import Series
from lantable_rules import seed_from
from lantable_rules.catalog import GAMES


def playout(game, options, seed, choose):
    state, decisions = game.start(options, seed).state, 0
    while decision := game.pending(state):
        answers = {}
        for seat in decision.seats:
            answers[seat] = choose(game.legal(game.view(state, seat)))
        state = game.apply(state, answers).state
        decisions += len(answers)
    return decisions


def rate(play, seconds):
    """`play` plays one game, and says how many decisions it had."""
    decisions, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        decisions += play()
    return decisions / spent


def rates(game, seconds, repeats):
    """The bare engine and `lantable simulate` take turns. The first turn only warms up."""
    picker, options = random.Random(1), game.options(game.usual_players)
    levels = ("random",) * game.usual_players
    series, numbers = Series(game.id, options, "0", levels), count()

    def bare():
        return playout(game, options, seed_from(picker.getrandbits(64)), picker.choice)

    def simulated():
        return tally(map(series.play, islice(numbers, 5)), levels)["decisions"]

    turns = [(rate(bare, seconds), rate(simulated, seconds)) for _ in range(repeats + 1)][1:]
    return {
        "bare": round(statistics.median(bare for bare, _ in turns)),
        "simulate_share": round(statistics.median(ours / bare for bare, ours in turns), 2),
    }


def measure(seconds=0.25, repeats=15):
    return {game.id: rates(game, seconds, repeats) for game in GAMES.values()}


if __name__ == "__main__":
    print(json.dumps(measure()))
