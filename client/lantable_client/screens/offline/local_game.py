"""A whole table in this window: the real host in memory, and a screen for every seat."""

from collections.abc import Callable, Sequence

from lantable_client.app.app import App
from lantable_client.table.table_view import TableScreen
from lantable_net.protocol.link import Link, SeatLink
from lantable_net.runtime.in_memory import LocalTable
from lantable_rules.match import Match


class LocalGame:
    def __init__(
        self,
        app: App,
        match: Match,
        names: Sequence[str],
        menu: Callable[[], object],
        link: Callable[[Link], Link] = lambda link: link,
    ) -> None:
        """`link` may put something between each screen and the table."""
        self._app = app
        self.table = LocalTable(match, names, app.think)
        self.screens = {
            seat: TableScreen(app, SeatLink(link(self.table.link(seat))), menu)
            for seat in (*range(match.seats), None)
        }
        self._clock = self._stepped_at = self._updated_at = app.now
        self.mute_all_but(None)
        self.update()

    @property
    def asked(self) -> list[int]:
        """The seats that have a question in front of them, or in front of their bot."""
        decision = self.table.match.pending
        links = ((seat, self.screens[seat].link) for seat in (decision.seats if decision else ()))
        return [seat for seat, link in links if link.options or (link.me and link.me.level)]

    @property
    def clock(self) -> float:
        return self._clock

    @property
    def seconds_since_step(self) -> float:
        return self._clock - self._stepped_at

    def mute_all_but(self, screen: TableScreen | None) -> None:
        for other in self.screens.values():
            other.silent = other is not screen

    def update(self, *, paused: bool = False) -> bool:
        """The table has a clock of its own, which stands still while it is `paused`."""
        step, now = self.table.match.step, self._app.now
        if not paused:
            self._clock += now - self._updated_at
            self.table.advance(self._clock)
        self._updated_at = now
        if self.table.match.step != step:
            self._stepped_at = self._clock
        changes = [screen.update() for screen in self.screens.values()]
        return any(changes)
