"""From a lobby's choices to the options of one game (D1, D2, D4, D5)."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from lantable_rules.game import Seat, all_seats
from lantable_rules.games.daters.cards import DECK, Kind
from lantable_rules.games.daters.roles import SIDE_SIZES, Side
from lantable_rules.games.daters.state import HAND_LIMIT, OPENING_HAND, TURN_DRAW
from lantable_rules.reason import Refused, because
from lantable_rules.setup import Deck, Setting, Setup

PLAYERS = range(4, 10)
OBJECTION_SECONDS = (8, 12, 20, 5)
FEWEST_INVITES = HAND_LIMIT + 1
"""Fewer could all end up with a Matchmaker who draws nothing and has no charm to give them."""

TABLE_SETTINGS = (
    Setting("matchmaker", ("auto", "none", "lot")),
    Setting("zodiac", ("off", "on")),
    Setting("seating", ("alternate", "listed")),
    Setting("objection", tuple(map(str, OBJECTION_SECONDS))),
    Setting("petition", ("refusable", "binding"), Setting("matchmaker", ("auto", "lot"))),
)
SEAT_SETTINGS = (Setting("side", ("auto", "men", "women", "matchmaker")),)


class Options(NamedTuple):
    sides: tuple[Side, ...]
    """By seat, before any lot."""
    lot: bool
    """One of the daters is drawn to be the Matchmaker."""
    zodiac: bool
    alternate: bool
    objection_seconds: int
    first: Seat | None
    """Who starts when there is no Matchmaker; `None` draws lots."""
    deck: Deck
    binding_petitions: bool = False
    """The guest of a granted petition cannot play Busy."""


def arrange(setup: Setup, lot_players: Container[int] = PLAYERS[1:]) -> Options:
    """Left alone, a table of any size in `lot_players` draws a Matchmaker."""
    sides = _filled([seat["side"] for seat in setup.seats])
    choice = setup.table["matchmaker"]
    named = Side.MATCHMAKER in sides
    if named and choice != "auto":
        raise Refused(because("daters.setup.matchmaker_named", seat=sides.index(Side.MATCHMAKER)))
    lot = choice == "lot" or (choice == "auto" and not named and len(sides) in lot_players)
    options = Options(
        sides=sides,
        lot=lot,
        zodiac=setup.table["zodiac"] == "on",
        alternate=setup.table["seating"] == "alternate",
        objection_seconds=int(setup.table["objection"]),
        first=None if lot or named else _next_to_start(setup.previous, len(sides)),
        deck=DECK.default if setup.deck is None else setup.deck,
        binding_petitions=setup.table["petition"] == "binding",
    )
    check_options(options)
    return options


def _filled(wishes: Sequence[str]) -> tuple[Side, ...]:
    """Everyone's side, with each player who has no wish joining the smaller one."""
    sides = {seat: Side[wish.upper()] for seat, wish in enumerate(wishes) if wish != "auto"}
    for seat in all_seats(len(wishes)):
        sides.setdefault(seat, min(Side.MEN, Side.WOMEN, key=list(sides.values()).count))
    return tuple(sides[seat] for seat in all_seats(len(wishes)))


def _next_to_start(previous: Any, players: int) -> Seat | None:
    """`previous` may be a view from either version of the rules."""
    if len(getattr(previous, "ring", ())) != players:
        return None
    ring: tuple[Seat, ...] = previous.ring
    return ring[(ring.index(previous.first) + 1) % players]


def check_options(options: Options) -> None:
    """Refuses options that `arrange` could not give."""
    players = len(options.sides)
    named = options.sides.count(Side.MATCHMAKER)
    if named > 1:
        raise Refused(because("daters.setup.one_matchmaker"))
    with_matchmaker = options.lot or named == 1
    if (
        players not in PLAYERS
        or (named and options.lot)
        or options.objection_seconds not in OBJECTION_SECONDS
        or options.first not in ((None,) if with_matchmaker else (None, *range(players)))
    ):
        raise Refused(because("daters.setup.bad_options"))
    _check_sides(options, daters=players - with_matchmaker)
    DECK.check(options.deck)
    check_deck(options.deck, players)


def _check_sides(options: Options, daters: int) -> None:
    fewest, most = SIDE_SIZES[0], SIDE_SIZES[-1]
    if daters < 2 * fewest:
        raise Refused(because("daters.setup.too_few_for_matchmaker"))
    if daters > 2 * most:
        raise Refused(because("daters.setup.needs_matchmaker"))
    smaller, larger = sorted((Side.MEN, Side.WOMEN), key=options.sides.count)
    if (lacking := fewest - options.sides.count(smaller)) > 0:
        raise Refused(because("daters.setup.side_too_small", term=smaller.term, n=lacking))
    if (spare := options.sides.count(larger) - options.lot - most) > 0:
        raise Refused(because("daters.setup.side_too_large", term=larger.term, n=spare))


def check_deck(deck: Deck, players: int) -> None:
    cards, needed = sum(map(sum, deck)), players * OPENING_HAND + TURN_DRAW
    if cards < needed:
        raise Refused(
            because("daters.setup.deck_too_small", players=players, needed=needed, cards=cards)
        )
    if sum(deck[Kind.INVITE]) < FEWEST_INVITES:
        raise Refused(because("daters.setup.deck_lacks_invites", fewest=FEWEST_INVITES))
