"""What a seat alone is told: a hint's reason, why a click was refused, or a turn that it missed.

These may tell of its cards, so they are drawn by that seat's screen and never flashed by the app.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from lantable_client.app.app import App
from lantable_client.table.frame import draw_tool, peek_tools
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import close_button
from lantable_net.protocol.link import Position, SeatModel
from lantable_rules.game import Hint
from lantable_rules.reason import Reason
from lantable_rules.rng import Rng, seed_from

_REFUSAL_SECONDS = 5
# Icon, edge and fill.
_HINT = "bulb", theme.TEAL, theme.rgb(0x16423F)
_REFUSAL = "warning", theme.BRIGHT_GOLD, theme.rgb(0x4A3820)


class Remarks:
    def __init__(self, app: App, seat: SeatModel) -> None:
        self._app = app
        self._seat = seat
        self._refused_at = 0.0
        self.thinking: Future[Hint[Any]] | None = None
        self.hint: Hint[Any] | None = None
        self.refusal: Reason | None = None
        self.missed: Reason | None = None
        """It stays until the player's next press, since they were not looking when it came."""

    @property
    def passing(self) -> Reason | None:
        """The answer to a press, which may take the place of a phone's bar for a moment."""
        return self.refusal or (self.hint.reason if self.hint else None)

    @property
    def reason(self) -> Reason | None:
        return self.passing or self.missed

    def follow(self, shown: Position | None, position: Position, *, asked: bool) -> None:
        """`shown` is this game's last position, if any, and `asked` that we did not answer it."""
        if shown is None or _played_again(shown, position):
            self.missed = None
        elif asked and _clock_answered(shown, position):
            self.missed = Reason("table.timed_out")
        if position.played_for_you:
            self.missed = Reason("net.played_for_you")

    def ask_hint(self) -> None:
        if position := self._seat.position:
            log, rng = tuple(self._seat.log), Rng(seed_from("hint", position.step))
            self.thinking = self._app.think(lambda: position.game.hint(position.view, log, rng))

    def take_hint(self) -> Hint[Any] | None:
        """The hint that was asked for, once, when it is ready."""
        if not (self.thinking and self.thinking.done()):
            return None
        self.hint, self.thinking, self.refusal = self.thinking.result(), None, None
        return self.hint

    def refuse(self, reason: Reason) -> None:
        self.refusal, self._refused_at = reason, self._app.now

    def expire(self) -> bool:
        """Returns whether a refusal has just gone."""
        if self.refusal is None or self._app.now < self._refused_at + _REFUSAL_SECONDS:
            return False
        self.refusal = None
        return True

    def clear(self) -> None:
        self.thinking = self.hint = self.refusal = None

    def draw(self, canvas: Canvas, room: Rect, stage: Stage, close: Callable[[], object]) -> Rect:
        """Off the top of the panel or the drawer. Returns the room that is left."""
        if self.reason is None:
            return room
        text, (icon, edge, fill) = self._text(stage), self._style
        tall = canvas.text_height(text, room.w - 46, theme.SMALL, "bold") + 18
        card, room = room.cut_top(canvas.target_size(tall), 8)
        canvas.box(card, fill, 10, border=edge, line=2)
        mark, words = card.inset(9, 6).cut_left(20, 8)
        canvas.icon(mark, icon, edge)
        canvas.text(words, text, theme.SMALL, weight="bold")
        if not self.passing:
            canvas.spot(Spot("close-remark", card, close, canvas.words("ui.close")))
        return room

    def draw_as_bar(
        self, canvas: Canvas, bar: Rect, stage: Stage, close: Callable[[], object]
    ) -> None:
        canvas.box(bar, self._style[2])
        place, words = bar.inset(2).cut_right(theme.PHONE_TARGET)
        for tool in peek_tools(self._app, self._seat.position):
            eye, words = words.cut_right(theme.PHONE_TARGET)
            draw_tool(canvas, eye, tool, style="quiet")
        canvas.text(words.inset(4, -1), self._text(stage), theme.SMALL)
        close_button(canvas, "close-remark", place, close, "quiet")

    @property
    def _style(self) -> tuple[str, theme.Colour, theme.Colour]:
        return _HINT if self.hint and not self.refusal else _REFUSAL

    def _text(self, stage: Stage) -> str:
        if stage.secrets_hidden and self.hint and not self.refusal:
            return stage.words("table.hint_hidden")  # A reason may name a role or the goal.
        return stage.words.reason(self.reason, self._seat.names) if self.reason else ""


def _clock_answered(asked: Position, after: Position) -> bool:
    """For a seat that sent no answer. In a sealed question, silence is an answer like any other."""
    timed = asked.seconds_left is not None and asked.decision and not asked.decision.sealed
    return bool(timed and asked.options) and after.step > asked.step and not after.whole


def _played_again(shown: Position, after: Position) -> bool:
    """This seat has just taken its move back, or the table has moved to a host that lacks it."""
    undone = any((it.seat, it.at) == (after.seat, len(after.events)) for it in after.take_backs)
    return undone or after.step < shown.step
