"""The lobby's list of who sits where."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.widgets.controls import Style, button, icon_button
from lantable_client.ui.widgets.people import avatar
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.messages import (
    AddBot,
    Member,
    Pick,
    Remove,
    Request,
    Reseat,
    Room,
    SetLevel,
)
from lantable_rules.game import LEVELS, Seat
from lantable_rules.setup import Setting

_COLUMN = 100
_TOOL = 28


class Roster:
    def __init__(self, link: SeatLink, room: Room, rename: Callable[[], object]) -> None:
        self._link = link
        self._room = room
        self._rename = rename
        self._game = link.game
        choices = {s.key: s.values[0] for s in self._game.table_settings} | room.choices
        self._settings = [s for s in self._game.seat_settings if s.matters(choices)]

    def _ask(self, request: Request) -> Callable[[], None]:
        return partial(self._link.send, request)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        words, seats, most = canvas.words, self._room.seats, self._room.capacity
        head, rect = rect.cut_top(26, 4)
        title, columns, state, _ = self._columns(head)
        count = words("party.players", count=len(seats), most=most)
        canvas.text(title, count, theme.BODY, theme.GOLD, "bold")
        for setting, place in zip(self._settings, columns, strict=True):
            name = words(f"{self._game.id}.setting.{setting.key}")
            canvas.text(place, name, theme.SMALL, theme.MUTED, align="centre")
        canvas.text(state, words("party.state"), theme.SMALL, theme.MUTED, align="centre")
        if self._room.spectators:
            foot, rect = rect.cut_bottom(20, 4)
            names = words.listed(member.name for member in self._room.spectators)
            text = words("party.spectators", names=names)
            canvas.text(foot, text, theme.SMALL, theme.MUTED, may_cut=True)
        if old := [member.name for member in (*seats, *self._room.spectators) if member.old_app]:
            foot, rect = rect.cut_bottom(20, 4)
            text = words("party.old_app", names=words.listed(old))
            canvas.text(foot, text, theme.SMALL, theme.BRIGHT_GOLD, may_cut=True)
        places = rect._replace(h=min(rect.h, most * 64)).rows(max(most, len(seats)), 4)
        for seat, place in enumerate(places):
            if seat < len(seats):
                self._draw_member(canvas, place, seat, seats[seat])
            else:
                self._draw_vacancy(canvas, place, first=seat == len(seats))

    def _columns(self, row: Rect) -> tuple[Rect, list[Rect], Rect, Rect]:
        """Who, their settings, their state and the host's tools."""
        tools, row = row.inset(6, 0).cut_right(3 * _TOOL if self._link.hosting else 0, 4)
        state, row = row.cut_right(_COLUMN, 6)
        settings, who = row.cut_right(_COLUMN * len(self._settings), 6)
        return who, settings.columns(len(self._settings), 6), state, tools

    def _draw_vacancy(self, canvas: Canvas, row: Rect, *, first: bool) -> None:
        canvas.box(row, radius=10, border=theme.RAISED)
        if first and self._link.hosting:
            label, add = canvas.words("party.add_bot"), self._ask(AddBot("normal"))
            button(canvas, "add-bot", row, label, add, "quiet", icon="plus")
        else:
            canvas.text(row, canvas.words("party.vacant"), theme.SMALL, theme.DIM, align="centre")

    def _draw_member(self, canvas: Canvas, row: Rect, seat: int, member: Member) -> None:
        words, mine = canvas.words, member.id == self._link.member
        edge = theme.GOLD if mine else theme.CLEAR
        canvas.box(row, theme.faded(theme.NIGHT, 235), 10, border=edge)
        who, columns, state, tools = self._columns(row.middle(row.w, min(row.h - 6, 34)))
        side = min(row.h - 6, 46)
        face, who = who.cut_left(side, 8)
        canvas.anchors["avatar", seat] = face.middle(side, side)
        avatar(canvas, face.middle(side, side), member)
        if self._room.games_played:
            score, who = who.cut_right(40, 2)
            canvas.icon(score.cut_left(16)[0], "trophy", theme.GOLD)
            canvas.text(score.cut_right(21)[0], str(member.wins), theme.BODY, theme.GOLD, "bold")
        canvas.text(who, member.name, theme.BODY, weight="bold", may_cut=True)
        if mine:
            canvas.spot(Spot("rename", who, self._rename, words("party.rename")))
        for setting, place in zip(self._settings, columns, strict=True):
            self._draw_pick(canvas, place, member, setting)
        self._draw_state(canvas, state, member)
        if self._link.hosting:
            self._draw_tools(canvas, tools, seat, member)

    def _draw_pick(self, canvas: Canvas, rect: Rect, member: Member, setting: Setting) -> None:
        game, key, values = self._game.id, setting.key, setting.values
        value = member.picks.get(key, values[0])
        allowed = self._link.hosting or member.id == self._link.member
        _cycle(
            canvas,
            ("pick", member.id, key),
            rect,
            canvas.words(f"{game}.setting.{key}.{value}"),
            self._ask(Pick(member.id, key, _after(value, values))) if allowed else None,
            canvas.words(f"{game}.setting_help.{key}"),
            "plain" if value == values[0] else "chosen",
        )

    def _draw_state(self, canvas: Canvas, rect: Rect, member: Member) -> None:
        words = canvas.words
        if member.level:
            harder = self._ask(SetLevel(member.id, _after(member.level, LEVELS)))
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

    def _draw_tools(self, canvas: Canvas, rect: Rect, seat: int, member: Member) -> None:
        tools: tuple[tuple[str, str, Request, bool], ...] = (
            ("up", "party.move_up", Reseat(member.id, Seat(seat - 1)), seat > 0),
            (
                "down",
                "party.move_down",
                Reseat(member.id, Seat(seat + 1)),
                seat + 1 < len(self._room.seats),
            ),
            ("close", "party.remove", Remove(member.id), not member.host),
        )
        for (icon, tip, request, possible), place in zip(tools, rect.columns(3), strict=True):
            if possible:
                press = self._ask(request)
                icon_button(
                    canvas, (icon, member.id), place, icon, canvas.words(tip), press, "quiet"
                )


def _after(value: str, values: Sequence[str]) -> str:
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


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
