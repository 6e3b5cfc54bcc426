"""A local game that can be rewound and played on differently."""

from collections.abc import Callable, Sequence

from lantable_client.app.app import App
from lantable_client.screens.offline.local_game import LocalGame
from lantable_client.table.scripted_link import ScriptedLink, open_position
from lantable_client.table.table_view import TableScreen
from lantable_net.protocol.link import SeatLink
from lantable_rules.match import Match


class Session:
    def __init__(
        self, app: App, match: Match, names: Sequence[str], menu: Callable[[], object]
    ) -> None:
        self._app = app
        self._menu = menu
        self.names = names
        self.history = match.history()
        """Every step of the branch being looked at, those still ahead included."""
        self.levels: list[str | None] = [None] * match.seats
        self.lags = [0.0] * match.seats
        self.dropped: set[int] = set()
        self.running = False
        self._open_link = ScriptedLink(match.game.id, names)
        self.everything = TableScreen(app, SeatLink(self._open_link), menu)
        self._start_at(match)

    def _start_at(self, match: Match) -> None:
        """Rewinding is a new host at an old position: no wire message can rewind one."""
        self.match = match
        self.local = LocalGame(self._app, match, self.names, self._menu)
        self._stepping = False
        self.dropped.clear()
        for seat, lag in enumerate(self.lags):
            self.local.table.set_lag(seat, lag)
        self._open_link.show(open_position(match, whole=True))
        self.everything.update()

    def go(self, step: int) -> None:
        self.running = False
        if step != self.match.step:
            self._start_at(self.history[step])

    def toggle(self) -> None:
        self.running = not self.running

    def step(self) -> None:
        """Has bots answer the open question, for people too."""
        self._stepping = True

    def set_level(self, seat: int, level: str | None) -> None:
        self.levels[seat] = level

    def set_every_level(self, level: str | None) -> None:
        self.levels[:] = [level] * len(self.levels)

    def set_lag(self, seat: int, seconds: float) -> None:
        self.lags[seat] = seconds
        self.local.table.set_lag(seat, seconds)

    def toggle_link(self, seat: int) -> None:
        self.dropped ^= {seat}
        (self.local.table.drop if seat in self.dropped else self.local.table.restore)(seat)

    def update(self, *, covered: bool) -> bool:
        levels = [level or "normal" for level in self.levels] if self._stepping else self.levels
        # A dropped seat holds the table up, whoever plays it.
        idle = self.dropped if self._stepping or self.running else range(len(levels))
        playing = [None if seat in idle else level for seat, level in enumerate(levels)]
        self.local.table.use_bots(playing, 0 if self._stepping else self._app.pace)
        changed = self.local.update(paused=covered)
        reached = self.local.table.match
        if reached is not self.match:
            for match in reached.history()[self.match.step + 1 :]:
                self._extend(match)
            self.match, self._stepping = reached, False
            self.running &= reached.outcome is None
        return self.everything.update() or changed

    def _extend(self, match: Match) -> None:
        """The same answers keep the steps ahead; others start a new branch."""
        if match.step >= len(self.history) or _move(self.history[match.step]) != _move(match):
            self.history[match.step :] = [match]
        self._open_link.show(open_position(match, whole=match.took_back is not None))


def _move(match: Match) -> object:
    return match.answers, match.took_back and match.took_back.to.step
