"""How a Cheers team that is a player short fares: `python -m tests.benchmarks.balance_cheers`.

All the bots are hard. A fair share is one over the number of teams. Exits 1 if, in Masquerade,
the short team's wins are further from it than a third.
"""

import argparse
import json
import sys
from statistics import median

from lantable_rules import seed_from
from lantable_rules.games.cheers import GAME
from tests.benchmarks.strength import play, share

SPLITS = {"2+1": (3, "two"), "3+2": (5, "two"), "2+2+1": (5, "three")}


def measure(game, split, variant, games, seed):
    players, teams = SPLITS[split]
    options, bots = game.options(players, variant=variant, teams=teams), [game.bots["hard"]]
    wins, rounds = [], []
    for number in range(games):
        match = play(game, options, seed_from(seed, split, variant, number), bots * players)
        summary = game.summary(match.state)
        wins.append(summary.traits[match.outcome.winners[0]]["team_size"] == "short")
        rounds.append(summary.rounds)
    return {"fair": 1 / options.team_count, "wins": share(wins), "median_rounds": median(rounds)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each split")
    parser.add_argument("--splits", nargs="+", choices=SPLITS, default=list(SPLITS))
    parser.add_argument("--variant", choices=("masquerade", "classic"), default="masquerade")
    parser.add_argument("--rules", type=int, choices=GAME.versions, default=GAME.rules_version)
    parser.add_argument("--seed", default="balance", help="names the deals; tune on another")
    args = parser.parse_args()
    game = GAME.at_version(args.rules)
    tables = {it: measure(game, it, args.variant, args.games, args.seed) for it in args.splits}
    print(json.dumps({"games": args.games, "variant": args.variant, **tables}, indent=1))
    unfair = any(abs(it["wins"]["value"] / it["fair"] - 1) > 1 / 3 for it in tables.values())
    return int(unfair and args.variant == "masquerade")


if __name__ == "__main__":
    sys.exit(main())
