"""Daters among normal bots: `python -m tests.benchmarks.balance [--games N] [--seed NAME]`.

Prints game length, endings and win rates by role for each table size, and by sign at eight
daters. Exits 1 if the House content misses a target.
"""

import argparse
import json
import sys
from collections import Counter
from statistics import fmean, median

from lantable_rules import seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.roles import Ending
from tests.benchmarks.strength import play

MEDIAN_ROUNDS = (4, 10)
RAREST_ENDING = 0.05
SIGN_SPREAD = 0.25


def measure(players, games, seed, **table):
    options, bots = GAME.options(players, **table), [GAME.bots["normal"]] * players
    rounds, endings, dealt, won = [], Counter(), Counter(), Counter()
    for number in range(games):
        match = play(GAME, options, seed_from(seed, players, *table, number), bots)
        if (outcome := match.outcome) is None:
            continue
        summary = GAME.summary(match.state)
        rounds.append(summary.rounds)
        endings[outcome.reason.key.rpartition(".")[2]] += 1
        for seat, traits in enumerate(summary.traits):
            dealt.update(traits.items())
            won.update(traits.items() if seat in outcome.winners else ())
    wins = {}
    for trait, value in sorted(dealt):
        wins.setdefault(trait, {})[value] = round(won[trait, value] / dealt[trait, value], 3)
    return {
        "unfinished": games - len(rounds),
        "median_rounds": median(rounds),
        "most_rounds": max(rounds),
        "endings": {it.name.lower(): round(endings[it.name.lower()] / games, 3) for it in Ending},
        "wins": wins,
    }


def misses(name, figures):
    if figures["unfinished"]:
        yield f"{name}: a game did not end"
    if not MEDIAN_ROUNDS[0] <= figures["median_rounds"] <= MEDIAN_ROUNDS[1]:
        yield f"{name}: the median length is out of range"
    if min(figures["endings"].values()) < RAREST_ENDING:
        yield f"{name}: an ending is too rare"
    signs = figures["wins"].get("sign", {})
    for sign, rate in signs.items():
        if abs(rate / fmean(signs.values()) - 1) > SIGN_SPREAD:
            yield f"{name}: {sign} is too far from the mean"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="balance")
    args = parser.parse_args()
    tables = {str(players): measure(players, args.games, args.seed) for players in GAME.players}
    tables["8 with zodiac"] = measure(8, args.games, args.seed, zodiac="on")
    missed = [miss for name, figures in tables.items() for miss in misses(name, figures)]
    print(json.dumps({"games": args.games, "tables": tables, "missed": missed}, indent=1))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
