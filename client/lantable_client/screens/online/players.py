"""Who is at the table in mid-game, and what the host can do about someone who has gone."""

from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.screens.online.lobby import timer_row
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button, icon_button, sheet
from lantable_client.ui.widgets.feed import Scroll
from lantable_client.ui.widgets.people import avatar
from lantable_client.ui.widgets.rows import rows
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.messages import Cover, HandOver, Member, Pause, Remove, Room
from lantable_rules.game import Seat


class PlayersScreen(Screen):
    floats = True

    def __init__(self, app: App, link: SeatLink, addresses: tuple[str, ...]) -> None:
        super().__init__(app)
        self._link = link
        self._send = link.send
        self._addresses = addresses
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        words, room = canvas.words, self._link.room
        rect = sheet(canvas, 760, 600, words("party.people"), self.dismiss)
        if room is None:
            return
        if code := self._link.status.code:
            line, rect = rect.cut_top(26, 8)
            text = f"{words('party.code')}  {code}"
            if self._addresses:
                text += f"      {words('party.address')}  {self._addresses[0]}"
            canvas.text(line, text, theme.LEAD, theme.BRIGHT_GOLD, "bold")
        if self._link.hosting:
            foot, rect = rect.cut_bottom(32, 10)
            place, foot = foot.cut_right(170, 30)
            timer_row(canvas, foot, self._link, room)
            label = words("party.resume" if room.paused else "party.pause")
            pause = partial(self._send, Pause(not room.paused)) if room.phase == "playing" else None
            button(canvas, "pause", place, label, pause, icon="play" if room.paused else "pause")
        members = [*room.seats, *room.spectators]
        if not all(member.present for member in room.seats):
            # Whoever has gone, and whoever could take over, must not be below the fold.
            members.sort(key=lambda member: member.present and member in room.seats)
        for member, row in rows(canvas, "people", rect, members, 41, self._scroll):
            self._draw_member(canvas, row, room, member)

    def _draw_member(self, canvas: Canvas, row: Rect, room: Room, member: Member) -> None:
        words, seated = canvas.words, member in room.seats
        canvas.box(row, theme.NIGHT, 10)
        face, row = row.inset(8, 4).cut_left(33, 10)
        avatar(canvas, face, member)
        name, row = row.cut_left(210, 6)
        canvas.text(name, member.name, weight="bold", may_cut=True)
        score, row = row.cut_left(46, 6)
        if seated:
            canvas.icon(score.cut_left(16)[0], "trophy", theme.GOLD)
            canvas.text(score.cut_right(26)[0], str(member.wins), colour=theme.GOLD, weight="bold")
        if self._link.hosting:
            row = self._draw_tools(canvas, row, room, member)
        if member.covered or not member.present:
            state = words("party.covered" if member.covered else "party.away")
            canvas.text(row, state, theme.SMALL, theme.ROSE)
        elif not seated:
            canvas.text(row, words("party.watching"), theme.SMALL, theme.MUTED)

    def _draw_tools(self, canvas: Canvas, row: Rect, room: Room, member: Member) -> Rect:
        words = canvas.words
        if not (member.host or member.level):
            place, row = row.cut_right(32, 6)
            remove = partial(self._send, Remove(member.id))
            icon_button(
                canvas, ("remove", member.id), place, "close", words("party.remove"), remove
            )
        absent = [Seat(seat) for seat, other in enumerate(room.seats) if not other.present]
        if room.phase != "playing" or not absent:
            return row
        if member in room.spectators:
            place, row = row.cut_right(250, 6)
            label = words("party.hand_over", name=room.seats[absent[0]].name)
            give = partial(self._send, HandOver(absent[0], member.id))
            button(canvas, ("hand-over", member.id), place, label, give, size=theme.SMALL)
        elif not (member.present or member.covered):
            place, row = row.cut_right(250, 6)
            cover = partial(self._send, Cover(Seat(room.seats.index(member))))
            label = words("party.cover")
            button(canvas, ("cover", member.id), place, label, cover, "primary", size=theme.SMALL)
        return row
