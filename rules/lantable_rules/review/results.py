"""What a review finds. A `step` is the position in which a move was chosen, so its effect
shows at `step + 1`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lantable_rules.game import Party, Seat
from lantable_rules.reason import Reason


class Move(NamedTuple):
    action: Any
    words: Reason
    """An order with no full stop, such as "Push a red glass to Mei"."""


class TurningPoint(NamedTuple):
    """A mistake, by what its player could know."""

    step: int
    seat: Seat
    move: Move
    better: Move
    reason: Reason
    """One sentence on what the better move does, or on the harm that this one did."""
    cost: float
    """The chance to win that was given up, from 0 to 1."""


class BestMove(NamedTuple):
    step: int
    seat: Seat
    move: Move
    reason: Reason
    gain: float
    """The chance to win that it had over a plausible other move."""


class Moment(NamedTuple):
    """The step that did most for the winners, whether by skill, a slip or luck."""

    step: int
    seat: Seat
    move: Move
    before: float
    after: float
    """The winners' chance on either side of it."""
    stood_in: bool = False
    """The clock or a stand-in made the move."""
    backfired: bool = False
    """A loser chose it, and doing nothing would have led elsewhere."""


class Review(NamedTuple):
    parties: tuple[Party, ...]
    chances: tuple[tuple[float, ...], ...]
    """By step and seat, with all cards known. A finished game's last row is its result."""
    evidence: tuple[Mapping[Seat, float], ...]
    """By step, how strongly the public events point at each seat's secret role; or empty."""
    deciding: Moment | None
    turning_points: tuple[TurningPoint, ...] = ()
    """The costliest few, in order of play."""
    best_move: BestMove | None = None


class Progress(NamedTuple):
    share: float
    """How much of the work is done. It is 1 only when the review is whole."""
    review: Review | None
    """The curve and the deciding moment come early; the verdicts only at the end."""
