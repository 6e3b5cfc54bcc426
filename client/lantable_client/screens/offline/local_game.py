"""A whole table in this window: the real host in memory, and a screen for every seat."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any

from lantable_client.app.app import App
from lantable_client.table.table_view import TableScreen
from lantable_net.protocol.link import SeatLink
from lantable_net.runtime.in_memory import LocalTable
from lantable_rules.match import Match
from lantable_rules.rng import Rng, seed_from


class LocalGame:
    def __init__(
        self,
        app: App,
        match: Match,
        names: Sequence[str],
        levels: list[str | None],
        menu: Callable[[], object],
    ) -> None:
        self._app = app
        self.levels = levels
        """For each seat its bot's level, or `None` for a person."""
        self.table = LocalTable(match, names)
        self.screens = {
            seat: TableScreen(app, SeatLink(self.table.link(seat)), menu)
            for seat in (*range(match.seats), None)
        }
        self._thoughts: dict[int, tuple[int, Future[Any]]] = {}
        self._stepped_at = app.now
        self.mute_all_but(None)
        self.update()

    @property
    def asked(self) -> list[int]:
        """The seats that have a question in front of them."""
        return [s for s in range(len(self.levels)) if self.screens[s].link.options]

    @property
    def seconds_since_step(self) -> float:
        return self._app.now - self._stepped_at

    def mute_all_but(self, screen: TableScreen | None) -> None:
        for other in self.screens.values():
            other.silent = other is not screen

    def start_bots(self, *, everyone: bool = False) -> None:
        """Has each asked bot answer once; with `everyone`, a bot answers for people too."""
        for seat in self.asked:
            link, level = self.screens[seat].link, self.levels[seat]
            if (level or everyone) and seat not in self._thoughts and (at := link.position):
                rng = Rng(seed_from("bot", self.table.match.seed.hex(), at.step, seat))
                bot = partial(at.game.bots[level or "normal"], at.view, tuple(link.log), rng)
                self._thoughts[seat] = at.step, self._app.think(bot)

    def update(self) -> bool:
        step, changed = self.table.match.step, False
        for seat, (asked_at, thought) in list(self._thoughts.items()):
            if thought.done():
                del self._thoughts[seat]
                link = self.screens[seat].link
                if link.options and link.position and link.position.step == asked_at:
                    link.answer(thought.result())
                    changed = True
        self.table.advance(self._app.now)
        if self.table.match.step != step:
            self._stepped_at = self._app.now
        return any([changed, *(screen.update() for screen in self.screens.values())])
