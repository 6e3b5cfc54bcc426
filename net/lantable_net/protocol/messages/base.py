"""What messages are made of."""

from typing import Annotated, Any, ClassVar, Literal, NewType, TypeAlias

from msgspec import Meta, Struct

from lantable_rules.game import Seat

PROTOCOL = 1
SECRET_BYTES = 32
COUNTS = range(2**31)

MemberId = NewType("MemberId", int)
"""A person or a bot, for as long as they stay at the table."""
GameNumber = NewType("GameNumber", int)
"""Which game at this table, counted from 1."""

COUNTED = Meta(ge=0, lt=COUNTS.stop)
Count: TypeAlias = Annotated[int, COUNTED]
CheckedSeat: TypeAlias = Annotated[Seat, COUNTED]
CheckedMember: TypeAlias = Annotated[MemberId, COUNTED]
CheckedGame: TypeAlias = Annotated[GameNumber, COUNTED]
NO_GAME = GameNumber(0)
Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=86400)]
Secret: TypeAlias = Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)]
"""A token, a random value or a hash."""
Packed: TypeAlias = Any
Epoch: TypeAlias = tuple[Count, Count]
"""Rises each time that the table moves, and names the member it moved to. The higher wins."""
Revision: TypeAlias = tuple[Epoch, int]
Place: TypeAlias = tuple[Annotated[str, Meta(max_length=64)], Annotated[int, Meta(ge=0, lt=2**16)]]
"""An address and a port."""
Phase: TypeAlias = Literal["lobby", "dealing", "playing", "over"]
Window: TypeAlias = Literal["quick", "extended"]
"""A question that closes in a moment, or one for which somebody has sent `Wait`."""
Reaction: TypeAlias = Literal["cheers", "laugh", "wow", "sad", "think", "love"]


class Message(Struct, frozen=True, tag_field="t", omit_defaults=True):
    feature: ClassVar[str | None] = None
    """A peer is sent this kind of message only if its greeting named the feature."""
