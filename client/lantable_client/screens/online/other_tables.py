"""While the host is out of reach, looks for a table that they may have opened instead."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lantable_client.app.app import App
from lantable_client.app.nearby import Nearby
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button
from lantable_net.protocol.link import SeatModel, Standing
from lantable_rules.reason import Reason

if TYPE_CHECKING:
    from lantable_net.discovery.browser import FoundTable

_MOST_OFFERED = 2


def offer_of(canvas: Canvas, table: FoundTable) -> str:
    return canvas.words("party.other_table", name=table.listing.name, code=table.code)


class OtherTables:
    def __init__(
        self, app: App, link: SeatModel, move: Callable[[FoundTable], object] | None
    ) -> None:
        self._link = link
        self._move = move
        self._nearby = Nearby(app)
        self.tables: list[FoundTable] = []
        self.trouble: Reason | None = None
        """Why none can be found, which may also be why the host cannot."""

    def update(self) -> bool:
        before, status = self.tables, self._link.status
        if self._move is None or status.standing is not Standing.RECONNECTING:
            self.close()
        elif browser := self._nearby.look():
            others = [it for it in browser.tables() if it.compatible and it.code != status.code]
            # A host who starts afresh most likely keeps the table's name.
            name = self._link.room.name if self._link.room else ""
            others.sort(key=lambda it: (it.listing.name != name, it.listing.phase != "lobby"))
            self.tables = others[:_MOST_OFFERED]
            self.trouble = browser.trouble
        return self.tables != before

    def close(self) -> None:
        self._nearby.stop()
        self.tables, self.trouble = [], None

    def draw(self, canvas: Canvas, room: Rect) -> Rect:
        """Takes what it needs off the top, and returns the room that is left."""
        for table in self.tables:
            assert self._move is not None
            offer = offer_of(canvas, table)
            tall = max(36, canvas.text_height(offer, room.w - 20, theme.TINY))
            card, room = room.cut_top(canvas.target_size(36) + tall + 14, 6)
            canvas.box(card, theme.RAISED, 10)
            place, line = card.inset(6).cut_bottom(canvas.target_size(36), 2)
            canvas.text(line.inset(4, 0), offer, theme.SMALL)
            label, move = canvas.words("party.join_instead"), partial(self._move, table)
            button(canvas, ("join", table.id), place, label, move, "primary", wanted=False)
        return room
