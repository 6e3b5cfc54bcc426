"""Worlds as one seat would guess them: likely Leads, and likely hands."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from lantable_rules.game import Seat, all_seats
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.cards import Card, Hand, Kind, sorted_hand
from lantable_rules.games.daters.odds import Odds
from lantable_rules.games.daters.sample import unseen_cards, world
from lantable_rules.games.daters.state import State
from lantable_rules.games.daters.view import View
from lantable_rules.rng import Rng

_GOLDEN = 0.6180339887498949
"""Steps of this size cover the odds more evenly than chance does."""

_HOARDED = (Kind.CUT_IN, Kind.BREAK_UP, Kind.HIDEAWAY, Kind.BUSY)
"""What players save for a match point, the dearest first."""
_MOST_SPARES = 3


def guesses(view: View, events: Sequence[ev.Event], odds: Odds, rng: Rng) -> Iterator[State]:
    pairs, limits = list(odds), list(accumulate(odds.values()))
    unseen, known = unseen_cards(view), {}
    for seat, cards in _known_cards(view, events).items():
        known[seat] = list((cards & unseen).elements())[: view.hand_sizes[seat]]
        unseen -= Counter(known[seat])
    point = rng.fraction()
    while True:
        point = (point + _GOLDEN) % 1
        leads = pairs[bisect(limits, point, hi=len(pairs) - 1)]
        pile, hands = rng.shuffled(unseen.elements()), dict[Seat, Hand]()
        for seat in rng.shuffled(view.ring):
            own = seat == view.seat
            hands[seat] = view.hand if own else _deal(view, seat, known.get(seat, []), pile)
        in_order = tuple(hands[seat] for seat in all_seats(len(hands)))
        yield world(view, leads, in_order, tuple(rng.shuffled(pile)), rng.new_seed())


def _deal(view: View, seat: Seat, known: list[Card], pile: list[Card]) -> Hand:
    """Takes a hand from the pile. After the first round, it is the pick of a few more cards."""
    wanted = view.hand_sizes[seat] - len(known)
    count = min(len(pile), wanted + min(_MOST_SPARES, view.turn.round - 1))
    offered = [pile.pop() for _ in range(count)]
    if seat == view.matchmaker:
        offered.sort(key=lambda card: (card.kind is not Kind.BREAK_UP, card.yang))
    else:
        offered.sort(key=lambda card: (*_HOARDED, card.kind).index(card.kind))
    pile[:0] = offered[wanted:]
    return sorted_hand((*known, *offered[:wanted]))


def _known_cards(view: View, events: Sequence[ev.Event]) -> dict[Seat, Counter[Card]]:
    """Cards that the seat saw in, or go into, another hand, and has not seen leave."""
    known: dict[Seat, Counter[Card]] = {seat: Counter() for seat in view.ring}
    for event in events:
        match event:
            case ev.SawHand(_, holder, tuple(cards)):
                known[holder] = Counter(cards)
            case ev.Gave(giver, taker, card) | ev.Took(taker, giver, card):
                known[giver] = known[giver] - Counter([card]) if card else Counter()
                known[taker].update([card] if card else [])
            case ev.Detached():
                pass
            case _ if card := getattr(event, "card", None):
                known[event.seat] -= Counter([card])  # type: ignore[union-attr]
    return {seat: cards for seat, cards in known.items() if seat != view.seat}
