"""The deal (D1-D5)."""

from collections.abc import Sequence
from itertools import zip_longest

from lantable_rules.game import Seat, Step, all_seats
from lantable_rules.games.daters.cards import cards_in
from lantable_rules.games.daters.events import Cause, Event, GameBegan
from lantable_rules.games.daters.mechanics.draft import Draft, replaced
from lantable_rules.games.daters.mechanics.turn import begin_turn
from lantable_rules.games.daters.options import Options, check_options
from lantable_rules.games.daters.roles import FULL_CHARM, LEAST_CHARM, Side, Sign, cast, seats_on
from lantable_rules.games.daters.state import OPENING_HAND, Phase, State, Table, Turn
from lantable_rules.rng import Rng


def start(options: Options, seed: bytes) -> Step[State, Event]:
    check_options(options)
    rng = Rng(seed)
    table = _lay_table(options, rng)
    sides, players = table.sides, len(table.sides)
    leads = (rng.choice(seats_on(sides, side)) for side in (Side.MEN, Side.WOMEN))
    roles = cast(sides, *leads)
    pile = tuple(rng.shuffled(cards_in(options.deck)))
    draft = Draft(
        State(
            table=table,
            roles=roles,
            seed=seed,
            counter=rng.counter,
            phase=Phase.PLAY,
            asked=(table.first,),
            turn=Turn(table.first, 1),
            date=None,
            charm=tuple(FULL_CHARM if side is Side.MATCHMAKER else LEAST_CHARM for side in sides),
            hands=((),) * players,
            pile=pile,
            discards=(),
            revealed=(),
            confided=((),) * players,
            glimpses=((),) * players,
        )
    )
    draft.announce(GameBegan(table.first, table.matchmaker))
    for seat in (table.first, *table.after(table.first)):
        draft.draw(seat, OPENING_HAND, Cause.DEAL)
    begin_turn(draft, draft.turn)
    return draft.step()


def _lay_table(options: Options, rng: Rng) -> Table:
    sides = _after_lot(options.sides, rng) if options.lot else options.sides
    players = len(sides)
    matchmaker = Seat(sides.index(Side.MATCHMAKER)) if Side.MATCHMAKER in sides else None
    ring = _alternating(sides, matchmaker) if options.alternate else all_seats(players)
    if matchmaker is not None:
        first = ring[(ring.index(matchmaker) + 1) % players]
    else:
        first = Seat(rng.below(players)) if options.first is None else options.first
    dealt: Sequence[Sign | None] = rng.shuffled(Sign) if options.zodiac else [None] * players
    signs = tuple(None if seat == matchmaker else dealt[seat] for seat in all_seats(players))
    settings = options.objection_seconds, options.deck, options.binding_petitions
    return Table(ring, first, sides, signs, matchmaker, *settings)


def _after_lot(sides: tuple[Side, ...], rng: Rng) -> tuple[Side, ...]:
    largest = max(map(sides.count, sides))
    drawn = rng.choice([seat for seat, side in enumerate(sides) if sides.count(side) == largest])
    return replaced(sides, Seat(drawn), Side.MATCHMAKER)


def _alternating(sides: tuple[Side, ...], matchmaker: Seat | None) -> tuple[Seat, ...]:
    """Sides in turn, each in lobby order. The Matchmaker sits where the two ends meet."""
    seats = all_seats(len(sides))
    daters = seats if matchmaker is None else seats[matchmaker + 1 :] + seats[:matchmaker]
    one = [seat for seat in daters if sides[seat] is sides[daters[0]]]
    other = [seat for seat in daters if seat not in one]
    pairs = zip_longest(other, one) if len(other) > len(one) else zip_longest(one, other)
    ring = (*(seat for pair in pairs for seat in pair), matchmaker)
    return tuple(seat for seat in ring if seat is not None)
