"""The link itself. `hello.protocol` and `goodbye` keep their shape in every version."""

from msgspec import Struct

from lantable_net.protocol.messages.base import (
    NO_GAME,
    CheckedGame,
    CheckedMember,
    Count,
    Epoch,
    Message,
    Place,
    Secret,
)
from lantable_rules.reason import Reason


class Hello(Message, frozen=True, tag="hello"):
    protocol: int
    token: Secret
    """The guest's own choice, so that a join whose welcome was lost can be repeated."""
    run: Count
    """Tells a guest's own reconnection from a second program that holds its token."""
    name: str
    spectator: bool = False
    password: str = ""
    unsettled: CheckedGame = NO_GAME
    """A game whose record the guest is still owed."""
    features: tuple[str, ...] = ()
    versions: dict[str, tuple[int, ...]] | None = None
    seen: tuple[CheckedGame, Count] | None = None
    """The latest game and step that the guest was shown at this table."""
    laptop: bool = False
    """It could host the table, and will keep a copy of it."""
    epoch: Epoch = (0, 0)
    """It will join no host with a lower one."""


class Fork(Struct, frozen=True, array_like=True):
    """An epoch, and the game and step from which it carried on."""

    epoch: Epoch
    game: CheckedGame
    step: int


class Welcome(Message, frozen=True, tag="welcome"):
    protocol: int
    member: CheckedMember
    rules: dict[str, int]
    """For each game, the newest rules version that both sides know."""
    features: tuple[str, ...] = ()
    versions: dict[str, tuple[int, ...]] | None = None
    epoch: Epoch = (0, 0)
    forks: tuple[Fork, ...] = ()
    """Each move that led to this host, oldest first."""


class Goodbye(Message, frozen=True, tag="goodbye"):
    reason: Reason
    retry: bool = False
    """A member should keep trying to connect."""
    released: bool = False
    """The token no longer holds a place."""
    moved: Place | None = None
    """Where the table is hosted now."""
    epoch: Epoch = (0, 0)
    """In reply to a `Probe`."""


class Heartbeat(Message, frozen=True, tag="beat"):
    pass
