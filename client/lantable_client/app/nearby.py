"""Looks for tables on the network without holding up the window."""

from __future__ import annotations

from concurrent.futures import Future
from typing import TYPE_CHECKING

from lantable_client.app.app import App

if TYPE_CHECKING:
    from lantable_net.discovery.browser import Browser


class Nearby:
    def __init__(self, app: App) -> None:
        self._app = app
        self._opening: Future[Browser] | None = None
        self.since = 0.0
        """When the search began."""

    def look(self) -> Browser | None:
        """Begins the search if need be. `None` until it is running."""
        if self._opening is None:
            self.since, self._opening = self._app.now, self._app.think(self._open)
        return self._opening.result() if self._opening.done() else None

    def stop(self) -> None:
        if self._opening and not self._opening.cancel():
            self._opening.add_done_callback(lambda opened: opened.result().close())
        self._opening = None

    def _open(self) -> Browser:
        from lantable_net.discovery.browser import Browser  # Slow to import.

        return Browser(self._app.launch.bind)
