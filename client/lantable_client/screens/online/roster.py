"""The lobby's list of who sits where."""

from collections.abc import Callable, Hashable
from functools import partial

from lantable_client.app.app import App
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton
from lantable_client.screens.online.notices import old_apps
from lantable_client.screens.online.players import ask_to_remove
from lantable_client.table.sheets.scoreboard import ScoreboardScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.choices import value_after
from lantable_client.ui.widgets.controls import Style, button, icon_button
from lantable_client.ui.widgets.people import avatar
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll, scroller
from lantable_net.protocol.limits import NAME_LENGTH
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.messages import (
    AddBot,
    Member,
    Pick,
    Rename,
    Request,
    Reseat,
    Room,
    SetLevel,
)
from lantable_rules.game import LEVELS, Seat
from lantable_rules.setup import Setting

_STATE_WIDTH = 100
_TOOL = 28


def ask_for_name(app: App, link: SeatLink) -> None:
    editor = Editor(link.me.name if link.me else "", NAME_LENGTH)

    def rename() -> None:
        if name := editor.text.strip():
            link.send(Rename(name))
            app.change(name=name)

    app.push(Dialog(app, "menu.name", None, (DialogButton("ui.ok", rename), CANCEL), editor))


class Roster:
    def __init__(self, app: App, link: SeatLink, players: Callable[[], object]) -> None:
        self._app = app
        self._link = link
        self._players = players
        self._scroll = Scroll()

    def _sender(self, request: Request) -> Callable[[], None]:
        return partial(self._link.send, request)

    def _settings(self, room: Room) -> list[Setting]:
        game = self._link.game
        choices = {s.key: s.values[0] for s in game.table_settings} | room.choices
        return [setting for setting in game.seat_settings if setting.matters(choices)]

    def draw(self, canvas: Canvas, rect: Rect, room: Room) -> None:
        rect = self._draw_foot(canvas, rect, room)
        (self._draw_portrait if canvas.portrait else self._draw_wide)(canvas, rect, room)

    def _draw_foot(self, canvas: Canvas, rect: Rect, room: Room) -> Rect:
        words = canvas.words
        if text := old_apps(words, room):
            foot, rect = rect.cut_bottom(34 if canvas.portrait else 20, 4)
            canvas.text(foot, text, theme.SMALL, theme.BRIGHT_GOLD, may_cut=True)
        manages = self._link.hosting and (room.removed or any(not m.host for m in room.spectators))
        if not (room.spectators or manages or room.games_played):
            return rect
        tall = canvas.target_size(28) if manages or room.games_played else 20
        foot, rect = rect.cut_bottom(tall, 4)
        if room.games_played:
            place, foot = foot.cut_right(124, 6)
            scores = partial(self._app.push, ScoreboardScreen(self._app, self._link))
            label = words("table.scores")
            button(canvas, "scores", place, label, scores, icon="trophy", size=theme.SMALL)
        if manages:
            place, foot = foot.cut_right(104, 6)
            label = words("party.manage")
            button(canvas, "people", place, label, self._players, icon="people", size=theme.SMALL)
        if room.spectators:
            text = words("party.spectators", names=words.listed(m.name for m in room.spectators))
            canvas.text(foot, text, theme.SMALL, theme.MUTED, may_cut=True)
        elif manages:
            text = words("party.kept_out", n=room.removed)
            canvas.text(foot, text, theme.SMALL, theme.MUTED, may_cut=True)
        return rect

    def _draw_wide(self, canvas: Canvas, rect: Rect, room: Room) -> None:
        words, seats, most = canvas.words, room.seats, room.capacity
        head, rect = rect.cut_top(26, 4)
        title, columns, state, _ = self._columns(canvas, head, room)
        count = words("party.players", count=len(seats), most=most)
        canvas.text(title, count, theme.BODY, theme.GOLD, "bold")
        for setting, place in columns:
            name = words(f"{room.game}.setting.{setting.key}")
            canvas.text(place, name, theme.SMALL, theme.MUTED, align="centre")
        canvas.text(state, words("party.state"), theme.SMALL, theme.MUTED, align="centre")
        tall = max(26, min(60, (rect.h + 6) / max(most, len(seats), 1) - 6.01))
        for seat, row in rows(
            canvas, "seats", rect, range(max(most, len(seats))), tall, self._scroll
        ):
            if seat >= len(seats):
                self._draw_vacancy(canvas, row, first=seat == len(seats))
                continue
            self._draw_plate(canvas, row, seats[seat])
            who, columns, state, tools = self._columns(
                canvas, row.middle(row.w, min(row.h - 4, 34)), room
            )
            self._draw_who(canvas, who.middle(who.w, row.h), room, seat)
            for setting, place in columns:
                self._draw_pick(canvas, place, seats[seat], setting)
            self._draw_state(canvas, state, seats[seat])
            if self._link.hosting:
                self._draw_tools(canvas, tools, room, seat)

    def _columns(
        self, canvas: Canvas, row: Rect, room: Room
    ) -> tuple[Rect, list[tuple[Setting, Rect]], Rect, Rect]:
        """Who, their settings, their state and the host's tools."""
        tools, row = row.inset(6, 0).cut_right(3 * _TOOL if self._link.hosting else 0, 4)
        state, row = row.cut_right(_STATE_WIDTH, 6)
        columns = []
        for setting in self._settings(room):
            # Room for the longest value and the button's icon, so that no word is broken.
            place, row = row.cut_right(max(100, self._widest(canvas, setting) + 44), 6)
            columns.append((setting, place))
        return row, columns, state, tools

    def _widest(self, canvas: Canvas, setting: Setting) -> float:
        keys = (f"{self._link.game.id}.setting.{setting.key}.{value}" for value in setting.values)
        return max(canvas.text_width(canvas.words(key), theme.SMALL, "bold") for key in keys)

    def _draw_portrait(self, canvas: Canvas, rect: Rect, room: Room) -> None:
        """The host has two lines for each seat. A guest has their own on top, then a short list."""
        seats, me = list(range(len(room.seats))), self._link.me
        if self._link.hosting:
            if len(seats) < room.capacity:
                place, rect = rect.cut_bottom(44, 6)
                self._draw_vacancy(canvas, place, first=True)
            for seat, row in rows(canvas, "seats", rect, seats, 92, self._scroll):
                self._draw_card(canvas, row, room, seat)
            return
        if me in room.seats:
            own = seats.pop(room.seats.index(me))
            row, rect = rect.cut_top(92 if self._settings(room) else 48, 6)
            self._draw_card(canvas, row, room, own)
        tall = max(26, min(46, (rect.h + 3) / max(len(seats), 1) - 3.01))
        fitting = max(1, int((rect.h + 3) / (tall + 3)))
        first = self._scroll.within(len(seats) - fitting)
        scroller(canvas, "seats", rect, self._scroll, len(seats) - fitting, step=tall + 3)
        for seat in seats[first : first + fitting]:
            row, rect = rect.cut_top(tall, 3)
            self._draw_plate(canvas, row, room.seats[seat])
            state, row = row.inset(6, 0).cut_right(86, 4)
            self._draw_state(canvas, state, room.seats[seat])
            for setting in self._settings(room):
                place, row = row.cut_right(self._widest(canvas, setting), 4)
                self._draw_pick(canvas, place, room.seats[seat], setting)
            self._draw_who(canvas, row, room, seat)

    def _draw_card(self, canvas: Canvas, rect: Rect, room: Room, seat: int) -> None:
        member, settings = room.seats[seat], self._settings(room)
        self._draw_plate(canvas, rect, member)
        top, below = rect.inset(4, 1).cut_top(44, 1)
        state, who = top.cut_right(_STATE_WIDTH, 6)
        self._draw_who(canvas, who, room, seat)
        self._draw_state(canvas, state, member)
        below = below._replace(h=44)
        if self._link.hosting:
            tools, below = below.cut_right(3 * 44, 4)
            self._draw_tools(canvas, tools, room, seat)
        for setting, place in zip(settings, below.columns(len(settings), 4), strict=True):
            if not self._link.hosting:
                label, place = place.cut_left(place.w * 0.45, 8)
                name = canvas.words(f"{room.game}.setting.{setting.key}")
                canvas.text(label, name, theme.SMALL, theme.MUTED, align="right")
            self._draw_pick(canvas, place, member, setting)

    def _draw_vacancy(self, canvas: Canvas, row: Rect, *, first: bool) -> None:
        canvas.box(row, radius=10, border=theme.RAISED)
        if first and self._link.hosting:
            label, add = canvas.words("party.add_bot"), self._sender(AddBot("normal"))
            button(canvas, "add-bot", row, label, add, "quiet", icon="plus")
        else:
            canvas.text(row, canvas.words("party.vacant"), theme.SMALL, theme.DIM, align="centre")

    def _draw_plate(self, canvas: Canvas, row: Rect, member: Member) -> None:
        edge = theme.GOLD if member.id == self._link.member else theme.CLEAR
        canvas.box(row, theme.faded(theme.NIGHT, 235), 10, border=edge)

    def _draw_who(self, canvas: Canvas, rect: Rect, room: Room, seat: int) -> None:
        member, side = room.seats[seat], min(rect.h - 4, 46)
        face, name = rect.cut_left(side, 8)
        canvas.anchors["avatar", seat] = face.middle(side, side)
        avatar(canvas, face.middle(side, side), member)
        if member.wins:
            score, name = name.cut_right(36, 2)
            canvas.icon(score.cut_left(14)[0], "trophy", theme.GOLD)
            canvas.text(score.cut_right(19)[0], str(member.wins), theme.BODY, theme.GOLD, "bold")
        canvas.text(name.middle(name.w, 24), member.name, weight="bold", may_cut=True)
        if member.id == self._link.member:
            rename = partial(ask_for_name, self._app, self._link)
            canvas.spot(Spot("rename", rect, rename, canvas.words("party.rename")))

    def _draw_pick(self, canvas: Canvas, rect: Rect, member: Member, setting: Setting) -> None:
        game, key, values = self._link.game.id, setting.key, setting.values
        value = member.picks.get(key, values[0])
        allowed = self._link.hosting or member.id == self._link.member
        _cycle(
            canvas,
            ("pick", member.id, key),
            rect,
            canvas.words(f"{game}.setting.{key}.{value}"),
            self._sender(Pick(member.id, key, value_after(value, values))) if allowed else None,
            canvas.words(f"{game}.setting_help.{key}"),
            "plain" if value == values[0] else "chosen",
        )

    def _draw_state(self, canvas: Canvas, rect: Rect, member: Member) -> None:
        words = canvas.words
        if member.level:
            harder = self._sender(SetLevel(member.id, value_after(member.level, LEVELS)))
            press = harder if self._link.hosting else None
            label, tip = words(f"party.level.{member.level}"), words("party.level_help")
            _cycle(canvas, ("level", member.id), rect, label, press, tip, "plain")
            return
        if member.host:
            icon, text, colour = "crown", words("party.host"), theme.GOLD
        elif not member.present:
            icon, text, colour = "unplug", words("party.away"), theme.ROSE
        elif member.ready:
            icon, text, colour = "check", words("party.ready"), theme.TEAL
        else:
            icon, text, colour = "clock", words("party.not_ready"), theme.MUTED
        mark, rect = rect.cut_left(16, 5)
        canvas.icon(mark, icon, colour)
        canvas.text(rect, text, theme.SMALL, colour)

    def _draw_tools(self, canvas: Canvas, rect: Rect, room: Room, seat: int) -> None:
        member = room.seats[seat]
        up, down = (self._sender(Reseat(member.id, Seat(to))) for to in (seat - 1, seat + 1))
        remove = partial(ask_to_remove, self._app, self._link, member)
        tools: tuple[tuple[str, str, Callable[[], object], bool], ...] = (
            ("up", "party.move_up", up, seat > 0),
            ("down", "party.move_down", down, seat + 1 < len(room.seats)),
            ("close", "party.remove", remove, not member.host),
        )
        for (icon, tip, press, possible), place in zip(tools, rect.columns(3), strict=True):
            if possible:
                icon_button(
                    canvas, (icon, member.id), place, icon, canvas.words(tip), press, "quiet"
                )


def _cycle(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    label: str,
    press: Callable[[], object] | None,
    tip: str,
    style: Style,
) -> None:
    """A button that steps to the next value, or plain text for those who may not press it."""
    if press:
        button(canvas, id, rect, label, press, style, icon="swap", tip=tip, size=theme.SMALL)
    else:
        canvas.text(rect, label, theme.SMALL, align="centre")
