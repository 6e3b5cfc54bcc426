"""What a page may send. Anything else, or anything out of range, is malformed."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from lantable_client.web import limits

_Short: TypeAlias = Annotated[str, Meta(max_length=64)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31)]
_Side: TypeAlias = Annotated[int, Meta(ge=100, le=10_000)]
_Place: TypeAlias = Annotated[float, Meta(ge=-1, le=10_000)]


class Memory(Struct, frozen=True):
    """What the browser keeps for us between visits."""

    settings: dict[str, Any] = {}
    joined: bool = False
    watching: bool = False


class Hello(Struct, frozen=True):
    secret: _Short = ""
    token: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$")] = ""
    """Made and kept by the browser. It stands for the seat."""
    size: tuple[_Side, _Side] = (390, 664)
    languages: Annotated[list[_Short], Meta(max_length=16)] = []
    calm: bool = False
    """The browser asks for reduced motion."""
    memory: Memory = Memory()


class _Event(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Resize(_Event, frozen=True):
    size: tuple[_Side, _Side]


class Back(_Event, frozen=True):
    pass


class Hover(_Event, frozen=True):
    at: tuple[_Place, _Place]
    """In the page's pixels."""


class Release(_Event, frozen=True):
    """The end of a long press."""


class OnSpot(_Event, frozen=True):
    spot: _Count
    scene: _Count
    """The scene that the page showed when the press began."""


class Tap(OnSpot, frozen=True):
    time: float | None = None
    """In seconds, by the page's clock."""


class Hold(OnSpot, frozen=True):
    pass


class Type(OnSpot, frozen=True):
    text: Annotated[str, Meta(max_length=1000)]


class Submit(OnSpot, frozen=True):
    pass


class Blur(OnSpot, frozen=True):
    pass


class Scroll(OnSpot, frozen=True):
    steps: Annotated[int, Meta(ge=-200, le=200)]


class Slide(OnSpot, frozen=True):
    share: Annotated[float, Meta(ge=0, le=1)]


class Key(OnSpot, frozen=True):
    """`spot` has the focus, or is 0."""

    key: _Short
    down: bool
    shift: bool = False


Event: TypeAlias = (
    Resize | Back | Hover | Release | Tap | Hold | Type | Submit | Blur | Scroll | Slide | Key
)


class Batch(Struct, frozen=True):
    """With no events it answers a ping."""

    ticket: _Short
    events: Annotated[list[Event], Meta(max_length=limits.EVENTS_AT_ONCE)] = []
