"""Any game's table as one seat sees it: the game's own layout, and the panel beside it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any

import pygame

from lantable_client.app.app import App, Screen
from lantable_client.table.animator import Animator
from lantable_client.table.book import BookScreen
from lantable_client.table.look import look_for
from lantable_client.table.picker import Path, Pick, Picker
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button, icon_button
from lantable_client.ui.widgets.feed import Scroll, feed
from lantable_net.protocol.link import Notice, Position, SeatLink
from lantable_net.protocol.messages import Refusal
from lantable_rules.game import Hint
from lantable_rules.reason import Reason
from lantable_rules.rng import Rng, seed_from

PANEL_WIDTH = 232
BAR_HEIGHT = 48


class TableScreen(Screen):
    """Used alone or as a part of another screen, which may fill the panel in its own way."""

    def __init__(self, app: App, link: SeatLink, menu: Callable[[], object]) -> None:
        super().__init__(app)
        self.link = link
        self.menu = menu
        self.picker = Picker()
        self.silent = False
        self.guide: Any = None
        """An action whose next click is ringed: a hint's, or a tutorial's."""
        self.off_script: Reason | None = None
        """Said of any other move, where only the guide's is allowed."""
        self.animator = Animator(self._sound)
        self._notes: dict[Hashable, str] = {}
        self._log_scroll = Scroll()
        self._hint: Future[Hint[Any]] | None = None
        self._options: tuple[Any, ...] = ()
        self._shown: Position | None = None
        self._deadline: float | None = None
        self._cued = False

    def update(self, overhear: Callable[[Notice], object] | None = None) -> bool:
        notices = self.link.poll()
        for notice in notices:
            if isinstance(notice, Position):
                self._arrive(notice)
            elif isinstance(notice, Refusal):
                self._refuse(notice.reason)
            elif overhear:
                overhear(notice)
        self._offer()
        return self._take_hint() or bool(notices)

    def back(self) -> None:
        if self.picker.selection:
            self.picker = self.picker.back()
        else:
            self.menu()

    def stage(self, canvas: Canvas) -> Stage:
        position = self.link.position
        assert position is not None
        hiding = self.app.settings.hide_secrets and position.seat is not None
        return Stage(
            canvas.words,
            position.view,
            position.seat,
            self.link.players,
            position.decision,
            position.outcome,
            self.picker,
            self._deadline,
            veiled=hiding and position.outcome is None and not canvas.held("peek"),
            notes=self._notes,
            press=self._press,
            cancel=self._cancel,
            note=self._notes.__setitem__,
            log=self.link.log,
        )

    def draw(self, canvas: Canvas) -> None:
        self.draw_log(canvas, self.draw_frame(canvas))

    def draw_frame(self, canvas: Canvas, *, hints: bool = True) -> Rect:
        """All but the panel's contents. Returns the room that is left for those."""
        if canvas.portrait:
            bar, area = canvas.rect.cut_top(BAR_HEIGHT)
            self.draw_game(canvas, area)
            return bar._replace(h=0)
        panel, area = canvas.rect.cut_right(PANEL_WIDTH)
        self.draw_game(canvas, area)
        canvas.box(panel, theme.faded(theme.NIGHT, 238))
        canvas.box(panel._replace(w=1), theme.faded(theme.GOLD, 90))
        tools, room = panel.inset(10).cut_top(36, 10)
        self._draw_tools(canvas, tools, hints)
        return room

    def draw_game(self, canvas: Canvas, area: Rect) -> None:
        position = self.link.position
        if position is None:
            canvas.image(canvas.rect, "common/backdrop", fit="cover")
            return
        look, stage = look_for(position.game.id), self.stage(canvas)
        canvas.image(canvas.rect, f"{position.game.id}/table", fit="cover")
        look.layout(canvas, area, stage)
        if (pick := self._guided_pick()) in canvas.anchors:
            ring(canvas, canvas.anchors[pick], "bulb")
        self.animator.draw(canvas, look, stage, self.app.now, calm=self.app.settings.reduced_motion)

    def draw_log(self, canvas: Canvas, rect: Rect) -> None:
        if rect.h and (position := self.link.position):
            look, stage = look_for(position.game.id), self.stage(canvas)
            entries = filter(None, (look.describe(e, stage) for e in reversed(self.link.log)))
            canvas.anchors["log"] = rect
            feed(canvas, "log", rect, entries, self._log_scroll, upwards=True)

    def _draw_tools(self, canvas: Canvas, rect: Rect, hints: bool) -> None:
        words, position = canvas.words, self.link.position
        place, rect = rect.cut_right(36, 6)
        icon_button(canvas, "menu", place, "menu", words("table.menu"), self.menu)
        if position is None:
            return
        place, rect = rect.cut_right(36, 6)
        book = words("table.book")
        icon_button(canvas, "book", place, "book", book, self._open_book, keys=(pygame.K_b,))
        if self.app.settings.hide_secrets and position.seat is not None:
            place, rect = rect.cut_right(36, 6)
            peek = words("table.peek")
            icon_button(canvas, "peek", place, "eye", peek, lambda: None, keys=(pygame.K_v,))
        if position.seat is None or not hints:
            canvas.text(rect, words(f"{position.game.id}.name"), theme.LEAD, theme.GOLD, "display")
            return
        ask = self._ask_hint if self.picker.actions and not self._hint else None
        button(canvas, "hint", rect, words("table.hint"), ask, icon="bulb", keys=(pygame.K_h,))

    def _open_book(self) -> None:
        if position := self.link.position:
            self.app.push(BookScreen(self.app, position.game.id))

    def _arrive(self, position: Position) -> None:
        shown, self._shown = self._shown, position
        left = position.seconds_left
        self._deadline = None if left is None else self.app.now + left
        same_game = shown is not None and shown.number == position.number
        if not same_game:
            self._notes.clear()
        if position.whole or not same_game:
            self.animator.snap()
        dealt = position.step == 0 and not same_game
        if dealt or (position.events and not position.whole):
            hurry = position.decision is not None and position.decision.sealed
            self.animator.step(position.events, self.app.now, hurry=hurry)
        if position.outcome and position.events and not position.whole:
            lost = position.seat is not None and position.seat not in position.outcome.winners
            self._sound("defeat" if lost else "victory", 0.6)
        # One cue when the game turns to this seat, not one for each part of its turn.
        if position.options and not self._cued:
            self._sound("your-turn", 0.35)
            if self.app.screens and self.app.screens[-1].floats and not self.silent:
                self.app.flash(self.app.words("table.your_move"))
        self._cued = bool(position.options)

    def _offer(self) -> None:
        """Keeps the picker in step with what the seat may do."""
        position, options = self.link.position, self.link.options
        if options is self._options:
            return
        self._options, self._hint, self.guide = options, None, None
        actions: dict[Path, Any] = {}
        if position:
            paths = look_for(position.game.id).paths
            actions = {path: action for action in options for path in paths(position.view, action)}
        self.picker = Picker(actions)

    def _press(self, pick: Pick) -> None:
        picker = self.picker.after(pick)
        if picker is None:
            self._refuse(self._why_not(pick))
        elif picker.action is None:
            self.picker = picker
            self._sound("click")
        else:
            self.link.answer(picker.action)
            self._offer()

    def _cancel(self) -> None:
        self.picker = Picker(self.picker.actions)

    def _why_not(self, pick: Pick) -> Reason:
        position = self.link.position
        if position is None or position.outcome:
            return Reason("rules.game_over")
        if self.off_script:
            return self.off_script
        if not self.picker.actions:
            return Reason("table.watching" if position.seat is None else "rules.not_asked")
        tried = look_for(position.game.id).attempt(position.view, (*self.picker.selection, pick))
        reason = None if tried is None else position.game.why_not(position.view, tried)
        return reason or Reason("table.pick_glowing")

    def _refuse(self, reason: Reason) -> None:
        self.app.flash(self.app.words.reason(reason, self.link.names))
        self._sound("refuse")

    def _ask_hint(self) -> None:
        if position := self.link.position:
            log, rng = tuple(self.link.log), Rng(seed_from("hint", position.step))
            self._hint = self.app.think(lambda: position.game.hint(position.view, log, rng))

    def _take_hint(self) -> bool:
        if not (self._hint and self._hint.done()):
            return False
        hint, self._hint = self._hint.result(), None
        self.guide = hint.action
        self._cancel()
        self.app.flash(self.app.words.reason(hint.reason, self.link.names))
        return True

    def _guided_pick(self) -> Pick:
        if self.guide is None:
            return None
        done = self.picker.selection
        paths = (path for path, action in self.picker.actions.items() if action == self.guide)
        return next((path[len(done)] for path in paths if path[: len(done)] == done), None)

    def _sound(self, name: str, delay: float = 0) -> None:
        if not self.silent:
            self.app.sound(name, delay)


def ring(canvas: Canvas, rect: Rect, icon: str | None = None) -> None:
    """Points something out."""
    canvas.box(rect.inset(-5), radius=13, border=theme.TEAL, line=4)
    if icon:
        badge = Rect.around((rect.x, rect.y), 26, 26).kept_in(canvas.rect)
        canvas.box(badge, theme.TEAL, 13, border=theme.NIGHT, line=2)
        canvas.icon(badge.inset(5), icon, theme.NIGHT)
