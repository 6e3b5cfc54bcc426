"""Runs bots. The host, the simulator and the tests all ask for a bot's move here."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from lantable_rules.game import RandomBot, Seat, heard
from lantable_rules.match import Match
from lantable_rules.rng import Rng, seed_from

Bot: TypeAlias = Callable[[Any, Sequence[Any], Rng], Any]


class BotRunner:
    """Follows one game, so that a bot's log costs no more to build in a long game."""

    def __init__(self) -> None:
        self._logs: dict[Seat, tuple[Match | None, tuple[Any, ...]]] = {}

    def task(self, match: Match, seat: Seat, bot: Bot, rng: Rng) -> Callable[[], Any]:
        """The work of choosing that seat's move. It holds only what the seat may know."""
        log = () if isinstance(bot, RandomBot) else self._log(match, seat)
        return partial(bot, match.view(seat), log, rng)

    def _log(self, match: Match, seat: Seat) -> tuple[Any, ...]:
        logged, log = self._logs.get(seat, (None, ()))
        unlogged: list[Match] = []
        for position in match.line_backwards():
            if position is logged:
                break
            unlogged.append(position)
        else:
            log = ()
        log += heard((told for each in reversed(unlogged) for told in each.events), seat)
        self._logs[seat] = next(match.line_backwards()), log
        return log


def play_out(match: Match, bots: Sequence[Bot], steps: int) -> Match:
    """The match once it has ended or gone on for `steps` more steps, the same way each time."""
    # A stream for each seat: changing one seat's bot leaves the others' luck alone.
    rngs = [Rng(seed_from("bot", match.seed.hex(), seat)) for seat in range(match.seats)]
    runner = BotRunner()
    for _ in range(steps):
        if (decision := match.pending) is None:
            break
        match = match.play({s: runner.task(match, s, bots[s], rngs[s])() for s in decision.seats})
    return match
