"""How much better each Daters bot is than the one below it, as JSON.

`python -m tests.benchmarks.strength_daters [--games N] [--seed NAME] [--players N] [--rules N]`

Each deal is played twice: by the weaker level alone, then with the stronger level in one seat.
That seat moves round the table from deal to deal.
"""

import argparse
import json

from lantable_rules import seed_from
from lantable_rules.games.daters import GAME
from tests.benchmarks.strength import Timed, play, ratio, share, won

TARGETS = {("normal", "random"): 1.5, ("hard", "normal"): 1.2}


def compare(pairs):
    """Figures from each deal's (win, baseline win). A handful of deals may give no ratio."""
    wins, baseline = zip(*pairs, strict=True)
    if len(pairs) < 2 or not any(baseline):
        return {"deals": len(pairs)}
    return {
        "deals": len(pairs),
        "ratio": ratio(wins, baseline),
        "wins": share(wins),
        "baseline_wins": share(baseline),
    }


def measure(stronger, weaker, games, seed, players=7, game=GAME):
    options, timed = game.options(players), Timed(stronger)
    by_role = {}
    for number in range(games):
        deal, seat = seed_from(seed, number), number % players
        alone = play(game, options, deal, [weaker] * players)
        mixed = play(game, options, deal, [timed if s == seat else weaker for s in range(players)])
        role = alone.state.roles[seat].name.lower().rpartition("_")[2]
        by_role.setdefault(role, []).append((won(mixed, seat), won(alone, seat)))
    return {
        **compare([pair for pairs in by_role.values() for pair in pairs]),
        "by_role": {role: compare(pairs) for role, pairs in sorted(by_role.items())},
        "ms_per_decision": timed.report(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1050)
    parser.add_argument("--seed", default="strength")
    parser.add_argument("--players", type=int, default=7, choices=GAME.players)
    parser.add_argument("--rules", type=int, choices=GAME.versions, default=GAME.rules_version)
    args = parser.parse_args()
    game, report = GAME.at_version(args.rules), {}
    for (stronger, weaker), target in TARGETS.items():
        bots = game.bots[stronger], game.bots[weaker]
        figures = measure(*bots, args.games, args.seed, args.players, game)
        report[f"{stronger} among {weaker}"] = {"target": target, **figures}
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    main()
