"""Plain data as indented lines."""

import dataclasses
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

import msgspec

from lantable_rules.game import Game

_SHORT = 44


def dump(value: Any, label: str = "", depth: int = 0) -> Iterator[str]:
    head, short = "\u00a0\u00a0" * depth + label, brief(value)
    parts = _parts(value)
    if not parts or len(short) <= _SHORT or not any(map(_parts, parts.values())):
        yield head + short
        return
    yield head + (type(value).__name__ if _named(value) else "")
    for name, part in parts.items():
        yield from dump(part, f"{name}: ", depth + 1)


def brief(value: Any) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, bytes):
        return value[:32].hex() + ("…" if len(value) > 32 else "")
    parts = _parts(value)
    if parts is None:
        return repr(value)
    if _named(value) or isinstance(value, Mapping):
        fields = ", ".join(f"{name}={brief(part)}" for name, part in parts.items())
        return f"{type(value).__name__ if _named(value) else ''}({fields})"
    return f"[{', '.join(map(brief, parts.values()))}]"


def _named(value: Any) -> bool:
    return not isinstance(value, Mapping) and type(value) not in (tuple, list)


def _parts(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, Game):
        return None
    if isinstance(value, msgspec.Struct):
        fields = ((f, getattr(value, f.name)) for f in msgspec.structs.fields(value))
        return {field.name: part for field, part in fields if part != field.default}
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, tuple | list):
        return dict(zip(getattr(value, "_fields", range(len(value))), value, strict=True))
    return value if isinstance(value, Mapping) else None
