"""Fits the weights of the Daters review, and writes them to `analysis/weights.py`.

`uv run --with numpy python -m tests.benchmarks.fit_daters [--games N]`

Run it after changing the facts, the bots or the default deck. No benchmark uses its games.
"""

import argparse
from pathlib import Path

import numpy as np

from lantable_rules import Rng, seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.analysis import estimate, weights
from lantable_rules.games.daters.analysis.playout import Position, hard_move, normal_move
from lantable_rules.games.daters.bots.belief import Evidence

FACTS = estimate.Facts._fields
WIDTH = 2 * len(FACTS)
MOST_COUPLES = 7
ONE_STEP_IN = 5
RIDGE = 8.0


def tables():
    """Mostly default tables; also some of version 1, and some with signs."""
    for players in GAME.players:
        yield from [GAME.options(players)] * 4
        yield GAME.options(players, zodiac="on")
        yield GAME.at_version(1).options(players)


def examples(options, rng):
    """From one game: each couple's row, and which couple ended it."""
    state = GAME.start(options, rng.new_seed()).state
    hard_share = rng.choice((0, 0.5, 1, 1))
    levels = [hard_move if rng.fraction() < hard_share else normal_move for _ in state.roles]
    start = Position(state, Evidence(GAME.view(state, None)))
    *line, end = start.onwards(lambda view, *rest: levels[view.seat](view, *rest), rng, 1500)
    for position in () if end.state.asked else line:
        if position.state.date is None and rng.below(ONE_STEP_IN) == 0:
            couples, rows = zip(*estimate.rows(position), strict=True)
            ended = [{*couple[:2]} for couple in couples].index({*end.state.date.partners})
            padded = np.zeros((MOST_COUPLES, WIDTH), np.float32)
            padded[: len(rows)] = rows
            yield padded, len(rows), ended


def fit(rows, counts, ended):
    """Newton's method. The first row of an example has the Leads' weights, and the rest share."""
    absent = np.arange(MOST_COUPLES) >= counts[:, None]
    truth = np.eye(MOST_COUPLES, dtype=np.float32)[ended]
    leads, suitors = rows[:, 0], rows[:, 1:]

    def summed(shares):
        return np.hstack([shares[:, :1] * leads, np.einsum("ec,ecw->ew", shares[:, 1:], suitors)])

    fitted = np.zeros(2 * WIDTH, np.float32)
    for _ in range(7):
        scores = np.exp(np.column_stack([leads @ fitted[:WIDTH], suitors @ fitted[WIDTH:]]))
        scores[absent] = 0
        chances = scores / scores.sum(1, keepdims=True)
        means = summed(chances)
        curvature = RIDGE * np.eye(2 * WIDTH) - means.T @ means
        for couple in range(MOST_COUPLES):
            part = slice(WIDTH, None) if couple else slice(WIDTH)
            curvature[part, part] += (chances[:, [couple]] * rows[:, couple]).T @ rows[:, couple]
        slope = summed(truth - chances).sum(0, dtype=float) - RIDGE * fitted
        fitted += np.linalg.solve(curvature, slope)
    return fitted


def source(fitted):
    lines = [
        '"""Written by `tests/benchmarks/fit_daters.py`.',
        "",
        "For each of `estimate.Facts`: its weight, and its added weight near a match point.",
        '"""',
        "",
        "_FITTED = {",
        "    # The two Leads, then a Suitor with a Lead.",
    ]
    for name, four in zip(FACTS, fitted.reshape(4, -1).T, strict=True):
        lines.append(f'    "{name}": ({", ".join(f"{each:.2f}" for each in four)}),')
    lines += [
        "}",
        "LEADS = tuple(each[column] for column in (0, 1) for each in _FITTED.values())",
        "SUITOR = tuple(each[column] for column in (2, 3) for each in _FITTED.values())",
    ]
    return "\n".join(lines) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4320)
    offered, found = list(tables()), []
    for number in range(parser.parse_args().games):
        found += examples(offered[number % len(offered)], Rng(seed_from("fit", number)))
    fitted = fit(*map(np.array, zip(*found, strict=True)))
    Path(weights.__file__).write_text(source(fitted), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
