"""A game's own types as plain data, using only the types that the game lists."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from functools import cache, reduce
from operator import attrgetter, or_
from typing import Any, get_type_hints

from msgspec import Raw, defstruct
from msgspec.structs import astuple

from lantable_net.protocol.messages import Packed
from lantable_net.protocol.serialization import dumps, typed
from lantable_rules.game import AnyGame
from lantable_rules.reason import Refused, because


class Variants:
    """A closed family of dataclasses. Each travels as `[class name, *fields]`."""

    def __init__(self, kinds: Iterable[type]) -> None:
        self._packers = {kind: _packer(kind) for kind in kinds}
        self._kinds = {_shape(kind): kind for kind in self._packers}
        # msgspec compiles a struct's field types once, but a bare union on every call.
        many = tuple[reduce(or_, self._kinds), ...]  # type: ignore[misc, valid-type]
        self._many = defstruct("Many", [("items", many)], array_like=True)

    def pack(self, values: Iterable[Any]) -> tuple[Packed, ...]:
        try:
            return tuple([self._packers[type(value)](value) for value in values])
        except KeyError as error:
            raise TypeError(f"{error.args[0]} may not be sent") from None

    def unpack(self, packed: tuple[Packed, ...]) -> tuple[Any, ...]:
        shapes = packed and typed((packed,), self._many).items
        return tuple([self._kinds[type(shape)](*astuple(shape)) for shape in shapes])

    def pack_one(self, value: Any) -> Packed:
        return self.pack((value,))[0]

    def unpack_one(self, packed: Packed) -> Any:
        return self.unpack((packed,))[0]


class Single:
    """One exact type, as msgspec lays it out."""

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def encode(self, value: Any) -> bytes:
        if type(value) is not self._kind:
            raise TypeError(f"{type(value)} may not be sent")
        return dumps(value)

    def pack(self, value: Any) -> Packed:
        return Raw(self.encode(value))

    def unpack(self, packed: Packed) -> Any:
        return typed(packed, self._kind)


class GameCodec:
    """Packing anything else, a state above all, raises `TypeError`; unpacking, `Malformed`."""

    def __init__(self, game: AnyGame) -> None:
        self.actions = Variants(game.action_types)
        self.events = Variants(game.event_types)
        self.view = Single(game.view_type)
        self.options = Single(game.options_type)


@cache
def game_codec(game: AnyGame) -> GameCodec:
    return GameCodec(game)


def find_game(games: Mapping[str, AnyGame], name: str) -> AnyGame:
    if name not in games:
        raise Refused(because("net.unknown_game", name=ascii(name[:40])[1:-1]))
    return games[name]


def _packer(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    names = [field.name for field in fields(kind)]
    if not names:
        return lambda value: (kind.__name__,)
    return attrgetter("__class__.__name__", *names)


def _shape(kind: type) -> Any:
    hints = get_type_hints(kind, include_extras=True)
    return defstruct(
        kind.__name__,
        [(field.name, hints[field.name]) for field in fields(kind)],
        tag=kind.__name__,
        tag_field="$",
        array_like=True,
        forbid_unknown_fields=True,
    )
