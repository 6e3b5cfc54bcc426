"""What a terminal shows of a live table and of how its game ended."""

from collections.abc import Sequence

from lantable_client.cli.terminal import explain, say, warn
from lantable_net.protocol.link import Finished, Notice, Position, Standing, Status
from lantable_net.protocol.messages import Room
from lantable_rules.game import Outcome
from lantable_rules.reason import Reason


def result_lines(outcome: Outcome, names: Sequence[str]) -> list[str]:
    winners = ", ".join(names[seat] for seat in outcome.winners if 0 <= seat < len(names))
    return [explain(outcome.reason, names), f"Winners: {winners}"]


class Commentary:
    """Follows a link's notices, and prints comings, goings, trouble and the result."""

    def __init__(self) -> None:
        self._room: Room | None = None
        self._outcome: Outcome | None = None
        self._standing = Standing.CONNECTING

    def hear(self, notice: Notice) -> None:
        match notice:
            case Room():
                self._compare(self._room, notice)
                self._room = notice
            case Position():
                self._outcome = notice.outcome
            case Status(standing=standing) if standing is not self._standing:
                if standing is Standing.RECONNECTING:
                    say("Lost the table. Trying to get back.")
                elif standing is Standing.JOINED and self._standing is Standing.RECONNECTING:
                    say("Back at the table.")
                self._standing = standing
            case Finished():
                self._conclude(notice)

    def _compare(self, before: Room | None, room: Room) -> None:
        were = {member.id: member for member in before.seats} if before else {}
        for member in room.seats:
            old = were.pop(member.id, None)
            if member.covered and not (old and old.covered):
                say(f"A bot is playing for {member.name}.")
            elif not member.present and (old is None or old.present) and room.phase != "over":
                say(f"{member.name} is away.")
            elif member.present and not (old and old.present):
                say(f"{member.name} is back." if old else f"{member.name} has a seat.")
        say(*(f"{member.name} has left." for member in were.values() if room.phase != "over"))
        if room.phase == "playing" and not (before and before.phase == "playing"):
            say("The game is on.")
        if room.warning and room.warning != (before and before.warning):
            warn(f"Warning: {self._explain(room.warning)}")

    def _conclude(self, finished: Finished) -> None:
        (say if finished.verified else warn)(self._explain(finished.verdict))
        if finished.path:
            say(f"Record: {finished.path}")
        else:
            warn("Warning: The record could not be saved on this machine.")
        if self._outcome:
            say(*result_lines(self._outcome, self._names()))

    def _explain(self, reason: Reason) -> str:
        return explain(reason, self._names())

    def _names(self) -> list[str]:
        return [member.name for member in self._room.seats] if self._room else []
