"""A world that fits a view."""

from collections import Counter
from itertools import islice

from lantable_rules.daters.cards import Card, cards_of, sorted_hand
from lantable_rules.daters.roles import LEADS, Side, cast, seats_on
from lantable_rules.daters.state import State, Table
from lantable_rules.daters.view import View
from lantable_rules.rng import Rng


def possible_leads(view: View, side: Side) -> tuple[int, ...]:
    """Who may be that side's Lead, given the roles that this seat has been shown."""
    seats = seats_on(view.sides, side)
    known = tuple(seat for seat in seats if view.roles[seat] in LEADS)
    return known or tuple(seat for seat in seats if view.roles[seat] is None)


def unseen_cards(view: View) -> Counter[Card]:
    """The cards in the pile and in other hands."""
    attached = [card for _, card in view.date.addons] if view.date else []
    return Counter(cards_of(view.deck)) - Counter((*view.hand, *view.discards, *attached))


def sample(view: View, rng: Rng) -> State:
    me, seats = view.seat, range(len(view.ring))
    leads = [rng.choice(possible_leads(view, side)) for side in (Side.MEN, Side.WOMEN)]
    unseen = iter(rng.shuffled(unseen_cards(view).elements()))
    hands = tuple(
        view.hand if seat == me else sorted_hand(islice(unseen, view.hand_sizes[seat]))
        for seat in seats
    )
    common = (me, view.matchmaker, *view.revealed)
    confided = tuple(s for s in seats if view.roles[s] is not None and s not in common)
    return State(
        table=Table(*(getattr(view, field) for field in Table._fields)),
        roles=cast(view.sides, *leads),
        seed=rng.new_seed(),
        counter=0,
        phase=view.phase,
        asked=view.asked,
        turn=view.turn,
        date=view.date,
        charm=view.charm,
        hands=hands,
        pile=tuple(unseen),
        discards=view.discards,
        revealed=view.revealed,
        confided=tuple(confided if seat == me else () for seat in seats),
        glimpses=tuple(view.glimpses if seat == me else () for seat in seats),
    )
