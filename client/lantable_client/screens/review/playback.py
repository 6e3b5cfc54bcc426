"""Where a replay stands: its step, its seat, and the table as it was then."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lantable_client.app.app import App
from lantable_client.table.scripted_link import ScriptedLink, open_position
from lantable_client.table.table_view import TableScreen
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.projection import position_for
from lantable_net.record.game_record import RecordFile
from lantable_rules.game import Seat, all_seats

_SECONDS_A_STEP = 1.2


class Playback:
    def __init__(
        self, app: App, record: RecordFile, menu: Callable[[], object], avatars: Sequence[int] = ()
    ) -> None:
        self._app = app
        self.names = record.names
        self.history = record.match.history()
        self.last = record.match.step
        self._link = ScriptedLink(record.match.game.id, record.names, avatars)
        self.table = TableScreen(app, SeatLink(self._link), menu)
        self.step = 0
        self.seat: Seat | None = None
        """`None` shows everything."""
        self._next_at: float | None = None
        self._show(whole=True)

    @property
    def playing(self) -> bool:
        return self._next_at is not None

    def go(self, step: int) -> None:
        self._next_at, step = None, max(0, min(step, self.last))
        if step != self.step:
            # A take-back shortens the log, so the log is sent again.
            whole = step != self.step + 1 or self.history[step].took_back is not None
            self.step = step
            self._show(whole=whole)

    def toggle(self) -> None:
        playing = self.playing
        if self.step == self.last:
            self.go(0)
        self._next_at = None if playing else self._app.now

    def turn(self, by: int) -> None:
        seats = [None, *all_seats(len(self.names))]
        self.seat = seats[(seats.index(self.seat) + by) % len(seats)]
        self._show(whole=True)

    def update(self) -> bool:
        if self._next_at is None or self._app.now < self._next_at:
            return False
        self.go(self.step + 1)
        if self.step < self.last:
            self._next_at = self._app.now + _SECONDS_A_STEP
        return True

    def _show(self, *, whole: bool) -> None:
        match = self.history[self.step]
        if self.seat is None:
            shown = open_position(match, whole=whole)
        else:
            shown = position_for(match, self.seat, whole=whole)
        self._link.show(replace(shown, options=(), seconds_left=None))
        self.table.update()
