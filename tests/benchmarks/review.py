"""How good a game's review is: `python -m tests.benchmarks.review GAME`.

Games cycle through the table sizes. Blunders come from `blunders(position, seat)` in
`tests/benchmarks/blunders_GAME.py`, which yields (kind, move); without that file, a blunder is
to pass up a certain win. Exits 1 if a figure misses its target.
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from importlib import import_module
from importlib.util import find_spec
from statistics import median

from lantable_rules import Rng, seed_from
from lantable_rules.review.defaults import Analyst
from lantable_rules.review.reviewer import MOST_TURNING_POINTS, choices, reviewing
from lantable_rules.review.verdict import judge
from tests.benchmarks.strength import play, ratio, share
from tests.rules.subject import spread, subject

FIFTHS = 5
WORLDS = 8


def games(game, level, count, seed, sizes):
    for number in range(count):
        players = sizes[number % len(sizes)]
        bots = [game.bots[level]] * players
        yield play(game, game.options(players), seed_from(seed, level, number), bots)


def calibration(matches):
    """In each fifth of the curve's range, how far the real wins are from what it said."""
    errors, counts = ([[0] * len(matches) for _ in range(FIFTHS)] for _ in range(2))
    for number, match in enumerate(matches):
        curve = next(step.review for step in reviewing(match) if step.review)
        for row in curve.chances[:-1]:
            for seat in (party.seats[0] for party in curve.parties):
                fifth = min(int(row[seat] * FIFTHS), FIFTHS - 1)
                errors[fifth][number] += curve.chances[-1][seat] - row[seat]
                counts[fifth][number] += 1
    return {
        f"{20 * fifth}-{20 * fifth + 20}%": {"points": sum(seen), **ratio(errors[fifth], seen)}
        for fifth, seen in enumerate(counts)
        if any(seen)
    }


def passed_up_wins(position, seat):
    game, view, rng = position.game, position.view(seat), Rng(seed_from("blunders"))
    worlds = [game.sample(view, rng) for _ in range(WORLDS)]

    def wins(action, world):
        answers = {s: game.fallback(game.view(world, s)) for s in position.pending.seats}
        outcome = game.outcome(game.apply(world, answers | {seat: action}).state)
        return outcome is not None and seat in outcome.winners

    legal = game.legal(view)
    if any(all(wins(action, world) for world in worlds) for action in legal):
        for action in legal:
            if not any(wins(action, world) for world in worlds):
                yield "missed win", action


def verdicts(matches, blunders, redeal):
    """Judges every move, and in each game one planted blunder of each kind that it allows."""
    mistakes, judged, named, changed = [], [], defaultdict(list), []
    for match in matches:
        analyst, history, rng = Analyst(match.game, match.seats), match.history(), Rng(match.seed)
        made, costs, planted = list(choices(match)), [], defaultdict(list)
        judged.append(0)
        for step, seat, view, events, action in made:
            for kind, blunder in blunders(history[step], seat):
                planted[kind].append((view, events, blunder))
            if verdict := judge(analyst, view, events, action):
                judged[-1] += 1
                costs += [verdict.cost.mean] * verdict.is_mistake
        mistakes.append(len(costs))
        for kind, offered in planted.items():
            verdict = judge(analyst, *rng.choice(offered))
            worse = sum(cost >= verdict.cost.mean for cost in costs)
            named[kind].append(verdict.is_mistake and worse < MOST_TURNING_POINTS)
        for step, seat, view, events, action in spread(made, 2):
            twin = match.game.view(redeal(history[step].state, seat, rng), seat)
            both = (judge(analyst, each, events, action) for each in (view, twin))
            changed.append(next(both) != next(both))
    every = [found for kind in named.values() for found in kind]
    return {
        "hard_moves_called_mistakes": {"moves": sum(judged), **ratio(mistakes, judged)},
        "blunders_named": {"planted": len(every), **share(every)} if len(every) > 1 else None,
        "blunders_named_by_kind": {kind: [sum(it), len(it)] for kind, it in named.items()},
        "verdicts_changed_by_a_redeal": [sum(changed), len(changed)],
    }


def cpu_seconds(matches):
    seconds = []
    for match in matches:
        began = time.process_time()
        list(reviewing(match))
        seconds.append(round(time.process_time() - began, 1))
    steps = median(match.step for match in matches)
    return {"median": median(seconds), "most": max(seconds), "median_steps": steps}


def misses(figures):
    for name, fifth in figures["wins_less_curve"].items():
        if abs(fifth["value"]) > 0.08:
            yield f"the curve at {name}"
    if not figures["blunders_named"] or figures["blunders_named"]["value"] < 0.8:
        yield "blunders named"
    if figures["hard_moves_called_mistakes"]["value"] > 0.05:
        yield "hard moves called mistakes"
    if figures["verdicts_changed_by_a_redeal"][0]:
        yield "verdicts changed by a redeal"
    if figures["cpu_seconds"]["median"] > 15:
        yield "time"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=100, help="for the curve, at each level")
    parser.add_argument("--judged", type=int, default=30, help="of the hard games, for verdicts")
    parser.add_argument("--timed", type=int, default=4, help="of the hard games, reviewed whole")
    parser.add_argument("--players", type=int, nargs="+", help="table sizes (default: all)")
    parser.add_argument("--seed", default="review", help="names the deals; tune on another")
    args = parser.parse_args()
    tested, own = subject(args.game), f"tests.benchmarks.blunders_{args.game.rpartition('.')[2]}"
    blunders = import_module(own).blunders if find_spec(own) else passed_up_wins
    hard, normal = (
        list(games(tested.game, level, args.games, args.seed, args.players or tested.game.players))
        for level in ("hard", "normal")
    )
    figures = {
        "wins_less_curve": calibration([match for match in hard + normal if match.outcome]),
        **verdicts(hard[: args.judged], blunders, tested.probe.redeal),
        "cpu_seconds": cpu_seconds(hard[: args.timed]),
    }
    missed = list(misses(figures))
    print(json.dumps({**figures, "missed": missed}, indent=1))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
