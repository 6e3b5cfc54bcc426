"""When a toast happens (C10) and who may receive its cards (C11)."""

from collections.abc import Sequence
from typing import NamedTuple

from lantable_rules.cheers.cards import KINDS, Card, Cards


class Toast(NamedTuple):
    """A toast under way. Its cards lie in no row."""

    row: int
    cards: Cards
    """The played card alone until its match is chosen, then whatever is still to give."""
    given_to: int | None = None
    """The row that got the first card."""


def toast_partners(row: Cards, played: Card) -> Cards:
    """The different cards of a row that a played card would toast with; empty for no toast."""
    wanted = played % KINDS
    return tuple(dict.fromkeys([card for card in row if card // KINDS == wanted]))


def receivers(toast: Toast, teams: Sequence[int | None]) -> list[int]:
    """The rows that may get the next card, given each row's team as far as it is public."""
    rows = [row for row in range(len(teams)) if row not in (toast.row, toast.given_to)]
    owner = teams[toast.row]
    if owner is not None and toast.given_to is not None and teams[toast.given_to] == owner:
        return [row for row in rows if teams[row] != owner]
    return rows
