"""Random decisions per CPU second for each game: `python -m tests.benchmarks.engine`.

A decision is one seat's view, its legal actions, a random pick and its share of `apply`.
Dealing is paid for in the time but not counted.
"""

import json
import random
import statistics
import time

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


def rate(game, seconds, picker):
    options = game.options(game.usual_players)
    decisions, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        decisions += playout(game, options, seed_from(picker.getrandbits(64)), picker.choice)
    return decisions / spent


def measure(seconds=0.5, repeats=5):
    """By game id, the median of several windows after one to warm up."""
    picker = random.Random(1)
    figures = {}
    for game in GAMES.values():
        rates = [rate(game, seconds, picker) for _ in range(repeats + 1)]
        figures[game.id] = round(statistics.median(rates[1:]))
    return figures


if __name__ == "__main__":
    print(json.dumps(measure()))
