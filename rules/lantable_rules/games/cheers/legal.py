"""What a seat may do, and why not."""

from functools import cache

from lantable_rules.game import Seat
from lantable_rules.games.cheers.actions import Action, Clink, Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.cards import Card, Cards
from lantable_rules.games.cheers.toast import Teams, Toast, receivers, toast_partners
from lantable_rules.games.cheers.view import View
from lantable_rules.reason import Reason, because


@cache
def _onto_each(kind: type[Play | Push], card: Card, rows: tuple[int, ...]) -> list[Action]:
    """Made once, since building the actions is most of the cost of a move."""
    return [kind(card, row) for row in rows]


def legal(view: View) -> list[Action]:
    seat, toast, rows = view.seat, view.toast, view.rows
    if seat is None or seat != view.asked:
        return []
    if view.focus is None:
        every = tuple(range(len(rows)))
        actions: list[Action] = []
        for card in dict.fromkeys(view.hand):
            actions += _onto_each(Play, card, every)
        for card in dict.fromkeys(rows[seat]):
            actions += _onto_each(Push, card, every[:seat] + every[seat + 1 :])
        return [*actions, Discard()]
    if toast is None or view.phase == "trim":
        return [Trim(card) for card in dict.fromkeys(rows[view.focus])]
    if view.phase == "clink":
        return [Clink(card) for card in toast_partners(rows[toast.row], toast.cards[0])]
    targets = receivers(toast, view.public_teams)
    return [Give(card, row) for card in dict.fromkeys(toast.cards) for row in targets]


def fallback(view: View) -> Action:
    """The least eventful move: a new hand on a turn, and the newest card out of a full row."""
    if view.phase == "trim" and view.focus is not None:
        return Trim(view.rows[view.focus][-1])
    return legal(view)[-1]


def why_not(view: View, action: Action) -> Reason | None:
    if view.asked is None:
        return because("cheers.game_over")
    if view.seat != view.asked:
        return because("cheers.waiting_for", seat=view.asked)
    if view.focus is None:
        return _against_move(view.rows, view.asked, view.hand, action)
    row = view.rows[view.focus]
    if view.toast is None or view.phase == "trim":
        if not isinstance(action, Trim):
            return because("cheers.trim_first")
        return None if _holds(row, action.card) else because("cheers.not_in_that_row")
    if view.phase == "give":
        return _against_gift(view.toast, view.public_teams, action)
    if not isinstance(action, Clink):
        return because("cheers.clink_first")
    if not _holds(row, action.card):
        return because("cheers.not_in_that_row")
    matches = action.card in toast_partners(row, view.toast.cards[0])
    return None if matches else because("cheers.does_not_match")


def _against_move(
    rows: tuple[Cards, ...], seat: Seat, hand: Cards, action: Action
) -> Reason | None:
    if isinstance(action, Play):
        if not _holds(hand, action.card):
            return because("cheers.not_in_hand")
    elif isinstance(action, Push):
        if not _holds(rows[seat], action.card):
            return because("cheers.not_in_your_row")
        if action.row == seat:
            return because("cheers.push_elsewhere")
    elif isinstance(action, Discard):
        return None
    else:
        return because("cheers.no_trim" if isinstance(action, Trim) else "cheers.no_toast")
    return None if _is_row(action.row, len(rows)) else because("cheers.no_such_row")


def _against_gift(toast: Toast, teams: Teams, action: Action) -> Reason | None:
    if not isinstance(action, Give):
        return because("cheers.give_first")
    if not _holds(toast.cards, action.card):
        return because("cheers.not_in_toast")
    if not _is_row(action.row, len(teams)):
        return because("cheers.no_such_row")
    if action.row in receivers(toast, teams):
        return None
    if action.row == toast.row:
        return because("cheers.keep_neither")
    return because("cheers.one_each" if action.row == toast.given_to else "cheers.one_to_opponent")


# `1`, `True` and `1.0` all equal a card or a row, and must not get into a state in its place.
def _holds(cards: Cards, card: object) -> bool:
    return type(card) is Card and card in cards


def _is_row(row: object, rows: int) -> bool:
    return type(row) is int and 0 <= row < rows
