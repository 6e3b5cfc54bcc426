"""What a lobby may choose before a game, described so that it need not know which game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from lantable_rules.reason import Refused, because

Deck: TypeAlias = tuple[tuple[int, ...], ...]
"""How many of each card, by the rows and columns of the game's `DeckShape`."""

MOST_COPIES = 99


@dataclass(frozen=True, slots=True)
class Setting:
    """One choice among named values. The first value is the default."""

    key: str
    values: tuple[str, ...]
    only_with: "Setting | None" = None
    """The table setting, and its values, without which this one has no effect."""

    def matters(self, table: Mapping[str, str]) -> bool:
        """`table` holds a value for every table setting."""
        return self.only_with is None or table[self.only_with.key] in self.only_with.values


@dataclass(frozen=True, slots=True)
class DeckShape:
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    default: Deck

    def check(self, deck: Deck) -> None:
        if len(deck) != len(self.rows) or any(len(row) != len(self.columns) for row in deck):
            raise Refused(because("rules.deck_shape"))
        if not all(0 <= count <= MOST_COPIES for row in deck for count in row):
            raise Refused(because("rules.deck_count", most=MOST_COPIES))


@dataclass(frozen=True, slots=True)
class Setup:
    """A lobby's choices. A setting that is left out has its default."""

    seats: tuple[Mapping[str, str], ...]
    """Each seat's own settings, such as its team."""
    table: Mapping[str, str] = field(default_factory=dict)
    deck: Deck | None = None
    previous: Any = None
    """A spectator's last view of the previous game, in a rematch with the same seats."""


def completed(chosen: Mapping[str, str], settings: tuple[Setting, ...]) -> dict[str, str]:
    """A value for every setting; refuses a key or a value that is not on offer."""
    offered = {setting.key: setting.values for setting in settings}
    for key, value in chosen.items():
        if key not in offered:
            raise Refused(because("rules.unknown_setting", name=key, known=", ".join(offered)))
        if value not in offered[key]:
            known = ", ".join(offered[key])
            raise Refused(because("rules.unknown_value", name=key, value=value, known=known))
    return {key: chosen.get(key, values[0]) for key, values in offered.items()}
