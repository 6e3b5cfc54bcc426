"""Hands, the deck and the discards (C4, C8, C9)."""

from lantable_rules.cheers.events import Discarded, Drew, Event, Reshuffled
from lantable_rules.cheers.state import State, replaced
from lantable_rules.game import Told
from lantable_rules.rng import Rng


def discard_hand(state: State, seat: int, told: list[Told[Event]]) -> State:
    hand = state.hands[seat]
    told.append(Told(Discarded(seat, len(hand)), {seat: Discarded(seat, len(hand), hand)}))
    return state._replace(
        hands=replaced(state.hands, seat, ()),
        face_down=replaced(state.face_down, seat, state.face_down[seat] + hand),
    )


def refill(state: State, seat: int, told: list[Told[Event]]) -> State:
    """Draws up to the hand size, or as near to it as deck and discards allow."""
    while wanted := state.seating.hand_sizes[seat] - len(state.hands[seat]):
        if not state.deck:
            if not state.face_up and not any(state.face_down):
                break
            state = _reshuffle(state, told)
        cards = state.deck[:wanted]
        told.append(Told(Drew(seat, len(cards)), {seat: Drew(seat, len(cards), cards)}))
        hands = replaced(state.hands, seat, state.hands[seat] + cards)
        state = state._replace(hands=hands, deck=state.deck[wanted:])
    return state


def _reshuffle(state: State, told: list[Told[Event]]) -> State:
    rng = Rng(state.seed, state.counter)
    deck = tuple(rng.shuffled(sum(state.face_down, state.face_up)))
    told.append(Told(Reshuffled(len(deck)), {}))
    return state._replace(
        deck=deck, face_up=(), face_down=((),) * len(state.hands), counter=rng.counter
    )
