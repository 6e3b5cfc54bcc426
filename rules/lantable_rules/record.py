"""All that it takes to play a game again, move for move."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Record:
    game: str
    rules_version: int
    options: Any
    seed: bytes
    answers: tuple[Mapping[int, Any], ...]
    """For each step, the action of each seat that was asked."""
