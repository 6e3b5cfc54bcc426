"""The working copy that one step changes, and the deck and discards in it (C8, C9)."""

from collections.abc import Callable
from functools import cache

from lantable_rules.game import Step, Told
from lantable_rules.games.cheers.events import Discarded, Drew, Event, Reshuffled
from lantable_rules.games.cheers.state import State
from lantable_rules.rng import Rng


# Events are immutable and few are possible, so each is built only once.
@cache
def _public(kind: Callable[..., Event], *fields: object) -> Told[Event]:
    return Told(kind(*fields), {})


class Draft:
    """Lives only inside a step. The state it came from is never touched."""

    def __init__(self, state: State) -> None:
        self.before = state
        self.rows = list(state.rows)
        self.hands = list(state.hands)
        self.deck = state.deck
        self.face_up = state.face_up
        self.face_down = list(state.face_down)
        self.counter = state.counter
        self.turn = state.turn
        self.phase = state.phase
        self.focus = state.focus
        self.toast = state.toast
        self.told: list[Told[Event]] = []

    def step(self) -> Step[State, Event]:
        before = self.before
        state = State(
            before.options,
            before.seating,
            before.teams,
            before.goals,
            tuple(self.rows),
            tuple(self.hands),
            self.deck,
            self.face_up,
            tuple(self.face_down),
            before.seed,
            self.counter,
            self.turn,
            self.phase,
            self.focus,
            self.toast,
        )
        return Step(state, tuple(self.told))

    def announce(self, kind: Callable[..., Event], *fields: object) -> None:
        """Tells everyone the event `kind(*fields)`."""
        self.told.append(_public(kind, *fields))

    def discard_hand(self, seat: int) -> None:
        hand = self.hands[seat]
        self.hands[seat] = ()
        self.face_down[seat] += hand
        self.told.append(Told(Discarded(seat, len(hand)), {seat: Discarded(seat, len(hand), hand)}))

    def refill(self, seat: int) -> None:
        """Draws up to the hand size, or as near to it as deck and discards allow."""
        while wanted := self.before.seating.hand_sizes[seat] - len(self.hands[seat]):
            if not self.deck:
                if not self.face_up and not any(self.face_down):
                    return
                self._reshuffle()
            cards, self.deck = self.deck[:wanted], self.deck[wanted:]
            self.hands[seat] += cards
            count = len(cards)
            self.told.append(
                Told(_public(Drew, seat, count).public, {seat: Drew(seat, count, cards)})
            )

    def _reshuffle(self) -> None:
        rng = Rng(self.before.seed, self.counter)
        self.deck = tuple(rng.shuffled(sum(self.face_down, self.face_up)))
        self.face_up, self.face_down = (), [()] * len(self.hands)
        self.counter = rng.counter
        self.announce(Reshuffled, len(self.deck))
