"""What a host is given by the program that runs it. None of it is saved."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from lantable_rules.game import AnyGame


@dataclass(slots=True)
class HostConfig:
    games: Mapping[str, AnyGame]
    entropy: Callable[[int], bytes]
    pace: float
    """Seconds that a bot takes over a move."""
    networked: bool = True
    """At a table on one machine nobody is kept waiting, so there are no deadlines or heartbeats."""
    tickets: Iterator[int] = field(default_factory=count)
    """Numbers for bots' turns, so that a late answer is not taken for another's."""
