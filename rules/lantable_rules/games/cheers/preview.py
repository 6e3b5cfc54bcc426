"""What an action would do, as far as one seat can tell."""

from lantable_rules.games.cheers.actions import Action, Clink, Give, Play, Push, Trim
from lantable_rules.games.cheers.cards import Cards, without
from lantable_rules.games.cheers.goals import Goal, meets
from lantable_rules.games.cheers.state import ROW_LIMIT
from lantable_rules.games.cheers.toast import toast_partners
from lantable_rules.games.cheers.view import View


def changed_rows(view: View, action: Action) -> dict[int, Cards]:
    """The rows that a legal action changes, before any gift or trim that it calls for."""
    rows = view.rows
    match action:
        case Play(card, row):
            # Whichever partner is picked, the row loses the same kind of glass.
            partners = toast_partners(rows[row], card)
            return {row: without(rows[row], partners[0]) if partners else (*rows[row], card)}
        case Push(card, row) if view.seat is not None:
            return {view.seat: without(rows[view.seat], card), row: (*rows[row], card)}
        case Give(card, row):
            return {row: (*rows[row], card)}
        case Clink(card) | Trim(card) if view.focus is not None:
            return {view.focus: without(rows[view.focus], card)}
    return {}


def trims(row: Cards) -> list[Cards]:
    """What a row can become once it is within the limit."""
    return [without(row, card) for card in row] if len(row) > ROW_LIMIT else [row]


def can_meet(row: Cards, goal: Goal) -> bool:
    return any(meets(trimmed, goal) for trimmed in trims(row))


def would_win(view: View, action: Action) -> bool:
    """Whether this seat knows that a legal action wins, at once or by its team's own trim."""
    goal, own = view.goal, view.own_rows
    changed = changed_rows(view, action).items()
    return goal is not None and any(row in own and can_meet(cards, goal) for row, cards in changed)
