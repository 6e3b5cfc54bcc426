"""What a terminal shows of a live table and of how its game ended."""

import math
from collections.abc import Sequence

from lantable_client.cli.terminal import explain, say, usable_path, warn
from lantable_net.protocol.link import Finished, Notice, Position, SeatModel, Standing, Status
from lantable_net.protocol.messages import Room
from lantable_rules.game import Outcome
from lantable_rules.reason import Reason

REMINDER_SECONDS = 30.0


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
        self._quiet_since: float | None = None

    def hear(self, notice: Notice) -> None:
        room, standing = self._seat.room, self._seat.status.standing
        self._seat.apply(notice)
        if isinstance(notice, Position) and notice.events:
            self._quiet_since = None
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

    def remind(self, now: float) -> None:
        """Says whom a game is waiting for, once it has stood still for a while."""
        position, since = self._seat.position, self._quiet_since
        self._quiet_since = now if since is None else since
        if position and position.decision and now - self._quiet_since >= REMINDER_SECONDS:
            self._quiet_since = math.inf
            # Who has answered a sealed question is a secret, so all who were asked are named.
            say(f"Waiting for {', '.join(self._seat.names[s] for s in position.decision.seats)}.")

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
        if (
            room.phase == "lobby"
            and room.obstacle
            and room.obstacle != (before and before.obstacle)
        ):
            say(explain(room.obstacle, self._seat.names))
        if room.rewound and not (before and before.rewound):
            warn(f"Warning: {explain(Reason('party.rewound'))}")
        if room.warning and room.warning != (before and before.warning):
            warn(f"Warning: {explain(room.warning, self._seat.names)}")

    def _conclude(self, finished: Finished) -> None:
        (say if finished.verified else warn)(explain(finished.verdict, self._seat.names))
        if finished.path:
            say(f"Record: {usable_path(finished.path)}")
        else:
            warn("Warning: The record could not be saved on this machine.")
        if (position := self._seat.position) and position.outcome:
            say(*result_lines(position.outcome, self._seat.names))
