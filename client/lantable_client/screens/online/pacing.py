"""Tells the host when to wait for this player."""

from lantable_client.app.app import App
from lantable_client.table.table_view import TableScreen
from lantable_net.protocol.link import SeatModel, Standing, Status
from lantable_net.protocol.messages import GameNumber, Pause, Prefer, Seen
from lantable_rules.game import Seat


def _playing_alone(link: SeatModel) -> bool:
    """The host is the only person at the table."""
    members = link.room.members if link.room else ()
    return link.hosting and all(member.level or member is link.me for member in members)


class Pacing:
    def __init__(self, app: App, table: TableScreen) -> None:
        self._app = app
        self._table = table
        self._link = table.link
        self._status: Status | None = None
        self._preferred: Prefer | None = None
        self._seat: tuple[GameNumber, Seat | None] | None = None
        self._seen: GameNumber | None = None
        self.holding = False
        """A game against bots is paused, because its player is looking at something else."""

    def update(self, *, covered: bool) -> None:
        link, table = self._link, self._table
        if link.status is not self._status:
            # What was sent before a drop may not have arrived.
            self._status, self._preferred, self._seen = link.status, None, None
        if link.room is None or link.status.standing is not Standing.JOINED:
            return
        self._introduce()
        if link.room.pace is not None:
            self._prefer()
            self._report_seen()
        looking_away = covered or table.drawer_open or table.intro_open
        self.hold(looking_away and _playing_alone(link))

    def hold(self, hold: bool) -> None:
        """Leaves alone a pause that the player asked for."""
        room = self._link.room
        if room is None or room.phase != "playing":
            self.holding = False
        elif hold != self.holding and not (hold and room.paused):
            self.holding = hold
            self._link.send(Pause(hold))

    def _prefer(self) -> None:
        settings = self._app.settings
        preferred = Prefer(settings.full_time, intro=True, hide_secrets=settings.hide_secrets)
        if preferred != self._preferred:
            self._preferred = preferred
            self._link.send(preferred)

    def _introduce(self) -> None:
        """At a deal, and when a latecomer is given a seat; not on coming back in mid-game."""
        position, before = self._link.position, self._seat
        if position and (position.number, position.seat) != before:
            self._seat = position.number, position.seat
            if position.step == 0 or before is not None:
                self._table.introduce()

    def _report_seen(self) -> None:
        position, room = self._link.position, self._link.room
        awaited = position and room and position.seat in room.reading
        if position and awaited and not self._table.intro_open and self._seen != position.number:
            self._seen = position.number
            self._link.send(Seen(position.number))
