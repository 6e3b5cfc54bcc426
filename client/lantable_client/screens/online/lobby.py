"""Before a game: who is here, what will be played, and why it cannot start yet."""

from collections.abc import Callable
from pathlib import Path

import pygame

from lantable_client.app.app import App
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton
from lantable_client.screens.dialogs.files import FileScreen
from lantable_client.screens.online.chat import ChatPanel
from lantable_client.screens.online.roster import Roster
from lantable_client.table.book import BookScreen
from lantable_client.ui import theme
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.widgets.choices import labelled, table_settings
from lantable_client.ui.widgets.controls import button, choice, icon_button, panel
from lantable_net.protocol.limits import NAME_LENGTH, PASSWORD_LENGTH
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.messages import (
    Choose,
    ChooseGame,
    Ready,
    Rename,
    Room,
    SetPassword,
    SetTimer,
    Sit,
    Start,
    UseDeck,
)
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason, Refused

_TIMERS = (None, 30, 60, 120)


class Lobby:
    def __init__(
        self, app: App, link: SeatLink, chat: ChatPanel, menu: Callable[[], object]
    ) -> None:
        self._app = app
        self._link = link
        self._send = link.send
        self._chat = chat
        self._menu = menu

    def draw(self, canvas: Canvas, room: Room, addresses: tuple[str, ...]) -> None:
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        page = canvas.rect.middle(min(canvas.size[0] - 28, 1220), min(canvas.size[1] - 24, 800))
        head, page = page.cut_top(72, 8)
        foot, page = page.cut_bottom(60, 8)
        side, seats = page.cut_right(page.w * 0.385, 8)
        for part in (head, seats, side, foot):
            panel(canvas, part)
        self._draw_head(canvas, head.inset(14, 6), room, addresses)
        Roster(self._link, room, self._rename).draw(canvas, seats.inset(12, 10))
        rest = self._draw_choices(canvas, side.inset(12), room)
        if self._link.status.code:
            self._chat.draw(canvas, rest)
        else:
            canvas.image(rest, f"{room.game}/cover")
        self._draw_foot(canvas, foot.inset(14, 8), room)

    def _draw_head(
        self, canvas: Canvas, rect: Rect, room: Room, addresses: tuple[str, ...]
    ) -> None:
        words, code = canvas.words, self._link.status.code
        place, rect = rect.cut_left(40, 12)
        icon_button(canvas, "menu", place.middle(40, 40), "menu", words("table.menu"), self._menu)
        if code:
            place, rect = rect.cut_right(150, 16)
            _figure(canvas, "code", place, words("party.code"), code, words("party.code_help"))
        if addresses:
            place, rect = rect.cut_right(370, 12)
            about = "\n".join((words("party.address_help"), *addresses[:6]))
            _figure(canvas, "address", place, words("party.address"), addresses[0], about)
        name, tagline = rect.cut_top(36)
        canvas.text(name, room.name, theme.TITLE, weight="display", may_cut=True)
        canvas.text(tagline, words(f"{room.game}.tagline"), theme.SMALL, theme.MUTED)

    def _draw_choices(self, canvas: Canvas, rect: Rect, room: Room) -> Rect:
        words, hosting, send = canvas.words, self._link.hosting, self._send
        place, rect = rect.cut_top(40, 8)
        games = {game: words(f"{game}.name") for game in GAMES}
        switch = (lambda game: send(ChooseGame(game))) if hosting else None
        choice(canvas, "game", place, games, room.game, switch, theme.BODY)
        choose = (lambda key, value: send(Choose(key, value))) if hosting else None
        rect = table_settings(canvas, rect, self._link.game, room.choices, choose)
        rect = timer_row(canvas, rect, self._link, room)

        place, rect = labelled(canvas, rect, words("party.deck"), words("party.deck_help"))
        cards = sum(map(sum, room.deck or ()))
        decks = {
            False: words("party.deck_usual"),
            True: words("party.deck_house", n=cards) if room.deck else words("party.deck_load"),
        }
        choice(canvas, "deck", place, decks, bool(room.deck), self._pick_deck if hosting else None)
        if hosting and self._link.status.code:
            place, rect = labelled(canvas, rect, words("party.password"))
            locks = {False: words("party.off"), True: words("party.password_set")}
            choice(canvas, "lock", place, locks, room.locked, self._lock)
        return rect.cut_top(2)[1]

    def _draw_foot(self, canvas: Canvas, rect: Rect, room: Room) -> None:
        words, me, send = canvas.words, self._link.me, self._send
        seated = me in room.seats
        place, rect = rect.cut_right(170, 8)
        if self._link.hosting:
            start = (lambda: send(Start())) if room.phase == "lobby" and not room.obstacle else None
            button(canvas, "start", place, words("party.start"), start, "primary", icon="play")
        elif me and seated and me.ready:
            label = words("party.unready")
            button(canvas, "ready", place, label, lambda: send(Ready(False)), icon="check")
        elif seated:
            label = words("party.i_am_ready")
            button(canvas, "ready", place, label, lambda: send(Ready(True)), "primary")
        if self._link.status.code or not seated:
            place, rect = rect.cut_right(130, 8) if seated or self._link.hosting else (place, rect)
            label = words("party.watch" if seated else "party.sit")
            icon = "eye" if seated else "people"
            button(canvas, "sit", place, label, lambda: send(Sit(not seated)), icon=icon)
        place, rect = rect.cut_right(120, 14)
        button(
            canvas,
            "book",
            place,
            words("party.rules"),
            lambda: self._app.push(BookScreen(self._app, room.game)),
            icon="book",
            keys=(pygame.K_b,),
        )
        waiting = "party.can_start" if self._link.hosting else "party.host_starts"
        status = room.obstacle or Reason(waiting)
        if room.phase == "dealing":
            status = Reason("party.dealing")
        colour = theme.BRIGHT_GOLD if room.obstacle else theme.TEAL
        canvas.text(rect, words.reason(status, self._link.names), colour=colour)

    def _rename(self) -> None:
        me = self._link.me
        editor = Editor(me.name if me else "", NAME_LENGTH)

        def rename() -> None:
            self._send(Rename(editor.text))
            self._app.change(name=editor.text.strip())

        self._app.push(
            Dialog(self._app, "menu.name", None, (DialogButton("ui.ok", rename), CANCEL), editor)
        )

    def _lock(self, locked: bool) -> None:
        if not locked:
            self._send(SetPassword(""))
            return
        editor = Editor("", PASSWORD_LENGTH)
        buttons = DialogButton("ui.ok", lambda: self._send(SetPassword(editor.text))), CANCEL
        about = Reason("party.password_help")
        self._app.push(Dialog(self._app, "party.password", about, buttons, editor))

    def _pick_deck(self, house: bool) -> None:
        if house:
            self._app.push(FileScreen(self._app, "party.deck_title", ".toml", self.use_deck))
        else:
            self._send(UseDeck(None))

    def use_deck(self, path: Path) -> None:
        from lantable_client.decks.deck_file import load_deck

        if self._link.room:
            try:
                self._send(UseDeck(load_deck(self._link.game, path)))
            except Refused as refused:
                self._app.push(Dialog(self._app, "party.deck_refused", refused.reason))


def timer_row(canvas: Canvas, rect: Rect, link: SeatLink, room: Room) -> Rect:
    words = canvas.words
    place, rect = labelled(canvas, rect, words("party.timer"), words("party.timer_help"))
    timers = {
        seconds: words("party.seconds", n=seconds) if seconds else words("party.off")
        for seconds in (*_TIMERS, room.timer)
    }
    choose = (lambda seconds: link.send(SetTimer(seconds))) if link.hosting else None
    choice(canvas, "timer", place, timers, room.timer, choose)
    return rect


def _figure(canvas: Canvas, id: str, rect: Rect, label: str, value: str, about: str) -> None:
    """Something to read out across the room."""
    top, rest = rect.cut_top(20, 4)
    canvas.text(top, label, theme.SMALL, theme.MUTED, align="right")
    size = 32 if len(value) <= 22 else theme.LEAD
    canvas.text(rest, value, size, theme.BRIGHT_GOLD, "bold", "right")
    canvas.spot(Spot(id, rect, tip=about))
