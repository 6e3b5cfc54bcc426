"""What the games share for checking a view or an event that came from another machine."""

from collections.abc import Iterable, Mapping
from typing import Any


def within(allowed: range, *numbers: int | None) -> bool:
    return all(number is None or number in allowed for number in numbers)


def events_within(events: Iterable[Any], allowed: Mapping[str, range], seats: range) -> bool:
    """Each plain number in an event is a seat, unless `allowed` has its field's name."""
    for event in events:
        for name in event.__match_args__:
            value = getattr(event, name)
            for each in value if type(value) is tuple else (value,):
                if type(each) is int and each not in allowed.get(name, seats):
                    return False
    return True
