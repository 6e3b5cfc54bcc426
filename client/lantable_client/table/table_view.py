"""One seat's table: it follows the link, turns clicks into moves, and draws game and frame."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lantable_client.app.app import CALL_DELAY, App, Screen
from lantable_client.table import frame, overlays
from lantable_client.table.animator import Animator
from lantable_client.table.frame import Ticker
from lantable_client.table.log import Log, undone_move
from lantable_client.table.look import look_for
from lantable_client.table.picker import Path, Pick, Picker
from lantable_client.table.pointing import ring
from lantable_client.table.remarks import Remarks
from lantable_client.table.sheets.past import PastScreen
from lantable_client.table.stage import Stage
from lantable_client.table.tools import extra_tools, hint_tool, usual_tools
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.feed import feed
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.link import Notice, Position, SeatLink, Standing
from lantable_net.protocol.messages import Refusal, Room, VoteTakeBack, Wait
from lantable_rules.reason import Reason


class TableScreen(Screen):
    """Used alone or as a part of another screen, which may fill the panel in its own way."""

    def __init__(self, app: App, link: SeatLink, menu: Callable[[], object]) -> None:
        super().__init__(app)
        self.link = link
        self.menu = menu
        self.picker = Picker()
        self.silent = False
        self.cues = True
        """Sounds when the game turns to this seat. Off where `call_player` does that."""
        self.tv = False
        self.drawer_open = False
        """In portrait, the panel's contents lie over the table."""
        self.intro_open = False
        self._intro_kept = False
        """Its player was elsewhere when their clock began, so only they put it away."""
        self.in_sight = True
        """No other screen lies over the one that shows this table."""
        self.guide: Any = None
        """An action whose next click is ringed: a hint's, or a tutorial's."""
        self.off_script: Reason | None = None
        """Why any other move is refused, where a tutorial allows only `guide`."""
        self.on_press: Callable[[Pick], object] | None = None
        """Takes the presses on a table that has no seat, but whose onlookers are playing."""
        self.animator = Animator(self._sound)
        self.notes: dict[str, str] = {}
        self._log, self._log_scroll = Log(), Scroll()
        self._remarks = Remarks(app, link)
        self.asked = False
        """The game has turned to this seat."""
        self._options: tuple[Any, ...] = ()
        self._shown: Position | None = None
        self._deadline: float | None = None
        self._waited_at: Position | None = None

    def update(self, overhear: Callable[[Notice], object] | None = None) -> bool:
        notices = self.link.poll()
        for notice in notices:
            if isinstance(notice, Position):
                self._take_position(notice)
            elif isinstance(notice, Room):
                look_for(notice.game)  # Loaded in the lobby, so that the deal does not wait for it.
            elif isinstance(notice, Refusal):
                self._update_picker()
                self._refuse(notice.reason, secret=notice.step is not None)
            if overhear:
                overhear(notice)
        if notices:
            self._log.follow_seats(self.link)
        self._update_picker()
        self._update_asked()
        self.intro_open &= self.link.position is not None
        return self._take_hint() | self._remarks.expire() | bool(notices)

    def back(self) -> None:
        if self.drawer_open:
            self._toggle_drawer()
        elif self.intro_showing:
            self._close_intro()
        elif self.picker.selection:
            self.picker = self.picker.back()
            self._point_at_guide()
        else:
            self.menu()

    @property
    def call(self) -> str | None:
        """The catalog key for what the table wants of this player, if anything."""
        position, room = self.link.position, self.link.room
        if position and room and room.vote and position.seat in room.vote.awaited:
            return "table.call.vote"
        if self.asked:
            return "ui.call"
        if self.intro_open and position:
            return "table.call.seated" if position.step else "table.call.new_game"
        return None

    @property
    def deadline(self) -> float | None:
        """When this seat's time to answer runs out."""
        return self._deadline if self.link.options else None

    @property
    def missed(self) -> Reason | None:
        """How a move of this game was made for the player, until they have read it."""
        position = self.link.position
        return self._remarks.missed if position and not position.outcome else None

    @property
    def intro_showing(self) -> bool:
        """It waits behind a vote."""
        return self.intro_open and not (self.link.room and self.link.room.vote)

    def introduce(self) -> None:
        """Shows who this seat is and how it wins, until the player has read it."""
        position = self.link.position
        if position and position.seat is not None and not position.outcome:
            self.intro_open = look_for(position.game.id).intro is not None
            self._intro_kept = False

    def point_out(self, action: Any) -> None:
        """Rings the next click of an action, or of none, and takes the focus there."""
        if action is not None or self.guide is not None:
            self.guide = action
            self.app.input.point_at(self.picker.towards(self.guide))

    def forget(self) -> None:
        """The window changes hands: nothing that this seat asked for or was told may stay."""
        self._drop_hint()
        self._cancel()
        self.drawer_open = False
        self.animator.snap()

    def stage(self, canvas: Canvas) -> Stage:
        position = self.link.position
        assert position is not None
        peeking = canvas.held("peek") or canvas.held(overlays.INTRO_PEEK)
        hiding = frame.hides_secrets(self.app, position)
        stage = Stage(
            canvas.words,
            position.view,
            position.seat,
            self.link.players,
            position.decision,
            position.outcome,
            self.picker,
            self._deadline,
            secrets_hidden=hiding and position.outcome is None and not peeking,
            notes=self.notes,
            press=self.on_press or self._press,
            cancel=self._cancel,
            note=self.notes.__setitem__,
            log=self.link.log,
            quick=position.window == "quick" and position.seconds_left is not None,
            someone_waits=position.window == "extended",
            wait=self._ask_for_time,
            tv=self.tv,
        )
        room = self.link.room
        if self.link.status.standing is Standing.RECONNECTING and not position.outcome:
            return replace(stage, interruption=canvas.words("table.host_lost"), deadline=None)
        if room and room.reading:
            waiting = overlays.waiting_for(stage, "table.reading", room.reading)
            return replace(stage, interruption=waiting)
        if room and (room.paused or room.vote):
            return replace(stage, interruption=canvas.words("table.paused"))
        return stage

    def draw(self, canvas: Canvas) -> None:
        self.draw_log(canvas, self.draw_remark(canvas, self.draw_frame(canvas)))

    def draw_frame(self, canvas: Canvas, *, hints: bool = True, news: Ticker | None = None) -> Rect:
        """All but the panel's contents. Returns the room that is left for those.

        In portrait that is the drawer's, which has no height while it is shut. Its button then
        shows `news`, or else a missed turn or the log's last line.
        """
        words, position = canvas.words, self.link.position
        side, area = frame.split(canvas)
        self.drawer_open &= canvas.portrait
        self.draw_game(canvas, area)
        self.draw_overlay(canvas, area)
        tools = usual_tools(self.app, self.link, self.menu)
        extras = extra_tools(self.app, self.link, self.stage)
        if hints and position and position.seat is not None:
            possible = self.picker.actions and not self._remarks.thinking
            tools.insert(0, hint_tool(self.app, self._ask_hint if possible else None))
        if not canvas.portrait:
            title = words(f"{position.game.id}.name") if position else ""
            return frame.draw_panel(canvas, side, title, tools, extras)
        if position and self._remarks.passing and not self.drawer_open:
            self._remarks.draw_as_bar(canvas, side, self.stage(canvas), self._close_remark)
            return side._replace(h=0)
        room = side._replace(h=0)
        if self.drawer_open:
            canvas.veil()
            room = frame.draw_drawer(canvas, area, self._toggle_drawer)
        # The bar is short: the rule book is in the menu, and a tool shows only while it works.
        tools = [t for t in extras if t.press] + [t for t in tools if t.id != "book"]
        frame.draw_bar(canvas, side, tools, news or self.last_line(canvas), self._toggle_drawer)
        return room

    def draw_game(self, canvas: Canvas, area: Rect) -> None:
        position = self.link.position
        if position is None:
            canvas.image(canvas.rect, "common/backdrop", fit="cover")
            return
        look, stage = look_for(position.game.id), self.stage(canvas)
        canvas.image(canvas.rect, f"{position.game.id}/table", fit="cover")
        look.layout(canvas, area, stage)
        if (pick := self.picker.towards(self.guide)) in canvas.anchors:
            ring(canvas, canvas.anchors[pick], "bulb")
        self.animator.draw(canvas, look, stage, self.app.now, calm=self.app.settings.reduced_motion)

    def draw_overlay(self, canvas: Canvas, area: Rect) -> None:
        """Over the game alone. The panel is drawn later, so chat keeps the keyboard."""
        position, room = self.link.position, self.link.room
        if position and room and room.vote:
            stage = self.stage(canvas)
            move = undone_move(self.link, stage, room.vote)
            overlays.draw_vote(canvas, area, stage, room.vote, move, self._vote)
        elif position and self.intro_showing:
            look, stage = look_for(position.game.id), self.stage(canvas)
            peek = frame.hides_secrets(self.app, position)
            overlays.draw_intro(canvas, area, look, stage, self._close_intro, peek=peek)

    def draw_remark(self, canvas: Canvas, rect: Rect) -> Rect:
        """It comes and goes by itself, so it belongs below any buttons. Returns the room left."""
        if rect.h <= 0 or self.link.position is None:
            return rect
        return self._remarks.draw(canvas, rect, self.stage(canvas), self._close_remark)

    def draw_log(self, canvas: Canvas, rect: Rect) -> None:
        if rect.h > 0 and self.link.position:
            entries = self._log.entries(self.link, self.stage(canvas), self._look_back)
            canvas.anchors["log"] = rect
            feed(canvas, "log", rect, entries, self._log_scroll, upwards=True)

    def last_line(self, canvas: Canvas) -> Ticker:
        position = self.link.position
        if position and position.outcome:
            return Ticker(canvas.words("table.result_and_chat"), "trophy", theme.GOLD)
        if self.missed:
            return Ticker(canvas.words.reason(self.missed), "warning", theme.BRIGHT_GOLD)
        last = next(self._log.entries(self.link, self.stage(canvas)), None) if position else None
        return Ticker(last.text if last else canvas.words("table.drawer"))

    def _toggle_drawer(self) -> None:
        if self.drawer_open:
            self._remarks.missed = None  # It was there to read.
        self.drawer_open = not self.drawer_open

    def _close_intro(self) -> None:
        self.intro_open = False

    def _look_back(self, index: int) -> None:
        self.app.push(PastScreen(self.app, self.link, index, self.stage))

    def _vote(self, agree: bool) -> None:
        position, room = self.link.position, self.link.room
        if position and room and room.vote:
            self.link.send(VoteTakeBack(position.number, room.vote.step, agree))

    def _ask_for_time(self) -> None:
        position = self.link.position
        quick = position and position.window == "quick" and self.link.options
        if position and quick and position is not self._waited_at:
            self._waited_at = position
            self.link.send(Wait(position.number, position.step))

    def _take_position(self, position: Position) -> None:
        shown, self._shown = self._shown, position
        left, room = position.seconds_left, self.link.room
        self._deadline = None if left is None else self.app.now + left
        same_game = shown is not None and shown.number == position.number
        if not same_game:
            self.notes.clear()
        self._remarks.follow(shown if same_game else None, position, asked=bool(self._options))
        if position.whole or not same_game:
            self.animator.snap()
        dealt = position.step == 0 and not same_game
        if dealt or (position.events and not position.whole):
            hurry = position.decision is not None and position.decision.sealed
            self.animator.step(position.events, self.app.now, hurry=hurry)
        if position.outcome and position.events and not position.whole:
            lost = position.seat is not None and position.seat not in position.outcome.winners
            self._sound("defeat" if lost else "victory", 0.6)
        # A question with a clock must not run out behind the intro.
        hurried = position.options and left is not None and not (room and room.reading)
        self._intro_kept = self.intro_open and (
            self._intro_kept or bool(hurried and not self.in_sight)
        )
        if (hurried and not self._intro_kept) or position.outcome or not same_game:
            self.intro_open = False

    def _update_asked(self) -> None:
        """Sounds once when the game turns to this seat, not for each part of its turn."""
        position, room, before = self.link.position, self.link.room, self.asked
        # A quick question needs no answer, and a host who paused need not be called back.
        asked = bool(position and position.options and not position.window)
        held = room and (room.vote or room.reading or (room.paused and not self.link.hosting))
        self.asked = asked and not held and (before or bool(self.link.options))
        if self.asked and not before and self.cues:
            self._sound("your-turn", CALL_DELAY)

    def _update_picker(self) -> None:
        """Keeps the picker in step with what the seat may do."""
        position, options = self.link.position, self.link.options
        if options is self._options:
            return
        self._options = options
        self._drop_hint()
        actions: dict[Path, Any] = {}
        if position:
            paths = look_for(position.game.id).paths
            actions = {path: action for action in options for path in paths(position.view, action)}
        self.picker = Picker(actions)

    def _press(self, pick: Pick) -> None:
        picker = self.picker.after(pick)
        self._remarks.refusal = self._remarks.missed = None
        if picker is None or picker.action is None:
            self._ask_for_time()
        if picker is None:
            self._refuse(self._why_not(pick), secret=not self.off_script)
        elif picker.action is None:
            self.picker = picker
            self._sound("click")
            self._point_at_guide()
        else:
            self.link.answer(picker.action)
            self._update_picker()

    def _cancel(self) -> None:
        self.picker = Picker(self.picker.actions)
        self._point_at_guide()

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

    def _refuse(self, reason: Reason, *, secret: bool) -> None:
        """A reason that may tell of this seat's cards stays on this seat's screen."""
        if secret:
            self._remarks.refuse(reason)
        else:
            self.app.flash(self.app.words.reason(reason, self.link.names))
        self._sound("refuse")

    def _ask_hint(self) -> None:
        self._ask_for_time()
        self._remarks.ask_hint()

    def _take_hint(self) -> bool:
        if hint := self._remarks.take_hint():
            self.guide, self.drawer_open = hint.action, False
            self._cancel()
        return hint is not None

    def _close_remark(self) -> None:
        self._remarks.missed = None
        self._drop_hint()

    def _drop_hint(self) -> None:
        self._remarks.clear()
        self.point_out(None)

    def _point_at_guide(self) -> None:
        """Enter presses what a hint or a tutorial rings."""
        if self.guide is not None:
            self.app.input.point_at(self.picker.towards(self.guide))

    def _sound(self, name: str, delay: float = 0) -> None:
        if not self.silent:
            self.app.sound(name, delay)
