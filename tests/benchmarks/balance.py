"""Daters among hard bots: `python -m tests.benchmarks.balance [--games N] [--seed NAME]`.

Prints game length, endings and win rates by role for each default table, and by sign at eight
players. Each deal in which the Matchmaker used Grace is played again without it, to show what
Grace gains. Exits 1 if the House content misses a target.
"""

import argparse
import json
import sys
from collections import Counter
from math import sqrt
from statistics import fmean, median, stdev

from lantable_rules import seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import EndTurn, Grace
from lantable_rules.games.daters.events import Gave
from lantable_rules.games.daters.roles import Ending
from tests.benchmarks.strength import Z95, play, won

MEDIAN_ROUNDS = (4, 10)
ROLE_WINS = (0.25, 0.68)
RAREST_ENDING = 0.05
SIGN_SPREAD = 0.25
HARD = GAME.bots["hard"]


def without_grace(view, events, rng):
    """The hard bot plays its skills first, so only the end of its turn is left."""
    action = HARD(view, events, rng)
    return EndTurn() if isinstance(action, Grace) else action


def gain_from_grace(match):
    """1 if Grace won the Matchmaker this deal, -1 if it lost it, or else 0."""
    if not any(isinstance(event, Gave) for event in match.log(None)):
        return 0
    other = play(GAME, match.options, match.seed, [without_grace] * match.seats)
    matchmaker = match.state.table.matchmaker
    return won(match, matchmaker) - won(other, matchmaker)


def mean_with_interval(values):
    mean, reach = fmean(values), Z95 * stdev(values) / sqrt(len(values))
    return {"value": round(mean, 3), "ci95": [round(mean - reach, 3), round(mean + reach, 3)]}


def measure(players, games, seed, **table):
    """The table's figures, and each deal's gain from Grace if it is a default table."""
    options, bots = GAME.options(players, **table), [HARD] * players
    rounds, endings, dealt, wins, gains = [], Counter(), Counter(), Counter(), []
    for number in range(games):
        match = play(GAME, options, seed_from(seed, players, *table, number), bots)
        if (outcome := match.outcome) is None:
            continue
        if options.lot and not table:
            gains.append(gain_from_grace(match))
        summary = GAME.summary(match.state)
        rounds.append(summary.rounds)
        endings[outcome.reason.key.rpartition(".")[2]] += 1
        for seat, traits in enumerate(summary.traits):
            dealt.update(traits.items())
            wins.update(traits.items() if seat in outcome.winners else ())
    rates = {}
    for trait, value in sorted(dealt):
        rates.setdefault(trait, {})[value] = round(wins[trait, value] / dealt[trait, value], 3)
    figures = {
        "unfinished": games - len(rounds),
        "median_rounds": median(rounds),
        "most_rounds": max(rounds),
        "endings": {it.name.lower(): round(endings[it.name.lower()] / games, 3) for it in Ending},
        "wins": rates,
        "grace": mean_with_interval(gains) if len(gains) > 1 else None,
    }
    return figures, gains


def misses(name, figures):
    if figures["unfinished"]:
        yield f"{name}: a game did not end"
    if not MEDIAN_ROUNDS[0] <= figures["median_rounds"] <= MEDIAN_ROUNDS[1]:
        yield f"{name}: the median length is out of range"
    if min(figures["endings"].values()) < RAREST_ENDING:
        yield f"{name}: an ending is too rare"
    for role, rate in figures["wins"]["role"].items():
        if not ROLE_WINS[0] <= rate <= ROLE_WINS[1]:
            yield f"{name}: {role} wins too often or too seldom"
    signs = figures["wins"].get("sign", {})
    for sign, rate in signs.items():
        if abs(rate / fmean(signs.values()) - 1) > SIGN_SPREAD:
            yield f"{name}: {sign} is too far from the mean"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seed", default="balance")
    args = parser.parse_args()
    runs = {str(players): measure(players, args.games, args.seed) for players in GAME.players}
    runs["8 with zodiac"] = measure(8, args.games, args.seed, zodiac="on")
    tables = {name: figures for name, (figures, _) in runs.items()}
    grace = mean_with_interval([gain for _, gains in runs.values() for gain in gains])
    missed = [miss for name, figures in tables.items() for miss in misses(name, figures)]
    missed += ["Grace gains nothing"] * (grace["value"] <= 0)
    report = {"games": args.games, "tables": tables, "grace": grace, "missed": missed}
    print(json.dumps(report, indent=1))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
