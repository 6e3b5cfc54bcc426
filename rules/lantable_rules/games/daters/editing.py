"""What a designer may edit in a position of Daters, and which positions are impossible."""

from collections.abc import Iterator

from lantable_rules import editing
from lantable_rules.editing import TABLE, Editing, Faces, Field, Values, seat_group, term
from lantable_rules.game import AnyGame, Seat, all_seats
from lantable_rules.games.daters.cards import DECK, FACES, sorted_hand
from lantable_rules.games.daters.options import Options
from lantable_rules.games.daters.roles import FULL_CHARM, LEADS, LEAST_CHARM, Role, Side, Sign
from lantable_rules.games.daters.state import State, Turn
from lantable_rules.reason import Refused, because

_CARDS = Faces("daters", DECK, FACES)
_NO_SIGN = "none"
_SIDES = {
    Role.MALE_LEAD: Side.MEN,
    Role.MALE_SUITOR: Side.MEN,
    Role.FEMALE_LEAD: Side.WOMEN,
    Role.FEMALE_SUITOR: Side.WOMEN,
    Role.MATCHMAKER: Side.MATCHMAKER,
}


def _fields(state: State) -> Iterator[Field]:
    seats = all_seats(len(state.roles))
    yield Field("turn", TABLE, "bench.field.turn", editing.seat_choices(seats), columns=3)
    yield _CARDS.field("top", TABLE, "bench.field.top")
    yield _CARDS.field("discards", TABLE, "bench.field.discards")
    roles = {role.name.lower(): term(role.term) for role in Role}
    signs = {sign.name.lower(): term(sign.term) for sign in Sign} | {_NO_SIGN: term("bench.none")}
    charms = editing.numbers(range(FULL_CHARM + 1))
    for seat in seats:
        group = seat_group(seat)
        yield Field(f"role/{seat}", group, "bench.field.role", roles, columns=2)
        yield Field(f"charm/{seat}", group, "bench.field.charm", charms, columns=len(charms))
        if _has_signs(state):
            yield Field(f"sign/{seat}", group, "bench.field.sign", signs)
        yield _CARDS.field(f"hand/{seat}", group, "bench.field.hand")


def _has_signs(state: State) -> bool:
    return any(sign is not None for sign in state.table.signs)


def _read(state: State) -> Values:
    values = {
        "turn": (str(state.turn.seat),),
        "top": _CARDS.names(state.pile[::-1][: editing.TOP_CARDS]),
        "discards": _CARDS.names(state.discards),
    }
    for seat, sign in enumerate(state.table.signs):
        values[f"role/{seat}"] = (state.roles[seat].name.lower(),)
        values[f"charm/{seat}"] = (str(state.charm[seat]),)
        values[f"hand/{seat}"] = _CARDS.names(state.hands[seat])
        if _has_signs(state):
            values[f"sign/{seat}"] = (_NO_SIGN if sign is None else sign.name.lower(),)
    return values


def _build(game: AnyGame, options: Options, seed: bytes, values: Values) -> State:
    seats = all_seats(len(options.sides))
    roles = tuple(Role[values[f"role/{seat}"][0].upper()] for seat in seats)
    for lead in LEADS:
        if (count := roles.count(lead)) != 1:
            raise Refused(because("bench.daters.leads", term=lead.term, count=count))
    dealt: State = game.start(options, seed).state
    sides = tuple(_SIDES[role] for role in roles)
    if sides != dealt.table.sides:
        # The sides decide the seating, and the deal refuses sides that no lobby could have.
        dealt = game.start(options._replace(sides=sides, lot=False, first=None), seed).state
    turn = Seat(int(values["turn"][0]))
    state = dealt._replace(
        table=dealt.table._replace(signs=tuple(_sign(seat, values) for seat in seats)),
        roles=roles,
        asked=(turn,),
        turn=Turn(turn, 1),
        charm=tuple(int(values[f"charm/{seat}"][0]) for seat in seats),
        hands=tuple(sorted_hand(_CARDS.cards(values[f"hand/{seat}"])) for seat in seats),
        pile=_CARDS.unplaced(options.deck, values, seed) + _CARDS.cards(values["top"][::-1]),
        discards=_CARDS.cards(values["discards"]),
    )
    _check_players(state, options.zodiac)
    return state


def _sign(seat: Seat, values: Values) -> Sign | None:
    (name,) = values.get(f"sign/{seat}", (_NO_SIGN,))
    return None if name == _NO_SIGN else Sign[name.upper()]


def _check_players(state: State, zodiac: bool) -> None:
    signs = state.table.signs
    for seat, sign in enumerate(signs):
        if seat == state.table.matchmaker:
            if sign is not None:
                raise Refused(because("bench.daters.matchmaker_sign", seat=seat))
        elif state.charm[seat] < LEAST_CHARM:
            raise Refused(because("bench.daters.charm", seat=seat, least=LEAST_CHARM))
        elif zodiac and sign is None:
            raise Refused(because("bench.daters.no_sign", seat=seat))
        elif sign is not None and (other := signs.index(sign)) != seat:
            raise Refused(because("bench.daters.same_sign", seat=other, seat_other=seat))


EDITING = Editing(
    fields=lambda state: tuple(_fields(state)),
    read=_read,
    build=_build,
    traits={("role", role.name.lower()): role.term for role in Role},
)
