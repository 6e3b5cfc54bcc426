"""The table laid out for the room to see. It is drawn from a spectator's link, so it is public."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from lantable_client.app.app import App, Screen
from lantable_client.screens.online import notices
from lantable_client.screens.online.chat import ChatPanel
from lantable_client.screens.online.invitation import Invitation
from lantable_client.screens.online.lobby import draw_start_or_ready, draw_status
from lantable_client.screens.online.other_tables import OtherTables
from lantable_client.screens.online.shared_review import SharedReview
from lantable_client.table.frame import Tool
from lantable_client.table.result import Result
from lantable_client.table.sheets.scoreboard import scoreboard, scores_of
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button, centred, clock, icon_button, panel
from lantable_client.ui.widgets.people import avatar
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.link import SeatLink, Standing
from lantable_net.protocol.messages import Member, Room

if TYPE_CHECKING:
    from lantable_net.runtime.hosted_table import HostedTable

_LEAST_TABLE = 792
_SCORES_SHOWN = 5


class TvLayout:
    def __init__(
        self,
        table: TableScreen,
        invitation: Invitation,
        tools: Callable[[Canvas], Sequence[Tool]] = lambda _: (),
        others: OtherTables | None = None,
    ) -> None:
        """On somebody's own screen it has `tools` in its corner, and may offer `others`."""
        self._table = table
        self._link = table.link
        self._invitation = invitation
        self._tools = tools
        self._others = others

    def draw(self, canvas: Canvas, room: Room) -> None:
        if self._link.position is None:
            self._draw_lobby(canvas, room)
            return
        side, area = canvas.rect.cut_right(min(260, canvas.size[0] - _LEAST_TABLE))
        self._table.draw_game(canvas, area)
        self._table.draw_overlay(canvas, area)
        canvas.box(side, theme.faded(theme.NIGHT, 238))
        canvas.box(side._replace(w=1), theme.faded(theme.GOLD, 90))
        top, rest = side.inset(12).cut_top(36, 4)
        name = canvas.words(f"{room.game}.name")
        canvas.text(self._draw_tools(canvas, top), name, 22, theme.GOLD, "display")
        rest = notices.draw_notice(canvas, rest, notices.warnings(canvas.words, self._link), 130)
        join, rest = rest.cut_bottom(self.join_height(), 8)
        self.draw_join(canvas, join)
        scores = scores_of(room)[:_SCORES_SHOWN]
        scores = scores[: max(0, int((rest.h - 130) / 33))]
        board, rest = rest.cut_bottom(33 * len(scores), 8)
        scoreboard(canvas, board, scores, Scroll())
        self._draw_turn(canvas, rest, room)

    def join_height(self) -> float:
        if self._others and self._others.tables:
            return 100 * len(self._others.tables)
        return 236 if self._invitation.on else 62 * len(self._figures())

    def draw_join(self, canvas: Canvas, rect: Rect) -> None:
        if self._others and self._others.tables:
            self._others.draw(canvas, rect)
        elif self._invitation.on:
            self._invitation.draw(canvas, rect)
        else:
            self._draw_figures(canvas, rect)

    def _figures(self) -> list[tuple[str, str]]:
        """Only the host knows its address, so a guest's TV names the table to look for."""
        room, code, addresses = self._link.room, self._link.status.code, self._invitation.addresses
        if not (room and code):
            return []
        way_in = ("party.address", addresses[0]) if addresses else ("party.tv_join", room.name)
        return [way_in, ("party.code", code)]

    def _draw_figures(self, canvas: Canvas, rect: Rect) -> None:
        figures = self._figures()
        for (key, value), place in zip(figures, rect.rows(len(figures)), strict=True):
            label, place = place.middle(place.w, 60).cut_top(22, 2)
            canvas.text(label, canvas.words(key), theme.BODY, theme.MUTED, align="centre")
            write = partial(canvas.text, weight="bold", align="centre", in_full=True)
            write(place, value, theme.TITLE, theme.BRIGHT_GOLD, may_cut=key == "party.tv_join")

    def _draw_tools(self, canvas: Canvas, row: Rect) -> Rect:
        for id, icon, tip, press, _, _ in reversed(self._tools(canvas)):
            place, row = row.cut_right(32, 2)
            icon_button(canvas, id, place.middle(32, 32), icon, tip, press, "quiet")
        return row

    def _draw_turn(self, canvas: Canvas, rect: Rect, room: Room) -> None:
        """Never names who has yet to give a sealed answer: that would hint at their cards."""
        position, words = self._link.position, canvas.words
        decision = position.decision if position else None
        if decision is None:
            return
        side = max(0, min(150, rect.h - 88))
        face, rect = rect.middle(rect.w, side + 88).cut_top(side, 6)
        face, (name, line) = face.middle(side, side), rect.cut_top(50, 4)
        if room.paused or self._link.status.standing is Standing.RECONNECTING:
            canvas.icon(face.inset(side * 0.15), "pause", theme.GOLD)
            who, doing = words("party.tv_paused"), ""
        elif room.reading or room.vote or decision.sealed or len(decision.seats) != 1:
            canvas.icon(face.inset(side * 0.15), "people", theme.GOLD)
            who = words("party.tv_everyone")
            doing = words("party.tv_reading" if room.reading else "party.tv_deciding")
        else:
            member = self._link.players[decision.seats[0]]
            canvas.glow(face, theme.faded(theme.GOLD, 150), side / 2, 14)
            avatar(canvas, face, member)
            who, doing = member.name, words("party.tv_to_move")
        size = 34 if canvas.text_width(who, 34, "bold") <= name.w else theme.LEAD
        canvas.text(name, who, size, theme.CREAM, "bold", "centre", may_cut=True)
        canvas.text(line, doing, theme.LEAD, theme.GOLD, align="centre", vertical="top")

    def _draw_lobby(self, canvas: Canvas, room: Room) -> None:
        words, link = canvas.words, self._link
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        side, page = canvas.rect.inset(16).cut_right(380, 12)
        panel(canvas, side)
        panel(canvas, page)
        figures, side = side.inset(18).cut_bottom(124, 10)
        self._draw_figures(canvas, figures)
        if self._others and self._others.tables:
            self._others.draw(canvas, side)
        elif self._invitation.on or (self._invitation.possible and link.hosting):
            self._invitation.draw(canvas, side)
        else:
            canvas.image(side, f"{room.game}/cover")

        name, page = page.inset(20, 16).cut_top(52, 4)
        canvas.text(self._draw_tools(canvas, name), room.name, 36, weight="display", may_cut=True)
        line, page = page.cut_top(32, 8)
        count = words("party.players", count=len(room.seats), most=room.capacity)
        canvas.text(line, f"{words(f'{room.game}.name')} · {count}", 22, theme.GOLD, "bold")
        foot, page = page.cut_bottom(52, 10)
        if link.hosting:
            place, foot = foot.cut_right(160, 12)
            draw_start_or_ready(canvas, place, link, room)
        draw_status(canvas, foot, link, room, 22)
        page = notices.draw_notice(canvas, page, notices.warnings(words, link))
        lines = page.rows(max(2, ceil(room.capacity / 3)), 6)
        places = [place for line in lines for place in line.columns(3, 6)]
        for seat, place in enumerate(places[: room.capacity]):
            member = room.seats[seat] if seat < len(room.seats) else None
            _draw_seat(canvas, place, seat, member)


def _draw_seat(canvas: Canvas, rect: Rect, seat: int, member: Member | None) -> None:
    if member is None:
        canvas.box(rect, radius=12, border=theme.RAISED)
        canvas.text(rect, canvas.words("party.vacant"), theme.LEAD, theme.DIM, align="centre")
        return
    canvas.box(rect, theme.faded(theme.NIGHT, 235), 12)
    name, top = rect.inset(8).cut_bottom(32, 2)
    face = top.middle(min(top.h, 120), min(top.h, 120))
    canvas.anchors["avatar", seat] = face
    avatar(canvas, face, member)
    canvas.text(name, member.name, 22, weight="bold", align="centre", may_cut=True)
    ready = member.present and (member.ready or member.host or member.level is not None)
    icon, colour = ("check", theme.TEAL) if ready else ("clock", theme.MUTED)
    canvas.icon(Rect(rect.right - 36, rect.y + 10, 26, 26), icon, colour)
    if member.wins:
        canvas.icon(Rect(rect.x + 10, rect.y + 12, 20, 20), "trophy", theme.GOLD)
        wins = Rect(rect.x + 34, rect.y + 8, 32, 28)
        canvas.text(wins, str(member.wins), theme.LEAD, theme.GOLD, "bold")


class TvScreen(Screen):
    """The TV layout alone, in a second window of the host's laptop."""

    zoomed = True

    def __init__(self, app: App, hosted: HostedTable, invitation: Invitation) -> None:
        super().__init__(app)
        self._invitation = invitation
        self.link = SeatLink.of(hosted.watch())
        self._table = TableScreen(app, self.link, self.dismiss)
        # The first window makes the sounds.
        self._table.tv = self._table.silent = True
        self._chat = ChatPanel(app, self.link, silent=True)
        self._result = Result(self._table)
        self._tv = TvLayout(self._table, invitation)
        self._review = SharedReview(self, self.link)
        self._joining: tuple[tuple[str, ...], bool] = (), False

    def update(self) -> bool:
        before, self._joining = self._joining, (self._invitation.addresses, self._invitation.on)
        changed = self._table.update(self._chat.hear) | self._result.update()
        changed |= self._review.update()
        if self.link.status.standing is Standing.ENDED:
            self.dismiss()
        return changed or before != self._joining

    def draw(self, canvas: Canvas) -> None:
        room = self.link.room
        if room is None or canvas.portrait:
            self._table.draw_game(canvas, canvas.rect)
            self._result.draw(canvas, ())
            return
        self._tv.draw(canvas, room)
        self._chat.draw_bubbles(canvas)
        spare = self._tv.join_height()
        scores, teaser = scores_of(room), self._review.teaser(self.link.names)
        if place := self._result.draw(canvas, (), scores=scores, spare=spare, teaser=teaser):
            self._tv.draw_join(canvas, place)

    def close(self) -> None:
        self._review.recap.close()
        self.link.close()


class SeatCover(Screen):
    """Hides a seat that was given to a laptop while the whole room was looking at it."""

    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.app)
        self._table = table

    @property
    def deadline(self) -> float | None:
        return self._table.deadline

    def update(self) -> bool:
        # As the topmost caller, it leaves no banner that would lead past it.
        self.app.call_player(self, self._table.call or "table.call.seated")
        return False

    def back(self) -> None:
        """Only the button shows the cards."""

    def draw(self, canvas: Canvas) -> None:
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        frame = centred(canvas, 480, 300)
        panel(canvas, frame, solid=True)
        mark, room = frame.inset(24).cut_top(56, 4)
        canvas.icon(mark.middle(56, 56), "cards", theme.GOLD)
        place, room = room.cut_bottom(46, 12)
        call, line = room.cut_top(36, 4)
        # Whom the table is waiting for, and for how long, is no secret.
        if (deadline := self.deadline) is not None:
            clock(canvas, mark.cut_right(58)[0], deadline)
        canvas.text(call, self.app.calling or "", theme.LEAD, theme.BRIGHT_GOLD, "bold", "centre")
        canvas.text(line, canvas.words("party.tv_seated"), theme.LEAD, align="centre")
        label = canvas.words("party.tv_show_seat")
        button(canvas, "show-seat", place.middle(260, 46), label, self._uncover, "primary")

    def _uncover(self) -> None:
        self.app.change(tv_layout=False)
        self.dismiss()
