"""Bots playing every seat of a game, the same way each time."""

from collections.abc import Sequence
from typing import Any

from lantable_rules import Match, Rng, seed_from
from lantable_rules.game import heard


def play_out(match: Match, levels: Sequence[str], steps: int) -> Match:
    """The match once it has ended or gone on for `steps` more steps. `levels` is by seat."""
    bots = [match.game.bots[level] for level in levels]
    # A stream for each seat: changing one seat's level leaves the others' luck alone.
    rngs = [Rng(seed_from("bot", match.seed.hex(), seat)) for seat in range(match.seats)]
    logs: list[list[Any]] = [list(match.log(seat)) for seat in range(match.seats)]
    for _ in range(steps):
        if (decision := match.pending) is None:
            break
        match = match.play(
            {seat: bots[seat](match.view(seat), logs[seat], rngs[seat]) for seat in decision.seats}
        )
        for seat, log in enumerate(logs):
            log += heard(match.events, seat)
    return match
