"""The next position while one step works on it, and the small moves that effects are made of."""

from typing import TypeVar

from lantable_rules.game import Seat, Step, Told
from lantable_rules.games.daters.cards import Card, sorted_hand, without
from lantable_rules.games.daters.events import Cause, CharmChanged, Drew, Event, Reshuffled, Took
from lantable_rules.games.daters.roles import FULL_CHARM, LEAST_CHARM
from lantable_rules.games.daters.state import Date, Phase, State
from lantable_rules.rng import Rng

T = TypeVar("T")


def replaced(by_seat: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


class Draft:
    """A `State` whose fields can be assigned. It lives only inside `start` and `apply`."""

    def __init__(self, state: State) -> None:
        self._before = state
        self.table, self.roles = state.table, state.roles
        self._counter = state.counter
        self.phase, self.asked = state.phase, state.asked
        self.turn, self._date = state.turn, state.date
        self.charm = state.charm
        self.hands = list(state.hands)
        self.pile, self.discards = state.pile, state.discards
        self.revealed, self.confided, self.glimpses = state.revealed, state.confided, state.glimpses
        self._events: list[Told[Event]] = []

    def step(self) -> Step[State, Event]:
        state = self._before._replace(
            counter=self._counter,
            phase=self.phase,
            asked=self.asked,
            turn=self.turn,
            date=self._date,
            charm=self.charm,
            hands=tuple(self.hands),
            pile=self.pile,
            discards=self.discards,
            revealed=self.revealed,
            confided=self.confided,
            glimpses=self.glimpses,
        )
        return Step(state, tuple(self._events))

    @property
    def date(self) -> Date:
        assert self._date is not None, "only the steps of a date read it"
        return self._date

    @date.setter
    def date(self, date: Date) -> None:
        self._date = date

    def announce(self, event: Event) -> None:
        self._events.append(Told(event, {}))

    def whisper(self, public: Event, private: Event, *seats: Seat) -> None:
        self._events.append(Told(public, dict.fromkeys(seats, private)))

    def ask(self, phase: Phase, *seats: Seat) -> None:
        self.phase, self.asked = phase, seats

    def resume_turn(self) -> None:
        self._date = None
        self.ask(Phase.PLAY, self.turn.seat)

    def remove(self, seat: Seat, card: Card) -> None:
        self.hands[seat] = without(self.hands[seat], card)

    def spend(self, seat: Seat, card: Card) -> None:
        self.remove(seat, card)
        self.discards += (card,)

    def hand_over(self, giver: Seat, taker: Seat, card: Card) -> None:
        self.remove(giver, card)
        self.hands[taker] = sorted_hand((*self.hands[taker], card))

    def draw(self, seat: Seat, count: int, cause: Cause) -> None:
        """Draws as many of `count` cards as the pile and the discards can give (D6)."""
        while count and (self.pile or self._reshuffle()):
            cards, self.pile = sorted_hand(self.pile[-count:]), self.pile[:-count]
            self.hands[seat] = sorted_hand(self.hands[seat] + cards)
            drawn = len(cards)
            self.whisper(Drew(seat, drawn, None, cause), Drew(seat, drawn, cards, cause), seat)
            count -= drawn

    def _reshuffle(self) -> bool:
        if not self.discards:
            return False
        rng = Rng(self._before.seed, self._counter)
        self.pile, self.discards = tuple(rng.shuffled(self.discards)), ()
        self._counter = rng.counter
        self.announce(Reshuffled(len(self.pile)))
        return True

    def steal(self, seat: Seat, target: Seat, cause: Cause) -> None:
        """Takes a random card, if there is one. Only those two see which."""
        if not self.hands[target]:
            return
        rng = Rng(self._before.seed, self._counter)
        card = rng.choice(self.hands[target])
        self._counter = rng.counter
        self.hand_over(target, seat, card)
        self.whisper(Took(seat, target, None, cause), Took(seat, target, card, cause), seat, target)

    def change_charm(self, seat: Seat, change: int, cause: Cause) -> None:
        """Changes charm as far as D3 allows."""
        least = 0 if seat == self.table.matchmaker else LEAST_CHARM
        before = self.charm[seat]
        after = max(least, min(FULL_CHARM, before + change))
        if after != before:
            self.charm = replaced(self.charm, seat, after)
            self.announce(CharmChanged(seat, after - before, after, cause))
