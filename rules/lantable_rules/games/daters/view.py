"""What one seat may know, listed field by field."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lantable_rules.game import Seat, Tempo, seen_cards
from lantable_rules.games.daters.cards import DECK, Card, Hand
from lantable_rules.games.daters.events import Drew, Event, FromHand, Gave, SawHand, SawRole, Took
from lantable_rules.games.daters.roles import Role, Side, Sign
from lantable_rules.games.daters.state import Date, Glimpse, Phase, State, Turn
from lantable_rules.reason import Reason, because
from lantable_rules.setup import MOST_COPIES, Deck
from lantable_rules.validation import events_within, within

_COUNTS = range(len(DECK.rows) * len(DECK.columns) * MOST_COPIES + 1)
_AMOUNTS = range(-(2**20), 2**20)
_NUMBERS = {"count": _COUNTS, "round": _AMOUNTS, "change": _AMOUNTS, "charm": _AMOUNTS}


class Secrets(NamedTuple):
    hands: tuple[Hand, ...]
    pile: tuple[Card, ...]
    """The top card is the last."""


class View(NamedTuple):
    """Whatever goes by seat is in lobby order; `ring` says where each seat sits."""

    seat: Seat | None
    ring: tuple[Seat, ...]
    """Seats in playing order, counter-clockwise round the table."""
    first: Seat
    sides: tuple[Side, ...]
    signs: tuple[Sign | None, ...]
    matchmaker: Seat | None
    objection_seconds: int
    deck: Deck
    phase: Phase
    asked: tuple[Seat, ...]
    turn: Turn
    date: Date | None
    charm: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    pile_size: int
    discards: tuple[Card, ...]
    """Face up; the top card is the last."""
    revealed: tuple[Seat, ...]
    """Suitors whom a match-point date showed to everyone."""
    roles: tuple[Role | None, ...]
    """Those this seat has been shown, and all of them once the game is over."""
    hand: Hand
    glimpses: tuple[Glimpse, ...]
    """The last hand that this seat saw of each player it looked at."""
    secrets: Secrets | None = None
    """Only in `open_view`."""
    binding_petitions: bool = False


def view(state: State, seat: Seat | None) -> View:
    table, hands = state.table, state.hands
    if not state.asked or (seat is not None and seat == table.matchmaker):
        roles: tuple[Role | None, ...] = state.roles
    elif seat is None:
        roles = _only(state.roles, *state.revealed)
    else:
        roles = _only(state.roles, seat, *state.revealed, *state.confided[seat])
    return View(
        seat=seat,
        ring=table.ring,
        first=table.first,
        sides=table.sides,
        signs=table.signs,
        matchmaker=table.matchmaker,
        objection_seconds=table.objection_seconds,
        deck=table.deck,
        binding_petitions=table.binding_petitions,
        phase=state.phase,
        asked=state.asked,
        turn=state.turn,
        date=state.date,
        charm=state.charm,
        hand_sizes=tuple(map(len, hands)),
        pile_size=len(state.pile),
        discards=state.discards,
        revealed=state.revealed,
        roles=roles,
        hand=() if seat is None else hands[seat],
        glimpses=() if seat is None else state.glimpses[seat],
    )


def open_view(state: State) -> View:
    return view(state, None)._replace(roles=state.roles, secrets=Secrets(state.hands, state.pile))


def _only(roles: tuple[Role, ...], *shown: Seat) -> tuple[Role | None, ...]:
    """The roles of those seats, and the Matchmaker's, which is public."""
    public = Role.MATCHMAKER
    return tuple([role if role is public or s in shown else None for s, role in enumerate(roles)])


def fits(view: View, events: Sequence[Event], players: int) -> bool:
    """Whether every number in a view and its events names something at this table."""
    seats, turn = range(players), view.turn
    by_seat = view.sides, view.signs, view.charm, view.hand_sizes, view.roles
    return (
        all(len(each) == players for each in by_seat)
        and sorted(view.ring) == list(seats)
        and within(seats, view.seat, view.first, view.matchmaker, turn.seat, turn.graced)
        and within(seats, *view.asked, *view.revealed, *(view.date.partners if view.date else ()))
        and within(seats, *(glimpse.seat for glimpse in view.glimpses))
        and within(_COUNTS, view.pile_size, len(view.hand), *view.hand_sizes)
        and within(_AMOUNTS, turn.round, *view.charm)
        and events_within(events, _NUMBERS, seats)
    )


def tempo(view: View) -> Tempo:
    if view.date and view.date.match_point:
        return Tempo.SLOW
    return Tempo.QUICK if view.phase is Phase.OBJECTION else Tempo.USUAL


def disclosed(events: Sequence[Event]) -> list[Reason]:
    cards: Counter[Seat] = Counter()
    looks = []
    for event in events:
        match event:
            case Drew(seat, count):
                cards[seat] += count
            case Took(seat=seat) | Gave(target=seat):
                cards[seat] += 1
            case SawHand(seat, target):
                looks.append(because("rules.seen_hand", seat=seat, seat_other=target))
            case SawRole(seat, target):
                looks.append(because("rules.seen_role", seat=seat, seat_other=target))
    shown = sum(isinstance(each, FromHand) and each.card is not None for each in events)
    return [*looks, *seen_cards(shown, cards)]
