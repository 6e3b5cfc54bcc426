"""The host's ways to pass the table on: hand it over now, or trust a spare."""

from collections.abc import Callable
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.dialog import ask_first
from lantable_client.screens.online.moving.survival import survival
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button, sheet
from lantable_client.ui.widgets.people import avatar
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.link import SeatLink, Standing
from lantable_net.protocol.messages import Member, NameSpare, OfferHosting, Room
from lantable_net.runtime.membership import Membership
from lantable_rules.reason import because


def possible_hosts(room: Room) -> list[Member]:
    return [member for member in room.members if member.laptop and member.present]


class HandOverScreen(Screen):
    """Guests can read it too. With `leave`, the host goes once the table has."""

    floats = True

    def __init__(
        self,
        app: App,
        link: SeatLink,
        membership: Membership | None,
        leave: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(app)
        self._link = link
        self._membership = membership if membership and membership.hosted else None
        self._leave = leave
        self._scroll = Scroll()

    def update(self) -> bool:
        moved = self._membership and not (self._membership.hosted or self._link.hosting)
        if moved and self._link.status.standing is Standing.JOINED:
            self.dismiss()
            if self._leave:
                self._leave()
        return False

    def draw(self, canvas: Canvas) -> None:
        words, room = canvas.words, self._link.room
        assert room is not None
        candidates = possible_hosts(room) if self._membership else []
        asked = [it for it in room.members if it.id == room.successor]
        wide = min(620, canvas.size[0] - 8)
        if self._membership and not self._membership.hosted:
            about, candidates = words("moving.moving"), []
        elif self._membership and asked:
            key = "moving.asking" if asked[0].present else "moving.asked_is_away"
            about, candidates = words(key, name=asked[0].name), asked
        else:
            about = "" if self._leave else survival(words, room)[1]
            if room.warning and room.warning.key == "net.hosting_declined":
                about = words.reason(room.warning)
            if candidates:
                about = f"{about}\n\n{words('moving.hand_over_help')}".strip()
        tall = canvas.text_height(about, wide - 56)
        title = words("moving.hand_over" if self._leave else "moving.title")
        rect = sheet(canvas, wide, 110 + tall + 58 * len(candidates), title, self.dismiss)
        text, rect = rect.cut_top(tall, 12)
        canvas.text(text, about, vertical="top")
        for member, row in rows(canvas, "heirs", rect, candidates, 52, self._scroll):
            self._draw_candidate(canvas, row, room, member)

    def _draw_candidate(self, canvas: Canvas, row: Rect, room: Room, member: Member) -> None:
        assert self._membership is not None
        canvas.box(row, theme.NIGHT, 10)
        face, row = row.inset(6, 4).cut_left(36, 8)
        avatar(canvas, face.middle(36, 36), member)
        send, tools = self._membership.send, []
        if room.successor:
            tools.append(("ui.cancel", partial(send, OfferHosting(None))))
        else:
            tools.append(("moving.give", partial(send, OfferHosting(member.id))))
            if not self._leave and [it for it in room.seats if it.laptop] == [member]:
                trust = partial(send, NameSpare(None if room.holders else member.id))
                cost = because("moving.trust_help", name=member.name)
                ask = partial(ask_first, self.app, "moving.trust", cost, trust)
                tools.append(("moving.distrust", trust) if room.holders else ("moving.trust", ask))
        for key, press in tools:
            place, row = row.cut_right(96 if canvas.portrait else 160, 6)
            button(canvas, (key, member.id), place, canvas.words(key), press, size=theme.SMALL)
        canvas.text(row.middle(row.w, 24), member.name, weight="bold", may_cut=True)
