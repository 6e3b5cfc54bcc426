"""The host has been gone for a while: offer to carry on, or agree to someone who has."""

from collections.abc import Callable
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.widgets.controls import button, sheet
from lantable_net.protocol.link import SeatModel, Takeover
from lantable_net.protocol.messages import Room
from lantable_net.runtime.membership import Membership
from lantable_rules.reason import Reason


def carry_on_label(words: Words, room: Room) -> str:
    host = room.host
    return words("moving.carry_on", name=host.name) if host else words("moving.carry_on_headless")


class TakeoverScreen(Screen):
    floats = True

    def __init__(self, app: App, link: SeatModel, membership: Membership) -> None:
        super().__init__(app)
        self.own_trouble: Reason | None = None
        """This laptop has no network, so the host may well be playing on with the others."""
        self._link = link
        self._membership = membership

    def update(self) -> bool:
        if self._link.status.takeover is None:
            self.dismiss()
        return False

    def draw(self, canvas: Canvas) -> None:
        words, room, takeover = canvas.words, self._link.room, self._link.status.takeover
        if not (room and takeover):
            return
        about, id, label, press = self._state(words, room, takeover)
        if self.own_trouble:
            about = words.reason(self.own_trouble)
        if takeover.problem:
            about += f"\n{words.reason(takeover.problem)}"
        wide = min(560, canvas.size[0] - 8)
        tall = canvas.text_height(about, wide - 56)
        rect = sheet(canvas, wide, 216 + tall, words("moving.host_gone"), self.dismiss)
        canvas.text(rect._replace(h=tall), about, vertical="top")
        wait, rect = rect.cut_bottom(44, 8)
        if press:
            place = rect.cut_bottom(48)[0]
            if id == "withdraw" or self.own_trouble:
                button(canvas, id, place, label, press)
            else:
                button(canvas, id, place, label, press, "primary", icon="play")
        button(canvas, "wait", wait, words("moving.wait"), self.dismiss, "quiet", size=theme.SMALL)

    def _state(
        self, words: Words, room: Room, takeover: Takeover
    ) -> tuple[str, str, str, Callable[[], object] | None]:
        """What to say, and the main button's id, label and action."""
        me, offerer = self._link.member, takeover.offered_by
        if offerer is None:
            about = words("moving.offer_alone" if takeover.needed == 1 else "moving.offer_help")
            return about, "carry-on", carry_on_label(words, room), self._membership.offer
        names = {member.id: member.name for member in room.seats}
        name = names.get(offerer, "?")
        if me not in takeover.agreed:
            agree = partial(self._membership.agree, offerer)
            return words("moving.agree_help", name=name), "agree", words("moving.agree"), agree
        undecided = [names.get(each, "?") for each in room.holders if each not in takeover.agreed]
        if (more := takeover.needed - len(takeover.agreed)) > 0:
            about = words("moving.waiting", n=more, names=words.listed(undecided))
        else:
            about = words("moving.moving")
        withdraw = self._membership.withdraw if offerer == me else None
        return about, "withdraw", words("moving.withdraw"), withdraw
