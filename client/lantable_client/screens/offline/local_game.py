"""A whole table in this window: the real host in memory, and a screen for every seat."""

from collections.abc import Callable, Sequence

from lantable_client.app.app import App
from lantable_client.table.table_view import TableScreen
from lantable_net.protocol.link import SeatLink
from lantable_net.runtime.in_memory import LocalTable
from lantable_rules.match import Match


class LocalGame:
    def __init__(
        self, app: App, match: Match, names: Sequence[str], menu: Callable[[], object]
    ) -> None:
        self._app = app
        self.table = LocalTable(match, names, app.think)
        self.screens = {
            seat: TableScreen(app, SeatLink(self.table.link(seat)), menu)
            for seat in (*range(match.seats), None)
        }
        self._stepped_at = app.now
        self.mute_all_but(None)
        self.update()

    @property
    def asked(self) -> list[int]:
        """The seats that have a question in front of them, or in front of their bot."""
        decision = self.table.match.pending
        links = ((seat, self.screens[seat].link) for seat in (decision.seats if decision else ()))
        return [seat for seat, link in links if link.options or (link.me and link.me.level)]

    @property
    def seconds_since_step(self) -> float:
        return self._app.now - self._stepped_at

    def mute_all_but(self, screen: TableScreen | None) -> None:
        for other in self.screens.values():
            other.silent = other is not screen

    def update(self) -> bool:
        step = self.table.match.step
        self.table.advance(self._app.now)
        if self.table.match.step != step:
            self._stepped_at = self._app.now
        changes = [screen.update() for screen in self.screens.values()]
        return any(changes)
