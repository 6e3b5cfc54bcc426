"""An analysis for any game, by playing it out with `normal` bots. It is slow and rough."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from lantable_rules.game import AnyGame, Party, Seat, Told, Trial, all_seats
from lantable_rules.reason import Reason, because
from lantable_rules.rng import Rng

PLAYOUTS = 12
MOST_STEPS = 400


class Analyst:
    """A game's `Analysis`, with every gap filled."""

    def __init__(self, game: AnyGame, seats: int) -> None:
        self.game, self.seats = game, all_seats(seats)
        own = game.analysis
        self.parties = own.parties or self._each_alone
        self.chances = own.chances or self._played_out
        self.evidence = own.evidence
        self.candidates = own.candidates or game.legal
        self.trials = own.trials or self._sampled
        self.budget = own.budget
        self.describe = own.describe or _named
        self.explain = own.explain or _wins_more
        self.criticise = own.criticise or self.explain

    def _each_alone(self, state: Any) -> Sequence[Party]:
        return [Party(because("review.player", seat=seat), (seat,)) for seat in self.seats]

    def _played_out(self, state: Any, told: Sequence[Told[Any]], rng: Rng) -> Sequence[float]:
        games = [self._winners(state, {}, rng) for _ in range(PLAYOUTS)]
        return [sum(seat in winners for winners in games) / PLAYOUTS for seat in self.seats]

    def _sampled(self, view: Any, events: Sequence[Any], rng: Rng) -> Iterator[Trial[Any]]:
        while True:
            world = self.game.sample(view, rng)
            # A view need not name its seat, but the world's view of that seat is this one.
            seat = next(seat for seat in self.seats if self.game.view(world, seat) == view)
            yield partial(self._wins, world, seat, rng.new_seed())

    def _wins(self, world: Any, seat: Seat, luck: bytes, action: Any) -> float:
        return float(seat in self._winners(world, {seat: action}, Rng(luck)))

    def _winners(self, state: Any, given: Mapping[Seat, Any], rng: Rng) -> tuple[Seat, ...]:
        game, bot = self.game, self.game.bots["normal"]
        for _ in range(MOST_STEPS):
            if (decision := game.pending(state)) is None:
                break
            answers = {
                seat: given[seat] if seat in given else bot(game.view(state, seat), (), rng)
                for seat in decision.seats
            }
            state, given = game.apply(state, answers).state, {}
        outcome = game.outcome(state)
        return outcome.winners if outcome else ()


def _named(view: Any, action: Any) -> Reason:
    return because("review.move", name=type(action).__name__)


def _wins_more(view: Any, events: Sequence[Any], better: Any, worse: Any) -> Reason:
    return because("review.wins_more")
