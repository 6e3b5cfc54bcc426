"""The working copy that one step changes, and the deck and discards in it (C8, C9)."""

from lantable_rules.game import Seat, Step, Told
from lantable_rules.games.cheers.events import Discarded, Drew, Event, Reshuffled
from lantable_rules.games.cheers.state import State
from lantable_rules.rng import Rng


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
        state = self.before._replace(
            rows=tuple(self.rows),
            hands=tuple(self.hands),
            deck=self.deck,
            face_up=self.face_up,
            face_down=tuple(self.face_down),
            counter=self.counter,
            turn=self.turn,
            phase=self.phase,
            focus=self.focus,
            toast=self.toast,
        )
        return Step(state, tuple(self.told))

    def announce(self, event: Event) -> None:
        self.told.append(Told(event, {}))

    def discard_hand(self, seat: Seat) -> None:
        hand = self.hands[seat]
        self.hands[seat] = ()
        self.face_down[seat] += hand
        self.told.append(Told(Discarded(seat, len(hand)), {seat: Discarded(seat, len(hand), hand)}))

    def refill(self, seat: Seat) -> None:
        """Draws up to the hand size, or as near to it as deck and discards allow."""
        while wanted := self.before.seating.hand_sizes[seat] - len(self.hands[seat]):
            if not self.deck:
                if not self.face_up and not any(self.face_down):
                    return
                self._reshuffle()
            cards, self.deck = self.deck[:wanted], self.deck[wanted:]
            self.hands[seat] += cards
            count = len(cards)
            self.told.append(Told(Drew(seat, count), {seat: Drew(seat, count, cards)}))

    def _reshuffle(self) -> None:
        rng = Rng(self.before.seed, self.counter)
        self.deck = tuple(rng.shuffled(sum(self.face_down, self.face_up)))
        self.face_up, self.face_down = (), [()] * len(self.hands)
        self.counter = rng.counter
        self.announce(Reshuffled(len(self.deck)))
