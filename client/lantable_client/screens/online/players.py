"""Who is at the table, and what the host can do about someone who has come or gone."""

from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton, ask_first
from lantable_client.screens.online.invitation import Invitation
from lantable_client.screens.online.notices import absent, is_away, under_way
from lantable_client.screens.online.pacing import Pacing
from lantable_client.table.sheets.scoreboard import ScoreboardScreen, scores_of
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button, icon_button, sheet
from lantable_client.ui.widgets.people import avatar
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.messages import Cover, HandOver, Member, Pause, Readmit, Remove, Room
from lantable_net.protocol.text import is_namesake
from lantable_rules.game import Seat
from lantable_rules.reason import Reason, because


def seats_to_give(room: Room, to: Member) -> list[Seat]:
    """Those of absent players first, and then the bots'."""
    free = [Seat(n) for n, member in enumerate(room.seats) if member.level or not member.present]
    free.sort(key=lambda seat: room.seats[seat].level is not None)
    return [seat for seat in free if to.only_seat in (None, seat) and room.phase == "playing"]


def ask_to_remove(app: App, link: SeatLink, member: Member) -> None:
    remove, cost = partial(link.send, Remove(member.id)), partial(_cost_of_removal, link, member)
    if member.level:
        remove()  # A bot is easily added again.
    elif heir := heir_of(link, member):
        same = partial(link.send, Remove(member.id, if_absent=True, heir=heir.id))
        other = partial(link.send, Remove(member.id, if_absent=True))
        buttons = DialogButton("party.same_person", same), DialogButton("party.just_remove", other)
        about = because("party.same_person_help", name=member.name, heir=heir.name)
        stands = partial(heir_of, link, member)
        app.push(Dialog(app, "party.same_person_title", about, (*buttons, CANCEL), stands=stands))
    elif said := cost():
        if is_away(link, member) and not _is_playing(link, member):  # They may simply come back.
            remove = partial(link.send, Remove(member.id, if_absent=True))
        ask_first(app, "party.remove", said, remove, lambda: cost() == said)


def heir_of(link: SeatLink, member: Member) -> Member | None:
    """Between games, someone who has come under the name of a member who is away."""
    room = link.room
    if room is None or under_way(link) or not is_away(link, member):
        return None
    free = room.members if room.phase == "lobby" else room.spectators
    scored = {score.name for score in room.scores}  # They have played beside this member.
    fresh = (each for each in free if each.present and not (each.level or each.name in scored))
    namesakes = [each for each in fresh if is_namesake(each.name, member.name)]
    return max(namesakes, key=lambda each: each.id, default=None)


def _cost_of_removal(link: SeatLink, member: Member) -> Reason | None:
    """`None` once they have gone."""
    room = link.room
    if room is None or member.id not in [each.id for each in room.members]:
        return None
    if _is_playing(link, member):
        return because("party.remove_help", name=member.name)
    key = "party.remove_absent_help" if is_away(link, member) else "party.keep_out_help"
    return because(key, name=member.name)


def _is_playing(link: SeatLink, member: Member) -> bool:
    return under_way(link) and member.id in [each.id for each in link.players]


def latecomers(room: Room) -> list[Member]:
    """The spectators who could be given a seat now."""
    return [member for member in room.spectators if member.present and seats_to_give(room, member)]


class PlayersScreen(Screen):
    floats = True

    def __init__(
        self,
        app: App,
        link: SeatLink,
        invitation: Invitation,
        pacing: Pacing,
    ) -> None:
        super().__init__(app)
        self._link = link
        self._send = link.send
        self._invitation = invitation
        self._pacing = pacing
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        words, room = canvas.words, self._link.room
        wide = 960 if self._invitation.possible else 760
        if self._invitation.on and self._link.position:
            # Whoever comes to scan the code must not see the hand beside it.
            canvas.image(canvas.rect, "common/backdrop", fit="cover")
        rect = sheet(
            canvas, wide, 720 if canvas.portrait else 610, words("party.people"), self.dismiss
        )
        if room is None:
            return
        if code := self._link.status.code:
            facts = [f"{words('party.code')}  {code}"]
            facts += [
                f"{words('party.address')}  {address}" for address in self._invitation.addresses[:1]
            ]
            size, gap = (theme.BODY, "\n") if canvas.portrait else (theme.LEAD, " " * 6)
            text = gap.join(facts)
            tall = (
                20 * len(canvas.wrap(text, rect.w, theme.TINY, "bold")) if canvas.portrait else 26
            )
            line, rect = rect.cut_top(tall, 8)
            canvas.text(line, text, size, theme.BRIGHT_GOLD, "bold", in_full=True)
        rect = self._draw_foot(canvas, rect, room)
        if self._invitation.possible:
            tall = 120 if self._invitation.on else 44
            place, rect = rect.cut_bottom(tall, 6) if canvas.portrait else rect.cut_right(220, 14)
            self._invitation.draw(canvas, place._replace(h=min(place.h, 330)))
        # Whoever has gone, and whoever could take over, must not be below the fold.
        members = sorted(room.members, key=lambda m: m.present and m in room.seats)
        for member, row in rows(
            canvas, "people", rect, members, 48 if canvas.portrait else 41, self._scroll
        ):
            row = _draw_plate(canvas, row, member)
            if self._link.hosting:
                row = self._draw_tools(canvas, row, room, member)
            _draw_name(canvas, row, room, member)

    def _draw_foot(self, canvas: Canvas, rect: Rect, room: Room) -> Rect:
        words = canvas.words
        hosting, scored = self._link.hosting, bool(scores_of(room))
        pausable = hosting and room.phase == "playing" and not self._pacing.holding
        if not (pausable or scored or (hosting and room.removed)):
            return rect
        foot, rect = rect.cut_bottom(canvas.target_size(36), 8)
        if scored:
            place, foot = foot.cut_left(44 if canvas.portrait else 150, 8)
            name, show = words("table.scores"), ScoreboardScreen(self.app, self._link)
            label, press = "" if canvas.portrait else name, partial(self.app.push, show)
            button(canvas, "scores", place, label, press, icon="trophy", tip=name)
        if pausable:
            place, foot = foot.cut_right(120 if canvas.portrait else 170, 8)
            label, icon = ("party.resume", "play") if room.paused else ("party.pause", "pause")
            pause = partial(self._send, Pause(not room.paused))
            button(canvas, "pause", place, words(label), pause, icon=icon)
        if hosting and room.removed:
            place = foot.cut_left(min(foot.w, 320))[0]
            label = words("party.readmit", n=room.removed)
            button(
                canvas, "readmit", place, label, partial(self._send, Readmit()), size=theme.SMALL
            )
        return rect

    def _draw_tools(self, canvas: Canvas, row: Rect, room: Room, member: Member) -> Rect:
        words, wide = canvas.words, 112 if canvas.portrait else 230
        if not (member.host or member.level or member.left):
            place, row = row.cut_right(canvas.target_size(32), 6)
            remove = partial(ask_to_remove, self.app, self._link, member)
            icon_button(
                canvas, ("remove", member.id), place, "close", words("party.remove"), remove
            )
        if member in latecomers(room):
            place, row = row.cut_right(wide, 6)
            give = partial(self.app.push, SeatChooser(self.app, self._link, member))
            button(
                canvas, ("give", member.id), place, words("party.give_seat"), give, size=theme.SMALL
            )
        elif member.only_seat is not None and member.present and room.phase == "playing":
            place, row = row.cut_right(wide, 6)
            label, why = words("party.give_seat"), words("net.has_a_seat", name=member.name)
            button(canvas, ("give", member.id), place, label, None, tip=why, size=theme.SMALL)
        elif member in absent(room):
            place, row = row.cut_right(wide, 6)
            cover = partial(self._send, Cover(Seat(room.seats.index(member))))
            label = words("party.cover")
            button(canvas, ("cover", member.id), place, label, cover, "primary", size=theme.SMALL)
        return row


class SeatChooser(Screen):
    """Which seat a latecomer takes over."""

    floats = True

    def __init__(self, app: App, link: SeatLink, latecomer: Member) -> None:
        super().__init__(app)
        self._link = link
        self._latecomer = latecomer
        self._scroll = Scroll()

    def update(self) -> bool:
        room = self._link.room
        if room is None or self._latecomer.id not in [member.id for member in latecomers(room)]:
            self.dismiss()
        return False

    def draw(self, canvas: Canvas) -> None:
        words, room = canvas.words, self._link.room
        seats = seats_to_give(room, self._latecomer) if room else []
        rect = sheet(canvas, 560, 156 + 54 * len(seats), words("party.give_seat"), self.dismiss)
        line, rect = rect.cut_top(52, 6)
        canvas.text(
            line, words("party.give_seat_help", name=self._latecomer.name), colour=theme.MUTED
        )
        for seat, row in rows(canvas, "seats", rect, seats, 48, self._scroll):
            assert room is not None
            owner = room.seats[seat]
            place, row = _draw_plate(canvas, row, owner).cut_right(112, 6)
            give = partial(self._give, seat, owner)
            label = words("party.this_seat")
            button(canvas, ("hand-over", seat), place, label, give, size=theme.SMALL)
            _draw_name(canvas, row, room, owner)

    def _give(self, seat: Seat, owner: Member) -> None:
        link = self._link
        give = partial(link.send, HandOver(seat, self._latecomer.id))
        self.dismiss()
        if owner.level:
            give()
        else:
            heir = self._latecomer.name
            key = "party.own_seat_help" if heir == owner.name else "party.hand_over_help"
            cost = because(key, name=owner.name, heir=heir)
            ask_first(
                self.app,
                "party.hand_over",
                cost,
                give,
                lambda: under_way(link) and is_away(link, owner),
            )


def _draw_plate(canvas: Canvas, row: Rect, member: Member) -> Rect:
    """Returns the room beside their portrait."""
    canvas.box(row, theme.NIGHT, 10)
    face, row = row.inset(6, 2 if canvas.portrait else 4).cut_left(33, 8)
    avatar(canvas, face.middle(33, 33), member)
    return row


def _draw_name(canvas: Canvas, rect: Rect, room: Room, member: Member) -> None:
    state, colour = "", theme.MUTED
    if member.left:
        state = "party.has_left"
    elif member.covered or not member.present:
        state, colour = "party.covered" if member.covered else "party.away", theme.ROSE
    elif member not in room.seats:
        state = "party.watching"
    if state:
        place, rect = rect.cut_bottom(18) if canvas.portrait else rect.cut_right(110, 6)
        canvas.text(place, canvas.words(state), theme.SMALL, colour)
    canvas.text(rect.middle(rect.w, 24), member.name, weight="bold", may_cut=True)
