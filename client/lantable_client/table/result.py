"""The end of a game: who won and why, every secret, and what to do next."""

from collections.abc import Sequence
from typing import NamedTuple

from lantable_client.table.look import look_for
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.widgets.controls import Press, Style, button, icon_button, panel
from lantable_net.protocol.link import Finished

_PAUSE_SECONDS = 0.7


class Next(NamedTuple):
    id: str
    label: str
    icon: str
    press: Press
    primary: bool = False


class Result:
    """Comes up over a table once its last move has been seen."""

    def __init__(self, table: TableScreen) -> None:
        self._table = table
        self._due: float | None = None
        self.showing = False

    def update(self) -> bool:
        position, now, showing = self._table.link.position, self._table.app.now, self.showing
        if position is None or position.outcome is None:
            self._due, self.showing = None, False
        elif self._due is None:
            self._due = now + _PAUSE_SECONDS
        elif now >= max(self._due, self._table.animator.until):
            self._due, self.showing = float("inf"), True
        return self.showing != showing

    def toggle(self) -> None:
        self._due, self.showing = float("inf"), not self.showing

    def draw_button(self, canvas: Canvas, room: Rect) -> Rect:
        """Once the game is over, takes the top of the table's panel for a way back here."""
        if self._due is None:
            return room
        place, room = room.cut_top(40, 10)
        label = canvas.words("table.show_result")
        button(canvas, "result", place, label, self.toggle, "primary", icon="trophy")
        return room

    def draw(
        self,
        canvas: Canvas,
        choices: Sequence[Next],
        footnote: str = "",
        checked: Finished | None = None,
    ) -> None:
        link, words = self._table.link, canvas.words
        position = link.position
        if not (self.showing and position and position.outcome):
            return
        stage, (winners, reason) = self._table.stage(canvas), position.outcome
        canvas.veil(190)
        frame = canvas.rect.middle(820, 612)
        panel(canvas, frame, solid=True)
        room = frame.inset(30, 18)

        top, room = room.cut_top(84, 2)
        verdict = "over" if stage.seat is None else "won" if stage.seat in winners else "lost"
        canvas.image(
            top.middle(300, 100), "common/laurel", theme.LIT if verdict == "lost" else None
        )
        title = words(f"table.verdict.{verdict}")
        canvas.text(top.middle(124, 64), title, theme.TITLE, theme.BRIGHT_GOLD, "display", "centre")
        hide = Rect(frame.right - 54, frame.y + 14, 40, 40)
        icon_button(canvas, "see-table", hide, "eye", words("table.see_table"), self.toggle)
        if checked:
            self._draw_check(canvas, Rect(frame.x + 18, frame.y + 14, 230, 40), checked)

        line, room = room.cut_top(44, 4)
        names = words.listed(map(stage.name, winners))
        text = words("table.winners", names=names, n=len(winners))
        canvas.text(line, text, theme.LEAD, theme.CREAM, "bold", "centre")
        line, room = room.cut_top(38, 6)
        canvas.text(line, words.reason(reason, link.names), colour=theme.MUTED, align="centre")
        secrets, room = room.cut_top(300, 6)
        look_for(position.game.id).reveal(canvas, secrets, stage)

        buttons, room = room.cut_bottom(44, 4)
        canvas.text(room, footnote, theme.SMALL, theme.MUTED, align="centre")
        places = buttons.middle(min(buttons.w, 200 * len(choices)), 44).columns(len(choices), 10)
        for (id, label, icon, press, primary), place in zip(choices, places, strict=True):
            style: Style = "primary" if primary else "plain"
            button(canvas, id, place, label, press, style, icon=icon)

    def _draw_check(self, canvas: Canvas, rect: Rect, finished: Finished) -> None:
        words = canvas.words
        colour = theme.TEAL if finished.verified else theme.ROSE
        verdict = words.reason(finished.verdict, self._table.link.names)
        mark, room = rect._replace(h=76).cut_left(22, 8)
        canvas.icon(mark._replace(h=22), "shield" if finished.verified else "warning", colour)
        canvas.text(room.inset(0, 4), verdict, theme.SMALL, colour, "bold", vertical="top")
        canvas.spot(Spot("deal", rect, tip=words("table.deal_meaning")))
