"""When a toast happens (C10) and who may receive its cards (C11)."""

from typing import NamedTuple, TypeAlias

from lantable_rules.games.cheers.cards import KINDS, Card, Cards

Teams: TypeAlias = tuple[int | None, ...]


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


def receivers(toast: Toast, teams: Teams) -> tuple[int, ...]:
    """The rows that may get the next card, given each row's team as far as it is public."""
    source, _, given_to = toast
    own = teams[source]
    if own is not None and given_to is not None and teams[given_to] == own:
        return tuple(row for row, team in enumerate(teams) if team != own)
    return tuple(row for row in range(len(teams)) if row not in (source, given_to))
