"""Why something happened or could not, as a key and arguments. The rules hold no sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Reason:
    """A catalog key and its arguments.

    An argument whose name starts with `seat` is a seat number, shown as that player's name.
    One whose name starts with `term` is another key, shown translated.
    """

    key: str
    args: Mapping[str, int | str] = field(default_factory=dict)


class Refused(Exception):
    """An answer, a set-up or a deck that the rules do not allow. Nothing has changed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def because(key: str, /, **args: int | str) -> Reason:
    return Reason(key, args)
