"""A phone's first screen, and the only one under its table: a name, a language, and Join."""

from collections.abc import Callable
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton
from lantable_client.screens.dialogs.preferences import language_choice
from lantable_client.screens.dialogs.turned_away import JoinAttempt, turned_away
from lantable_client.screens.online import next_game, notices
from lantable_client.screens.online.party import PartyScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.widgets.controls import button, panel
from lantable_client.ui.widgets.field import field
from lantable_net.protocol.limits import NAME_LENGTH
from lantable_net.protocol.link import Link, SeatLink
from lantable_net.protocol.messages import Rename, Sit
from lantable_rules.reason import Reason, because

_ROW = 50


class JoinScreen(Screen):
    def __init__(self, app: App, connect: Callable[[str, str, bool], Link], table: str) -> None:
        """`connect` takes a name, a password and whether to watch."""
        super().__init__(app)
        self.watching = False
        self.awaited = False
        """The table has moved here with a place for this phone, which only Join gives back."""
        self._connect = connect
        self._table = table
        self._party: PartyScreen | None = None
        self._once_in: Callable[[SeatLink], object] | None = None
        self._closed = False
        self._name = Editor(app.settings.name, NAME_LENGTH, partial(self.join, JoinAttempt()))

    @property
    def party(self) -> PartyScreen | None:
        return self._party if self._party in self.app.screens else None

    def join(self, attempt: JoinAttempt) -> None:
        app, name = self.app, self._name.text.strip()
        if not (name or attempt.watching):
            app.flash(Reason("phone.name_first"))
        elif self.awaited and name != app.settings.name:
            self._ask_if_same(name, attempt)
        else:
            self._join_as(name, attempt)

    def _ask_if_same(self, name: str, attempt: JoinAttempt) -> None:
        """The place is kept under the old name, so they come in by that one and then change it."""
        before = self.app.settings.name
        same = partial(self._join_as, before, attempt._replace(new_name=name))
        take = DialogButton("party.old_seat_take", same)
        leave = DialogButton("party.old_seat_leave", partial(self._join_as, name, attempt))
        question = because("phone.old_seat_help", name=before)
        self.app.push(Dialog(self.app, "party.old_seat", question, (take, leave, CANCEL)))

    def _join_as(self, name: str, attempt: JoinAttempt) -> None:
        app = self.app
        app.change(name=name)
        self.watching, self._once_in = attempt.watching, None
        if attempt.plays_next:
            self._once_in = partial(next_game.play_next, app)
        elif attempt.watching:
            self._once_in = self._only_watch
        elif attempt.new_name:
            self._once_in = partial(self._rename, attempt.new_name)
        link = self._connect(navigation.player_name(app), attempt.password, attempt.watching)
        refused = partial(turned_away, app, attempt, self.join)
        self._party = navigation.party_screen(app, link, turned_away=refused)
        app.push(self._party)

    def come_back(self, *, watching: bool) -> None:
        """To whatever place it had, which may by now be a seat."""
        self.join(JoinAttempt(watching=watching))
        self._once_in = None

    def follow_up(self) -> None:
        """Call it between the table's news and the drawing, which may be too much to show."""
        link = self.party.link if self.party else None
        if self._once_in and link and link.room and link.room.phase != "dealing":
            then, self._once_in = self._once_in, None
            then(link)

    def _rename(self, name: str, link: SeatLink) -> None:
        self.app.change(name=name)
        link.send(Rename(name))

    def _only_watch(self, link: SeatLink) -> None:
        """A browser is known by its token, so the table gives back any seat that it has left."""
        if notices.in_game(link) and self.party:
            self.party.dismiss()
            back = DialogButton("phone.to_seat", partial(self.join, JoinAttempt()))
            self.app.push(
                Dialog(self.app, "phone.seated", Reason("phone.no_watch"), (back, CANCEL))
            )
        elif link.room and link.me in link.room.seats:
            link.send(Sit(False))

    def table_closed(self) -> None:
        """Nothing can be pressed any more, so nothing is offered. A result stays."""
        self._closed = True
        self.app.input.stop_typing()
        if self.party and self.party.link.room:
            self.party.last_picture = True
        elif len(self.app.screens) > 1:
            self.app.screens[1].dismiss()
        self.app.touch()

    def update(self) -> bool:
        if self._party and not self.party:
            self._party, self.awaited = None, False
            self._name.set(self.app.settings.name)
        return False

    def back(self) -> None:
        """There is nothing to go back to."""

    def draw(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        # High on the screen, where a phone's keyboard does not cover it.
        column = canvas.rect.middle(min(400, canvas.size[0] - 24), 490)
        top, frame = column._replace(y=column.y * 0.6).cut_top(160, 10)
        icon, title = top.cut_top(92, 4)
        canvas.image(icon, "common/icon")
        canvas.text(title, self._table, 30, theme.GOLD, "display", "centre", may_cut=True)
        if self._closed:
            return
        panel(canvas, frame, solid=True)
        label, room = frame.inset(18).cut_top(26, 6)
        canvas.text(label, words("menu.name"), theme.LEAD, theme.GOLD, "bold")
        place, room = room.cut_top(_ROW, 14)
        field(canvas, "name", place, self._name, words("menu.name_hint"), wanted=True)
        place, room = room.cut_top(_ROW, 10)
        join = partial(self.join, JoinAttempt())
        button(canvas, "join", place, words("menu.join"), join, "primary", size=theme.LEAD)
        if not self.awaited:
            watch = partial(self.join, JoinAttempt(watching=True))
            button(canvas, "watch", room.cut_top(_ROW)[0], words("phone.watch"), watch, icon="eye")
        language_choice(canvas, room.cut_bottom(_ROW + 2)[0], self.app)
