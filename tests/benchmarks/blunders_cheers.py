"""Cheers blunders that a player could have seen. They are found without the review's model."""

from collections import Counter

from lantable_rules.games.cheers.bots.normal import steps_left
from lantable_rules.games.cheers.cards import big
from lantable_rules.games.cheers.events import Played
from lantable_rules.games.cheers.preview import changed_rows, would_win


def blunders(position, seat):
    view, legal = position.view(seat), position.legal(seat)
    if view.phase != "turn" or view.goal is None:
        return

    def steps(action=None):
        rows = changed_rows(view, action)
        return min(steps_left(rows.get(row, view.rows[row]), view.goal) for row in view.own_rows)

    can_win = any(would_win(view, action) for action in legal)
    can_get_close = min(map(steps, legal)) == 1 < steps()
    for action in legal:
        after = position.play({seat: action})
        if can_win and not would_win(view, action) and not _toasts_own_row(view, after):
            yield "missed win", action
        elif can_get_close and steps(action) > steps() and not _toasts_own_row(view, after):
            yield "wrecked own row", action
        elif (
            after.outcome and seat not in after.outcome.winners and _plainly_built(position, after)
        ):
            yield "completed a rival's row", action


def _toasts_own_row(view, after):
    """Such a move may yet win or pay for itself, through the toast's gifts."""
    return after.state.toast is not None and after.state.toast.row in view.own_rows


def _plainly_built(position, after):
    """The winners had openly played most of that row there themselves."""
    row, winners = after.state.focus, after.outcome.winners
    plays = (event for event in position.log(None) if isinstance(event, Played))
    own = Counter(
        big(it.card) for it in plays if it.seat in winners and it.row == row and not it.toast
    )
    return (own & Counter(map(big, position.state.rows[row]))).total() >= 3
