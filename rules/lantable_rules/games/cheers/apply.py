"""Carrying out an answer, and all that follows from it until somebody must decide again."""

from collections.abc import Mapping

from lantable_rules.game import Seat, Step, check_asked
from lantable_rules.games.cheers.actions import Action, Clink, Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.cards import Card, without
from lantable_rules.games.cheers.events import Event, Gave, Played, Pushed, Toasted, Trimmed
from lantable_rules.games.cheers.legal import why_not
from lantable_rules.games.cheers.mechanics.draft import Draft
from lantable_rules.games.cheers.mechanics.victory import judge
from lantable_rules.games.cheers.state import ROW_LIMIT, State, decider, pending, player
from lantable_rules.games.cheers.toast import Toast, toast_partners
from lantable_rules.games.cheers.view import view
from lantable_rules.reason import Refused


def apply(state: State, answers: Mapping[Seat, Action]) -> Step[State, Event]:
    check_asked(pending(state), answers)
    ((seat, action),) = answers.items()
    if reason := why_not(view(state, seat), action):
        raise Refused(reason)
    draft = Draft(state)
    match action:
        case Play():
            _play(draft, seat, action.card, action.row)
        case Push():
            _push(draft, seat, action.card, action.row)
        case Give():
            _give(draft, seat, action.card, action.row)
        case Trim():
            _trim(draft, seat, action.card)
        case Clink():
            _clink(draft, action.card)
        case Discard():
            draft.discard_hand(seat)
            _carry_on(draft)
    return draft.step()


def _play(draft: Draft, seat: Seat, card: Card, row: int) -> None:
    partners = toast_partners(draft.rows[row], card)
    draft.announce(Played(seat, card, row, bool(partners)))
    draft.hands[seat] = without(draft.hands[seat], card)
    if not partners:
        draft.rows[row] += (card,)
        _settle(draft, row)
        return
    draft.phase, draft.focus, draft.toast = "clink", row, Toast(row, (card,))
    if len(partners) == 1:
        _clink(draft, partners[0])


def _push(draft: Draft, seat: Seat, card: Card, row: int) -> None:
    draft.announce(Pushed(seat, card, row))
    draft.rows[seat] = without(draft.rows[seat], card)
    draft.rows[row] += (card,)
    if not judge(draft, seat):
        _settle(draft, row)


def _clink(draft: Draft, matched: Card) -> None:
    assert draft.toast is not None
    row, (played,), _ = draft.toast
    draft.announce(Toasted(decider(draft.before, row), row, played, matched))
    draft.rows[row] = without(draft.rows[row], matched)
    draft.toast = Toast(row, (played, matched))
    _settle(draft, row)


def _give(draft: Draft, seat: Seat, card: Card, row: int) -> None:
    assert draft.toast is not None
    source, cards, _ = draft.toast
    draft.announce(Gave(seat, source, card, row))
    rest = without(cards, card)
    draft.toast = Toast(source, rest, row) if rest else None
    draft.rows[row] += (card,)
    _settle(draft, row)


def _trim(draft: Draft, seat: Seat, card: Card) -> None:
    assert draft.focus is not None
    row = draft.focus
    draft.announce(Trimmed(seat, card, row))
    draft.rows[row] = without(draft.rows[row], card)
    draft.face_up += (card,)
    _settle(draft, row)


def _settle(draft: Draft, row: int) -> None:
    """A row has changed: it is trimmed first (C12), and only then judged (C14)."""
    if len(draft.rows[row]) > ROW_LIMIT:
        draft.phase, draft.focus = "trim", row
    elif not judge(draft, row):
        _carry_on(draft)


def _carry_on(draft: Draft) -> None:
    """On to the toast's next card, or to the next turn."""
    if draft.toast is not None:
        draft.phase, draft.focus = "give", draft.toast.row
    else:
        draft.refill(player(draft.before))
        draft.phase, draft.focus = "turn", None
        draft.turn += 1
