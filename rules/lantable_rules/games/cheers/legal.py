"""What a seat may do, and why not."""

from functools import cache

from lantable_rules.games.cheers.actions import Action, Clink, Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.cards import Card, Cards
from lantable_rules.games.cheers.state import State
from lantable_rules.games.cheers.toast import Teams, Toast, receivers, toast_partners
from lantable_rules.games.cheers.view import View
from lantable_rules.reason import Reason, because

# Each action is built only once: building them anew would be most of the cost of a move.
_DISCARD = Discard()
_trim = cache(Trim)


@cache
def _plays(card: Card, rows: int) -> tuple[Play, ...]:
    return tuple(Play(card, row) for row in range(rows))


@cache
def _pushes(card: Card, rows: int, own: int) -> tuple[Push, ...]:
    return tuple(Push(card, row) for row in range(rows) if row != own)


@cache
def _gifts(card: Card, rows: tuple[int, ...]) -> tuple[Give, ...]:
    return tuple(Give(card, row) for row in rows)


def legal(view: View) -> list[Action]:
    seat, toast, rows = view.seat, view.toast, view.rows
    if seat is None or seat != view.asked:
        return []
    if view.focus is None:
        actions: list[Action] = []
        for card in dict.fromkeys(view.hand):
            actions += _plays(card, len(rows))
        for card in dict.fromkeys(rows[seat]):
            actions += _pushes(card, len(rows), seat)
        actions.append(_DISCARD)
        return actions
    if toast is None or view.phase == "trim":
        return [_trim(card) for card in dict.fromkeys(rows[view.focus])]
    if view.phase == "clink":
        return [Clink(card) for card in toast_partners(rows[toast.row], toast.cards[0])]
    targets = receivers(toast, view.public_teams)
    return [gift for card in dict.fromkeys(toast.cards) for gift in _gifts(card, targets)]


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
    return objection(view, view.asked, view.hand, view.public_teams, action)


def objection(
    table: View | State, seat: int, hand: Cards, teams: Teams, action: Action
) -> Reason | None:
    """What is wrong with the asked seat's answer. Of `table` it reads only what is public."""
    if table.focus is None:
        return _against_move(table.rows, seat, hand, action)
    row = table.rows[table.focus]
    if table.toast is None or table.phase == "trim":
        if not isinstance(action, Trim):
            return because("cheers.trim_first")
        return None if _holds(row, action.card) else because("cheers.not_in_that_row")
    if table.phase == "give":
        return _against_gift(table.toast, teams, action)
    if not isinstance(action, Clink):
        return because("cheers.clink_first")
    if not _holds(row, action.card):
        return because("cheers.not_in_that_row")
    matches = action.card in toast_partners(row, table.toast.cards[0])
    return None if matches else because("cheers.does_not_match")


def _against_move(rows: tuple[Cards, ...], seat: int, hand: Cards, action: Action) -> Reason | None:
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
