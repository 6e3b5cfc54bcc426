"""What a terminal shows of a live table and of how its game ended."""

from collections.abc import Sequence

from lantable_client.cli.terminal import explain, say, warn
from lantable_net.protocol.link import Finished, Notice, SeatModel, Standing, Status
from lantable_net.protocol.messages import Room
from lantable_rules.game import Outcome


def result_lines(outcome: Outcome, names: Sequence[str]) -> list[str]:
    winners = ", ".join(names[seat] for seat in outcome.winners if 0 <= seat < len(names))
    return [explain(outcome.reason, names), f"Winners: {winners}"]


class Commentary:
    """Follows a link's notices, and prints comings, goings, trouble and the result."""

    def __init__(self, *, guest: bool = False) -> None:
        self.verified = False
        self._guest = guest
        # Not the link's own state, which is already past the notice that is being told.
        self._seat = SeatModel()

    def hear(self, notice: Notice) -> None:
        room, standing = self._seat.room, self._seat.status.standing
        self._seat.apply(notice)
        match notice:
            case Room():
                self._compare(room, notice)
            case Status(Standing.RECONNECTING) if standing is not Standing.RECONNECTING:
                say("Lost the table. Trying to get back.")
            case Status(Standing.JOINED) if standing is Standing.RECONNECTING:
                say("Back at the table.")
            case Status(Standing.JOINED) if self._guest and standing is Standing.CONNECTING:
                say(f"Joined. Code: {notice.code}")
            case Finished():
                self.verified = notice.verified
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
            warn(f"Warning: {explain(room.warning, self._seat.names)}")

    def _conclude(self, finished: Finished) -> None:
        (say if finished.verified else warn)(explain(finished.verdict, self._seat.names))
        if finished.path:
            say(f"Record: {finished.path}")
        else:
            warn("Warning: The record could not be saved on this machine.")
        if (position := self._seat.position) and position.outcome:
            say(*result_lines(position.outcome, self._seat.names))
