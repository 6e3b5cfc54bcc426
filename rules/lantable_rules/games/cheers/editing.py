"""What a designer may edit in a position of Cheers, and which positions are impossible."""

from collections.abc import Iterator, Sequence

from lantable_rules import editing
from lantable_rules.editing import TABLE, Editing, Faces, Field, Values, seat_group, term
from lantable_rules.game import AnyGame, all_seats
from lantable_rules.games.cheers.cards import DECK, FACES, GLASS_NAMES, GLASSES
from lantable_rules.games.cheers.goals import GOALS, Goal
from lantable_rules.games.cheers.mechanics.draft import Draft
from lantable_rules.games.cheers.mechanics.victory import judge
from lantable_rules.games.cheers.options import SPLITS, TEAM_NAMES, Options, is_split, team_term
from lantable_rules.games.cheers.state import ROW_LIMIT, State, player
from lantable_rules.reason import Reason, Refused, because

_CARDS = Faces("cheers", DECK, FACES)


def _row_owner(state: State, row: int) -> Reason:
    is_virtual = row >= state.options.players
    return term(team_term(state.teams[row])) if is_virtual else seat_group(row)


def _turn_names(state: State) -> list[str]:
    """With uneven teams a seat comes up more than once before the order repeats: "2", "2/1"."""
    order = state.seating.order
    earlier = (order[:turn].count(seat) for turn, seat in enumerate(order))
    return [f"{seat}/{n}" if n else str(seat) for seat, n in zip(order, earlier, strict=True)]


def _turn_label(state: State, turn: int) -> Reason:
    at_turn = state._replace(turn=turn)
    seat = player(at_turn)
    if state.seating.order.count(seat) == 1:
        return seat_group(seat)
    return because("bench.cheers.turn", seat=seat, seat_next=player(at_turn, turns_ahead=1))


def _fields(state: State) -> Iterator[Field]:
    seats, teams = all_seats(state.options.players), TEAM_NAMES[: len(state.goals)]
    turns = {name: _turn_label(state, turn) for turn, name in enumerate(_turn_names(state))}
    yield Field("turn", TABLE, "bench.field.turn", turns, columns=3 if len(turns) <= 6 else 2)
    yield _CARDS.field("top", TABLE, "bench.field.top")
    yield _CARDS.field("discards", TABLE, "bench.field.discards")
    glasses = {name: term(f"cheers.deck.{name}") for name in GLASS_NAMES}
    for team, name in enumerate(teams):
        yield Field(f"goal/{name}", term(team_term(team)), "bench.field.goal", glasses, True, 5)
    for row in range(len(state.rows)):
        yield _CARDS.field(f"row/{row}", _row_owner(state, row), "bench.field.row")
    for seat in seats:
        yield _CARDS.field(f"hand/{seat}", seat_group(seat), "bench.field.hand")
        yield _CARDS.field(f"face_down/{seat}", seat_group(seat), "bench.field.face_down")
        if state.options.variant == "masquerade":
            names = {name: term(team_term(team)) for team, name in enumerate(teams)}
            yield Field(f"team/{seat}", seat_group(seat), "bench.field.team", names, columns=3)


def _read(state: State) -> Values:
    values = {
        "turn": (_turn_names(state)[state.turn % len(state.seating.order)],),
        "top": _CARDS.names(state.deck[: editing.TOP_CARDS]),
        "discards": _CARDS.names(state.face_up),
    }
    for name, goal in zip(TEAM_NAMES, state.goals, strict=False):
        values[f"goal/{name}"] = tuple(GLASS_NAMES[glass] for glass in goal)
    for key, piles in (("row", state.rows), ("hand", state.hands), ("face_down", state.face_down)):
        values |= {f"{key}/{place}": _CARDS.names(cards) for place, cards in enumerate(piles)}
    if state.options.variant == "masquerade":
        for seat in all_seats(state.options.players):
            values[f"team/{seat}"] = (TEAM_NAMES[state.teams[seat]],)
    return values


def _build(game: AnyGame, options: Options, seed: bytes, values: Values) -> State:
    dealt: State = game.start(options, seed).state
    seats = all_seats(options.players)
    state = dealt._replace(
        teams=_teams(dealt, values),
        goals=tuple(_goal(team, values) for team in range(options.team_count)),
        rows=tuple(_CARDS.cards(values[f"row/{row}"]) for row in range(len(dealt.rows))),
        hands=tuple(_CARDS.cards(values[f"hand/{seat}"]) for seat in seats),
        deck=_CARDS.cards(values["top"]) + _CARDS.unplaced(options.deck, values, seed),
        face_up=_CARDS.cards(values["discards"]),
        face_down=tuple(_CARDS.cards(values[f"face_down/{seat}"]) for seat in seats),
        turn=_turn_names(dealt).index(values["turn"][0]),
    )
    _check_hands_and_rows(state)
    return state


def _teams(dealt: State, values: Values) -> tuple[int, ...]:
    options = dealt.options
    if options.variant != "masquerade":
        return dealt.teams
    names: Sequence[str] = [values[f"team/{seat}"][0] for seat in range(options.players)]
    teams = tuple(map(TEAM_NAMES.index, names))
    if not is_split(teams, options.team_count):
        split = "+".join(map(str, SPLITS[options.players, options.team_count]))
        raise Refused(because("bench.cheers.split", split=split))
    return teams


def _goal(team: int, values: Values) -> Goal:
    names = values[f"goal/{TEAM_NAMES[team]}"]
    goal = tuple(sorted(GLASSES[GLASS_NAMES.index(name)] for name in names))
    if goal not in GOALS:
        raise Refused(because("bench.cheers.goal", term_team=team_term(team)))
    return goal


def _check_hands_and_rows(state: State) -> None:
    for seat, (hand, most) in enumerate(zip(state.hands, state.seating.hand_sizes, strict=True)):
        if len(hand) > most:
            raise Refused(because("bench.cheers.hand", seat=seat, most=most))
    for row, cards in enumerate(state.rows):
        owner = _row_owner(state, row).args
        kind = "row" if "seat" in owner else "virtual_row"
        if len(cards) > ROW_LIMIT:
            raise Refused(because(f"bench.cheers.{kind}_long", most=ROW_LIMIT, **owner))
        if judge(Draft(state), row):
            raise Refused(because(f"bench.cheers.{kind}_won", **owner))


EDITING = Editing(
    fields=lambda state: tuple(_fields(state)),
    read=_read,
    build=_build,
    traits={
        **{("team", name): team_term(team) for team, name in enumerate(TEAM_NAMES)},
        ("start", "first"): "bench.cheers.starts",
        ("start", "later"): "bench.cheers.follows",
        ("team_size", "full"): "bench.cheers.full_team",
        ("team_size", "short"): "bench.cheers.short_team",
        ("goal", "2-1-1-1"): "bench.cheers.one_pair",
        ("goal", "2-2-1"): "bench.cheers.two_pairs",
    },
)
