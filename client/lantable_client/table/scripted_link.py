"""A table with no host behind it, for replays and tutorials: it shows what it is handed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lantable_net.protocol.link import Notice, Position, Standing, Status
from lantable_net.protocol.messages import Member, MemberId, Request, Room
from lantable_net.protocol.projection import position_for
from lantable_rules.game import Told
from lantable_rules.match import Match


class ScriptedLink:
    def __init__(self, game: str, names: Sequence[str], avatars: Sequence[int] = ()) -> None:
        """A seat with no entry in `avatars` wears the one of its own number."""
        worn = dict(enumerate(avatars))
        members = tuple(
            Member(MemberId(seat), name, worn.get(seat, seat)) for seat, name in enumerate(names)
        )
        self.sent: list[Request] = []
        self._notices: list[Notice] = [Status(Standing.JOINED), Room("", game, "playing", members)]

    def show(self, shown: Position) -> None:
        self._notices.append(shown)

    def send(self, request: Request) -> None:
        self.sent.append(request)

    def poll(self, timeout: float = 0) -> list[Notice]:
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        pass


def open_position(match: Match, *, whole: bool) -> Position:
    """A spectator's position with every secret shown. Its log leaves out what was taken back."""
    steps = match.line() if whole else [match]
    events = (_fullest(told) for step in steps for told in step.events)
    return replace(
        position_for(match, None, whole=whole),
        view=match.game.open_view(match.state),
        events=tuple(event for event in events if event is not None),
    )


def _fullest(told: Told[Any]) -> Any:
    forms = list(told.private.values())
    return forms[0] if forms and forms.count(forms[0]) == len(forms) else told.public
