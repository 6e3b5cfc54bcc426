"""Everything a player may answer. Each is a few clicks: a card, a player, perhaps an add-on."""

from dataclasses import dataclass
from typing import TypeAlias

from lantable_rules.game import Seat
from lantable_rules.games.daters.cards import Card

# On your own turn.


@dataclass(frozen=True, slots=True)
class Invite:
    card: Card
    target: Seat
    addon: Card | None = None


@dataclass(frozen=True, slots=True)
class Petition:
    """Discard a Yang card and ask the Matchmaker for a date with `target`."""

    card: Card
    target: Seat


@dataclass(frozen=True, slots=True)
class PlaySkill:
    card: Card
    target: Seat | None = None


@dataclass(frozen=True, slots=True)
class Redraw:
    """Virgo's skill."""

    card: Card


@dataclass(frozen=True, slots=True)
class Grace:
    """One gift. The first costs 1 charm; a second may follow at once for nothing."""

    card: Card
    target: Seat


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card


# After a petition.


@dataclass(frozen=True, slots=True)
class Grant:
    pass


@dataclass(frozen=True, slots=True)
class Refuse:
    card: Card


@dataclass(frozen=True, slots=True)
class Attach:
    addon: Card


# As the guest.


@dataclass(frozen=True, slots=True)
class Accept:
    addon: Card | None = None


@dataclass(frozen=True, slots=True)
class Decline:
    """Play Busy."""

    card: Card


# Objections.


@dataclass(frozen=True, slots=True)
class BreakUp:
    card: Card


@dataclass(frozen=True, slots=True)
class Wrath:
    card: Card


@dataclass(frozen=True, slots=True)
class CutIn:
    card: Card


@dataclass(frozen=True, slots=True)
class Pass:
    """No objection, no add-on after a petition, or no second gift."""


Action: TypeAlias = (
    Invite
    | Petition
    | PlaySkill
    | Redraw
    | Grace
    | EndTurn
    | Discard
    | Grant
    | Refuse
    | Attach
    | Accept
    | Decline
    | BreakUp
    | Wrath
    | CutIn
    | Pass
)
