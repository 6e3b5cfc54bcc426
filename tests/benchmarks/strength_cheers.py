"""How often one Cheers bot beats another: `python -m tests.benchmarks.strength_cheers`.

Every deal is played twice with the sides swapped. An unfinished game counts as a loss.
"""

import argparse
import json
from functools import partial

from lantable_rules import seed_from
from lantable_rules.games.cheers import GAME
from tests.benchmarks.strength import Timed, play, share, won

MATCHES = {
    "normal": ("normal", "random", GAME.options(4)),
    "hard": ("hard", "normal", GAME.options(4)),
    "search": ("hard", "hard without search", GAME.options(4)),
    "master": ("hard", "normal", GAME.options(4, variant="master")),
    "masquerade": ("hard", "normal", GAME.options(4, variant="masquerade")),
    "five": ("hard", "normal", GAME.options(5)),
}


def duel(game, name, games, seeds):
    level, rival, options = MATCHES[name]
    bots = {**game.bots, "hard without search": partial(game.bots["hard"], turns_ahead=0)}
    bot, deals, unfinished = Timed(bots[level]), [], 0
    for number in range(games // 2):
        seed = seed_from(seeds, name, number)
        teams = game.start(options, seed).state.teams[: options.players]
        wins = 0
        for side in (0, 1):
            end = play(game, options, seed, [bot if t == side else bots[rival] for t in teams])
            wins += won(end, teams.index(side))
            unfinished += end.outcome is None
        deals.append(wins / 2)
    return {
        "match": f"{level} against {rival}, {options.players} players, {options.variant}",
        "games": 2 * len(deals),
        "unfinished": unfinished,
        "wins": share(deals),
        "cpu_ms_per_decision": bot.report(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MATCHES, default=list(MATCHES))
    parser.add_argument("--games", type=int, default=1000, help="for each match; at least 4")
    parser.add_argument("--seeds", default="measure", help="names the deals; tune on another")
    parser.add_argument("--rules", type=int, choices=GAME.versions, default=GAME.rules_version)
    args = parser.parse_args()
    if args.games < 4:
        parser.error("an interval needs at least 4 games")
    game = GAME.at_version(args.rules)
    figures = {name: duel(game, name, args.games, args.seeds) for name in args.only}
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
