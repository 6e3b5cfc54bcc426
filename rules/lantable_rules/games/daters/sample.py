"""A world that fits a view."""

from collections import Counter
from functools import lru_cache
from itertools import islice, product

from lantable_rules.game import Seat, all_seats
from lantable_rules.games.daters.cards import Card, Hand, cards_in, sorted_hand
from lantable_rules.games.daters.roles import LEADS, Role, Side, cast, seats_on
from lantable_rules.games.daters.state import State, Table
from lantable_rules.games.daters.view import View
from lantable_rules.rng import Rng


@lru_cache(maxsize=1024)
def possible_leads(
    sides: tuple[Side, ...], shown: tuple[Role | None, ...]
) -> tuple[tuple[Seat, Seat], ...]:
    """Each (male Lead, female Lead) that the roles shown to a seat still allow."""

    def candidates(side: Side) -> list[Seat]:
        seats = seats_on(sides, side)
        known = [seat for seat in seats if shown[seat] in LEADS]
        return known or [seat for seat in seats if shown[seat] is None]

    return tuple(product(candidates(Side.MEN), candidates(Side.WOMEN)))


def unseen_cards(view: View) -> Counter[Card]:
    """The cards in the pile and in other hands."""
    attached = [card for _, card in view.date.addons] if view.date else []
    return Counter(cards_in(view.deck)) - Counter((*view.hand, *view.discards, *attached))


def sample(view: View, rng: Rng) -> State:
    me, seats = view.seat, all_seats(len(view.ring))
    leads = rng.choice(possible_leads(view.sides, view.roles))
    unseen = iter(rng.shuffled(unseen_cards(view).elements()))
    hands = tuple(
        view.hand if seat == me else sorted_hand(islice(unseen, view.hand_sizes[seat]))
        for seat in seats
    )
    return world(view, leads, hands, tuple(unseen), rng.new_seed())


def world(
    view: View,
    leads: tuple[Seat, Seat],
    hands: tuple[Hand, ...],
    pile: tuple[Card, ...],
    seed: bytes,
) -> State:
    """The view with its secrets filled in."""
    me, seats = view.seat, all_seats(len(view.ring))
    common = (me, view.matchmaker, *view.revealed)
    confided = tuple(s for s in seats if view.roles[s] is not None and s not in common)
    return State(
        table=Table(*(getattr(view, field) for field in Table._fields)),
        roles=cast(view.sides, *leads),
        seed=seed,
        counter=0,
        phase=view.phase,
        asked=view.asked,
        turn=view.turn,
        date=view.date,
        charm=view.charm,
        hands=hands,
        pile=pile,
        discards=view.discards,
        revealed=view.revealed,
        confided=tuple(confided if seat == me else () for seat in seats),
        glimpses=tuple(view.glimpses if seat == me else () for seat in seats),
    )
