"""Carrying out an answer, and all that follows from it until somebody must decide again."""

from collections.abc import Mapping

from lantable_rules.cheers.actions import Action, Clink, Discard, Give, Play, Push, Trim
from lantable_rules.cheers.cards import Card, without
from lantable_rules.cheers.events import Event, Gave, Played, Pushed, Toasted, Trimmed
from lantable_rules.cheers.legal import why_not
from lantable_rules.cheers.piles import discard_hand, refill
from lantable_rules.cheers.state import ROW_LIMIT, State, decider, pending, player, replaced
from lantable_rules.cheers.toast import Toast, toast_partners
from lantable_rules.cheers.victory import judge
from lantable_rules.cheers.view import view
from lantable_rules.game import Step, Told, check_asked
from lantable_rules.reason import Refused


def apply(state: State, answers: Mapping[int, Action]) -> Step[State, Event]:
    check_asked(pending(state), answers)
    ((seat, action),) = answers.items()
    if reason := why_not(view(state, seat), action):
        raise Refused(reason)
    told: list[Told[Event]] = []
    return Step(perform(state, seat, action, told), tuple(told))


def perform(state: State, seat: int, action: Action, told: list[Told[Event]]) -> State:
    """The state after an action that is known to be legal."""
    match action:
        case Play():
            return _play(state, seat, action.card, action.row, told)
        case Push():
            return _push(state, seat, action.card, action.row, told)
        case Give():
            return _give(state, seat, action.card, action.row, told)
        case Trim():
            return _trim(state, seat, action.card, told)
        case Clink():
            return _clink(state, action.card, told)
        case Discard():
            return _carry_on(discard_hand(state, seat, told), told)


def _play(state: State, seat: int, card: Card, row: int, told: list[Told[Event]]) -> State:
    partners = toast_partners(state.rows[row], card)
    told.append(Told(Played(seat, card, row, bool(partners)), {}))
    hands = replaced(state.hands, seat, without(state.hands[seat], card))
    if not partners:
        return _arrive(state._replace(hands=hands), card, row, told)
    state = state._replace(hands=hands, phase="clink", focus=row, toast=Toast(row, (card,)))
    return state if len(partners) > 1 else _clink(state, partners[0], told)


def _push(state: State, seat: int, card: Card, row: int, told: list[Told[Event]]) -> State:
    told.append(Told(Pushed(seat, card, row), {}))
    rows = replaced(state.rows, seat, without(state.rows[seat], card))
    state = judge(state._replace(rows=rows), seat, told)
    if state.phase == "over":
        return state._replace(rows=replaced(rows, row, (*rows[row], card)))
    return _arrive(state, card, row, told)


def _clink(state: State, matched: Card, told: list[Told[Event]]) -> State:
    assert state.toast is not None
    row, (played,), _ = state.toast
    told.append(Told(Toasted(decider(state, row), row, played, matched), {}))
    rows = replaced(state.rows, row, without(state.rows[row], matched))
    state = state._replace(rows=rows, phase="give", toast=Toast(row, (played, matched)))
    return judge(state, row, told)


def _give(state: State, seat: int, card: Card, row: int, told: list[Told[Event]]) -> State:
    assert state.toast is not None
    source, cards, _ = state.toast
    told.append(Told(Gave(seat, source, card, row), {}))
    rest = without(cards, card)
    return _arrive(
        state._replace(toast=Toast(source, rest, row) if rest else None), card, row, told
    )


def _trim(state: State, seat: int, card: Card, told: list[Told[Event]]) -> State:
    assert state.focus is not None
    row = state.focus
    told.append(Told(Trimmed(seat, card, row), {}))
    rows = replaced(state.rows, row, without(state.rows[row], card))
    state = state._replace(rows=rows, face_up=(*state.face_up, card))
    return _carry_on(judge(state, row, told), told)


def _arrive(state: State, card: Card, row: int, told: list[Told[Event]]) -> State:
    rows = replaced(state.rows, row, (*state.rows[row], card))
    if len(rows[row]) > ROW_LIMIT:
        return state._replace(rows=rows, phase="trim", focus=row)
    return _carry_on(judge(state._replace(rows=rows), row, told), told)


def _carry_on(state: State, told: list[Told[Event]]) -> State:
    """With every row settled: on to the toast's second card, or to the next turn."""
    if state.phase == "over":
        return state
    if state.toast is not None:
        return state._replace(phase="give", focus=state.toast.row)
    state = refill(state, player(state), told)
    return state._replace(turn=state.turn + 1, phase="turn", focus=None)
