"""What every measurement of bot strength needs: seeded games, thinking times and 95% intervals."""

import time
from math import sqrt
from statistics import fmean, stdev

from lantable_rules import Match
from lantable_rules.bots import play_out

Z95 = 1.96
MOST_STEPS = 5000


class Timed:
    """A bot that notes the CPU time of each decision."""

    def __init__(self, bot):
        self.bot = bot
        self.seconds = []

    def __call__(self, view, events, rng):
        began = time.process_time()
        action = self.bot(view, events, rng)
        self.seconds.append(time.process_time() - began)
        return action

    def report(self):
        ms = sorted(1000 * seconds for seconds in self.seconds)
        marks = {"median": ms[len(ms) // 2], "p99": ms[len(ms) * 99 // 100], "max": ms[-1]}
        return {name: round(value, 1) for name, value in marks.items()}


def play(game, options, seed, bots):
    """A match with `bots[seat]` in each seat; unfinished after `MOST_STEPS`."""
    return play_out(Match.start(game, options, seed), bots, MOST_STEPS)


def won(match, seat):
    return match.outcome is not None and seat in match.outcome.winners


def _estimate(value, low, high):
    return {"value": round(value, 3), "ci95": [round(low, 3), round(high, 3)]}


def share(deals):
    """A win rate from each deal's share of wins.

    Games on one deal are not independent, so the Wilson interval, which stays sound near 100%,
    uses the number of independent games that would give the variance seen between deals.
    """
    rate, variance = fmean(deals), stdev(deals) ** 2
    games = len(deals) * (rate * (1 - rate) / variance if variance else 1)
    pull = Z95**2 / games
    middle = (rate + pull / 2) / (1 + pull)
    reach = Z95 * sqrt(rate * (1 - rate) / games + pull / (4 * games)) / (1 + pull)
    return _estimate(rate, middle - reach, middle + reach)


def ratio(wins, baseline_wins):
    """One bot's wins over another's on the same deals, with a delta-method interval."""
    baseline = fmean(baseline_wins)
    value = fmean(wins) / baseline
    residuals = [a - value * b for a, b in zip(wins, baseline_wins, strict=True)]
    reach = Z95 * stdev(residuals) / sqrt(len(wins)) / baseline
    return _estimate(value, value - reach, value + reach)
