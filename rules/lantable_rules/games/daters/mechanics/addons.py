"""The add-on cards, all House: attaching them (D8, D9), what they do, and discarding them."""

from collections.abc import Callable

from lantable_rules.game import Seat
from lantable_rules.games.daters.cards import Card, Kind
from lantable_rules.games.daters.events import Attached, Cause, Detached, SawRole, Sheltered
from lantable_rules.games.daters.mechanics.draft import Draft, replaced


def attach(draft: Draft, seat: Seat, card: Card | None) -> None:
    if card is not None:
        draft.remove(seat, card)
        draft.date = draft.date.with_addon(seat, card)
        draft.announce(Attached(seat, card))


def detach(draft: Draft, *seats: Seat) -> None:
    for seat, card in draft.date.addons:
        if seat in seats:
            draft.date = draft.date.with_addon(seat, None)
            draft.discards += (card,)
            draft.announce(Detached(seat, card))


def shelter(draft: Draft, objector: Seat) -> bool:
    """Spends a Hideaway against a Break-up or Wrath, if the date has one."""
    for seat, card in draft.date.addons:
        if card.kind is Kind.HIDEAWAY:
            draft.announce(Sheltered(seat, objector))
            detach(draft, seat)
            return True
    return False


def _roses(draft: Draft, seat: Seat, partner: Seat) -> None:
    if draft.table.sides[seat] is not draft.table.sides[partner]:
        draft.change_charm(seat, +1, Cause.ROSES)


def _movie_tickets(draft: Draft, seat: Seat, partner: Seat) -> None:
    for each in draft.date.partners:
        draft.draw(each, 1, Cause.MOVIE_TICKETS)


def _heart_to_heart(draft: Draft, seat: Seat, partner: Seat) -> None:
    if partner not in draft.confided[seat]:
        draft.confided = replaced(draft.confided, seat, (*draft.confided[seat], partner))
    draft.whisper(SawRole(seat, partner, None), SawRole(seat, partner, draft.roles[partner]), seat)


_REWARDS: dict[Kind, Callable[[Draft, Seat, Seat], None]] = {
    Kind.ROSES: _roses,
    Kind.MOVIE_TICKETS: _movie_tickets,
    Kind.HEART_TO_HEART: _heart_to_heart,
}


def reward(draft: Draft) -> None:
    for seat, card in draft.date.addons:
        if effect := _REWARDS.get(card.kind):
            effect(draft, seat, draft.date.partner_of(seat))
