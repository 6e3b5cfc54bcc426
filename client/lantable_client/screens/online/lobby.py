"""Before a game: who is here, what will be played, and why it cannot start yet."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from lantable_client.app.app import App
from lantable_client.screens.online.chat import ChatPanel
from lantable_client.screens.online.invitation import Invitation
from lantable_client.screens.online.moving.survival import draw_survival
from lantable_client.screens.online.roster import Roster
from lantable_client.table.frame import Tool
from lantable_client.table.sheets.book import BookScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.choices import table_settings
from lantable_client.ui.widgets.controls import button, choice, icon_button, panel
from lantable_net.protocol.link import SeatLink, SeatModel
from lantable_net.protocol.messages import Choose, ChooseGame, Ready, Room, Sit, Start
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason, because


class Lobby:
    def __init__(
        self,
        app: App,
        link: SeatLink,
        chat: ChatPanel,
        invitation: Invitation,
        *,
        menu: Callable[[], object],
        players: Callable[[], object],
        tv: Callable[[], object],
        survival: Callable[[], object],
        settings: Callable[[], object],
        learn: Callable[[str], object] | None,
        trouble: Callable[[Canvas, Rect], Rect],
    ) -> None:
        """`trouble` draws any warnings off the top of a rectangle, and returns what is left."""
        self._app = app
        self._link = link
        self._send = link.send
        self._chat = chat
        self._invitation = invitation
        self._menu = menu
        self._tv = tv
        self._survival = survival
        self._settings = settings
        self._learn = learn
        self._trouble = trouble
        self._roster = Roster(app, link, players)
        self.tab = "players"
        """The part that a portrait layout shows."""

    def draw(self, canvas: Canvas, room: Room) -> None:
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        (self._draw_portrait if canvas.portrait else self._draw_wide)(canvas, room)

    def _draw_wide(self, canvas: Canvas, room: Room) -> None:
        page = canvas.rect.middle(min(canvas.size[0] - 28, 1220), min(canvas.size[1] - 24, 800))
        head, page = page.cut_top(72, 8)
        foot, page = page.cut_bottom(60, 8)
        side, seats = page.cut_right(page.w * 0.385, 8)
        for part in (head, seats, side, foot):
            panel(canvas, part)
        title = self._draw_figures(canvas, head.inset(14, 6))
        name, tagline = self._draw_menu(canvas, title).cut_top(36)
        canvas.text(name, room.name, theme.TITLE, weight="display", may_cut=True)
        canvas.text(tagline, canvas.words(f"{room.game}.tagline"), theme.SMALL, theme.MUTED)
        seats = self._draw_survival(canvas, seats.inset(12, 10), room)
        self._roster.draw(canvas, self._trouble(canvas, seats), room)

        rest = self._draw_choices(canvas, side.inset(12), room)
        if self._invitation.possible:
            tall = min(200, rest.h - 6 - self._chat.least_height(canvas))
            place, rest = rest.cut_top(tall if self._invitation.on else 38, 6)
            self._invitation.draw(canvas, place)
        if self._link.status.code:
            self._chat.draw(canvas, rest)
        else:
            canvas.image(rest, f"{room.game}/cover")

        foot = foot.inset(14, 8)
        if self._link.hosting or self._link.me in room.seats:
            place, foot = foot.cut_right(160, 8)
            draw_start_or_ready(canvas, place, self._link, room)
        for id, icon, tip, press, keys, label in reversed(self._tools(canvas, room)):
            place, foot = foot.cut_right(canvas.text_width(label, weight="bold") + 56, 8)
            button(canvas, id, place, label, press, icon=icon, tip=tip or None, keys=keys)
        draw_status(canvas, foot, self._link, room)

    def _draw_portrait(self, canvas: Canvas, room: Room) -> None:
        words, code = canvas.words, self._link.status.code
        panel(canvas, canvas.rect.inset(2))
        head, page = canvas.rect.inset(8).cut_top(44, 6)
        name, about = self._draw_menu(canvas, head).cut_top(26)
        canvas.text(name, room.name, theme.LEAD, weight="display", may_cut=True)
        facts = words(f"{room.game}.name"), code and f"{words('party.code')} {code}"
        canvas.text(about, " · ".join(filter(None, facts)), theme.SMALL, theme.GOLD)

        row, page = page.cut_bottom(46, 2)
        tools = self._tools(canvas, room)
        if self._link.hosting or self._link.me in room.seats:
            place, row = row.cut_right(row.w * 0.38, 6)
            draw_start_or_ready(canvas, place, self._link, room)
        _draw_small_tools(canvas, row, tools)
        line, page = page.cut_bottom(36, 2)
        draw_status(canvas, line, self._link, room)

        tabs = ["players", "game", *["chat"] * bool(code), *["invite"] * self._invitation.possible]
        labels = {tab: words(f"party.tab.{tab}") for tab in tabs}
        if self._chat.unread and self.tab != "chat" and code:
            labels["chat"] += f" ({self._chat.unread})"
        row, page = page.cut_top(44, 6)
        choice(canvas, "tab", row, labels, self.tab, partial(setattr, self, "tab"), theme.BODY)
        if self.tab == "game":
            rest = self._draw_survival(canvas, self._draw_choices(canvas, page, room), room)
            canvas.text(
                rest, words(f"{room.game}.tagline"), theme.SMALL, theme.MUTED, align="centre"
            )
        elif self.tab == "chat":
            self._chat.draw(canvas, page)
        elif self.tab == "invite":
            top, page = page.cut_top(56, 8)
            if addresses := self._invitation.addresses:
                _figure(canvas, "address", top, addresses[0], "", theme.TITLE)
            self._invitation.draw(canvas, page)
        else:
            self._roster.draw(canvas, self._trouble(canvas, page), room)

    def _draw_survival(self, canvas: Canvas, rect: Rect, room: Room) -> Rect:
        if self._link.status.code and room.pace is not None:
            place, rect = rect.cut_bottom(canvas.target_size(22), 2)
            draw_survival(canvas, place, room, self._survival)
        return rect

    def _draw_menu(self, canvas: Canvas, rect: Rect) -> Rect:
        side = canvas.target_size(40)
        place, rect = rect.cut_left(side, 12)
        tip = canvas.words("table.menu")
        icon_button(canvas, "menu", place.middle(side, side), "menu", tip, self._menu)
        return rect

    def _draw_figures(self, canvas: Canvas, rect: Rect) -> Rect:
        words = canvas.words
        if code := self._link.status.code:
            place, rect = rect.cut_right(150, 16)
            _figure(canvas, "code", place, code, words("party.code_help"))
        if addresses := self._invitation.addresses:
            place, rect = rect.cut_right(370, 12)
            about = "\n".join((words("party.address_help"), *addresses[:6]))
            _figure(canvas, "address", place, addresses[0], about)
        return rect

    def _draw_choices(self, canvas: Canvas, rect: Rect, room: Room) -> Rect:
        words, hosting, send = canvas.words, self._link.hosting, self._send
        place, rect = rect.cut_top(canvas.target_size(40), 6)
        games = {game: words(f"{game}.name") for game in GAMES}
        switch = (lambda game: send(ChooseGame(game))) if hosting else None
        choice(canvas, "game", place, games, room.game, switch, theme.BODY)
        choose = (lambda key, value: send(Choose(key, value))) if hosting else None
        rect = table_settings(canvas, rect, self._link.game, room.choices, choose)
        place, rect = rect.cut_top(canvas.target_size(32), 6)
        more = self._settings
        label = words("party.more_settings_deck" if room.deck else "party.more_settings")
        button(canvas, "table-settings", place, label, more, icon="gear", size=theme.SMALL)
        return rect

    def _tools(self, canvas: Canvas, room: Room) -> list[Tool]:
        words, seated, tools = canvas.words, self._link.me in room.seats, []
        if self._learn:
            learn = partial(self._learn, room.game)
            tools.append(
                Tool("learn", "learn", words("party.learn_help"), learn, (), words("menu.learn"))
            )
        book = partial(self._open_book, room.game)
        tools.append(Tool("book", "book", "", book, (pygame.K_b,), words("party.rules")))
        if not (seated or canvas.portrait):
            tools.append(Tool("tv", "tv", "", self._tv, (), words("party.tv")))
        if self._link.status.code or not seated:
            icon, label = ("eye", "party.watch") if seated else ("people", "party.sit")
            tools.append(
                Tool("sit", icon, "", partial(self._send, Sit(not seated)), (), words(label))
            )
        return tools

    def _open_book(self, game: str) -> None:
        self._app.push(BookScreen(self._app, game))


def draw_start_or_ready(canvas: Canvas, rect: Rect, link: SeatLink, room: Room) -> None:
    """Start for the host, and Ready for a seated guest."""
    words, me = canvas.words, link.me
    if link.hosting:
        start = partial(link.send, Start()) if room.phase == "lobby" and not room.obstacle else None
        button(canvas, "start", rect, words("party.start"), start, "primary", icon="play")
    elif me and me.ready:
        unready = partial(link.send, Ready(False))
        button(canvas, "ready", rect, words("party.unready"), unready, icon="check")
    else:
        ready = partial(link.send, Ready(True))
        button(canvas, "ready", rect, words("party.i_am_ready"), ready, "primary")


def draw_status(
    canvas: Canvas, rect: Rect, link: SeatModel, room: Room, size: float = theme.BODY
) -> None:
    """What the table is waiting for."""
    status = room.obstacle or Reason("party.can_start" if link.hosting else "party.host_starts")
    if room.phase == "dealing":
        status = Reason("party.dealing")
    elif status.key == "net.waiting_for_ready":
        # The host has listed them with English commas.
        unready = (member.name for member in room.seats if not member.ready)
        status = because(status.key, names=canvas.words("rules.list_comma").join(unready))
    colour = theme.BRIGHT_GOLD if room.obstacle else theme.TEAL
    text = canvas.words.reason(status, link.names)
    # It may list everyone who is not ready, which the roster shows too.
    canvas.text(
        rect, text, size, colour, align="centre" if canvas.portrait else "left", may_cut=True
    )


def _draw_small_tools(canvas: Canvas, row: Rect, tools: Sequence[Tool]) -> None:
    """Each has its label under its icon."""
    for tool, place in zip(tools, row.columns(len(tools), 4), strict=True):
        button(canvas, tool.id, place, "", tool.press, keys=tool.keys)
        mark, line = place.inset(2, 4).cut_top(20, 2)
        canvas.icon(mark, tool.icon)
        canvas.text(line, tool.label, theme.PHONE_TEXT, weight="bold", align="centre")


def _figure(canvas: Canvas, id: str, rect: Rect, value: str, about: str, size: float = 32) -> None:
    """Something to read out across the room."""
    top, rest = rect.cut_top(20, 4)
    line = partial(canvas.text, align="centre" if canvas.portrait else "right")
    line(top, canvas.words(f"party.{id}"), theme.SMALL, theme.MUTED)
    line(rest, value, size, theme.BRIGHT_GOLD, "bold", in_full=True)
    if about:
        canvas.spot(Spot(id, rect, tip=about))
