"""A guest's or the host's whole stay at one table: lobby, games and everything between."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lantable_client.app.app import App, Keys
from lantable_client.screens.dialogs.dialog import Dialog, DialogButton, ask_first
from lantable_client.screens.dialogs.game_menu import GameMenu, Item
from lantable_client.screens.dialogs.leaving import AskingScreen
from lantable_client.screens.online import next_game, notices
from lantable_client.screens.online.attention import Attention
from lantable_client.screens.online.chat import ChatPanel
from lantable_client.screens.online.guesses import KeptGuesses
from lantable_client.screens.online.invitation import Invitation
from lantable_client.screens.online.lobby import Lobby
from lantable_client.screens.online.moving.succession import Succession
from lantable_client.screens.online.moving.takeover import carry_on_label
from lantable_client.screens.online.other_tables import OtherTables, offer_of
from lantable_client.screens.online.pacing import Pacing
from lantable_client.screens.online.players import PlayersScreen, SeatChooser, latecomers
from lantable_client.screens.online.roster import ask_for_name
from lantable_client.screens.online.shared_review import SharedReview
from lantable_client.screens.online.table_settings import EditDeck, TableSettingsScreen, use_deck
from lantable_client.screens.online.tv import SeatCover, TvLayout, TvScreen
from lantable_client.table.frame import Ticker, Tool
from lantable_client.table.result import Next, Result
from lantable_client.table.sheets.scoreboard import scores_of
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import Style, button, centred, panel
from lantable_net.protocol.link import Link, SeatLink, Standing
from lantable_net.protocol.messages import Leave, Member, Phase, Room, ToLobby
from lantable_net.runtime.membership import Membership
from lantable_rules.reason import Reason, because

if TYPE_CHECKING:
    from lantable_net.discovery.browser import FoundTable


class PartyScreen(AskingScreen):
    def __init__(
        self,
        app: App,
        link: Link,
        turned_away: Callable[[Reason], object] | None = None,
        *,
        learn: Callable[[str], object] | None = None,
        edit_deck: EditDeck | None = None,
        join: Callable[[FoundTable, str, bool], object] | None = None,
    ) -> None:
        """`learn` opens a game's tutorial over this screen, and `join` goes to another table."""
        super().__init__(app)
        self.link = SeatLink.of(link)
        self.table = TableScreen(app, self.link, self._open_menu)
        self.table.cues = False
        self.last_picture = False
        """A phone's table has closed, so its page will never be drawn again or heard from."""
        self._membership = link if isinstance(link, Membership) else None
        self._hosted = hosted = self._membership.hosted if self._membership else None
        self._succession = Succession(app, self.link, self._membership)
        self._turned_away, self._edit_deck = turned_away, edit_deck
        self._cover = SeatCover(self.table)
        self._phase: Phase | None = None
        self._network_trouble: Reason | None = None
        self._chat = ChatPanel(app, self.link)
        self._invitation = Invitation(app, hosted)
        self._result = Result(self.table)
        self._review = SharedReview(self, self.link)
        self._pacing = Pacing(app, self.table)
        self._guesses = KeptGuesses(self.table, hosted.path.stem if hosted else "")
        self._attention = Attention(self, self.table)
        self._others = OtherTables(app, self.link, partial(self._move, join) if join else None)
        self._tv = TvLayout(self.table, self._invitation, self._tv_tools, self._others)
        self._lobby = Lobby(
            app,
            self.link,
            self._chat,
            self._invitation,
            menu=self._open_menu,
            players=self._open_players,
            tv=self._toggle_tv,
            survival=self._succession.open_hand_over,
            settings=self._open_settings,
            learn=learn,
            trouble=self._draw_trouble,
        )

    @property
    def game(self) -> str | None:
        return self.link.room.game if self.link.room else None

    @property
    def hides_question(self) -> bool:
        table = self.table
        # An intro that has been covered so far is still to be read.
        return table.drawer_open or (table.intro_showing and table.asked and not self.covered)

    @property
    def deadline(self) -> float | None:
        return self.table.deadline

    def listed_keys(self, of_play: Keys) -> Keys:
        """A table with no network has no chat."""
        return (("T", "keys.chat"), *of_play) if self.link.status.code else of_play

    def update(self) -> bool:
        link, in_lobby = self.link, self.link.position is None
        unread, upright = self._chat.unread, self.app.pixels[0] < self.app.pixels[1]
        self.table.in_sight = not self.covered
        changed = self.table.update(self._chat.hear) | self._result.update() | self._chat.update()
        if self._chat.unread > unread and self._result.showing and upright:
            self.app.flash(self._chat.newest(self.app.words))  # The result hides the chat.
        if self._membership and self._membership.hosted is not self._hosted:
            self._hosted = self._membership.hosted
            self._invitation.follow(self._hosted)
        before, hosted = (self._network_trouble, self.zoomed), self._hosted
        trouble = hosted.trouble if hosted else self._others.trouble
        self._network_trouble = notices.network_trouble(link, trouble)
        self._succession.update(self._network_trouble)
        told = link.room.phones if link.room and link.status.standing is Standing.JOINED else ""
        changed |= self._invitation.update(told) | self._others.update()
        if in_lobby != (link.position is None):
            # Whoever is typing keeps their text box, wherever a portrait layout has it now.
            self.table.drawer_open = self._chat.in_use and link.position is not None
            self._lobby.tab = "chat" if self._chat.in_use else "players"
        changed |= self._review.update()
        if not self.covered and link.status.standing is Standing.JOINED:
            self._invitation.call_phones()
        self._pacing.update(covered=self.covered)
        self._guesses.update()
        self._attention.update(covered=self.covered)
        self._follow_tv()
        if link.status.standing is Standing.ENDED:
            self._end(link.status.reason or Reason("party.ended"))
        return changed or before != (self._network_trouble, self.zoomed)

    def _follow_tv(self) -> None:
        """It is a setting, so that it outlasts a crash. Uncovering a seat switches it off."""
        app, room, cover = self.app, self.link.room, self._cover
        dealt_in = room is not None and room.phase != "lobby" and not self._watching
        # A seat that was taken in the lobby is no surprise, so it needs no cover.
        chose = self._phase is None or (self.zoomed and self._phase == "lobby")
        sat_down = room and chose and not (self._watching or dealt_in)
        self._phase = room.phase if room else None
        if sat_down and app.settings.tv_layout:
            app.change(tv_layout=False)
        wanted = dealt_in and app.settings.tv_layout
        if wanted and cover not in app.screens:
            app.push(cover)
        elif not wanted and cover in app.screens:
            cover.dismiss()
        wide = app.pixels[0] >= app.pixels[1]
        self.zoomed = self.table.tv = app.settings.tv_layout and self._watching and wide

    @property
    def _watching(self) -> bool:
        if position := self.link.position:
            return position.seat is None
        return self.link.room is not None and self.link.me not in self.link.room.seats

    def _end(self, reason: Reason) -> None:
        # Someone whom a rematch did not wait for comes back as a latecomer.
        if self._turned_away and (self.link.room is None or reason.key == "net.under_way"):
            self.dismiss()
            self._turned_away(reason)
        elif self.link.position and self.link.position.outcome:
            return  # The result is still worth reading after the host has gone.
        else:
            self.dismiss()
            self.app.push(Dialog(self.app, "party.left_table", reason))

    def draw(self, canvas: Canvas) -> None:
        room = self.link.room
        if room is None:
            self._draw_connecting(canvas)
            return
        on_tv = self.zoomed and not canvas.portrait
        if on_tv:
            self._tv.draw(canvas, room)
        elif self.link.position is None:
            self._lobby.draw(canvas, room)
        else:
            self._draw_panel(canvas, self.table.draw_frame(canvas, news=self._news(canvas)), room)
        if not self.table.drawer_open:
            self._chat.draw_bubbles(canvas)
        if self._result.showing:
            self._draw_result(canvas, room, on_tv)

    def _draw_connecting(self, canvas: Canvas) -> None:
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        frame = centred(canvas, 340, 160)
        panel(canvas, frame, solid=True)
        place, line = frame.inset(24).cut_bottom(44, 8)
        canvas.text(line, canvas.words("party.connecting"), theme.LEAD, align="centre")
        button(canvas, "cancel", place.middle(160, 44), canvas.words("ui.cancel"), self.dismiss)

    def _draw_result(self, canvas: Canvas, room: Room, on_tv: bool) -> None:
        """Chat stays beside it, so that the end of a game takes the keyboard from nobody."""
        link, spare = self.link, 0.0
        if on_tv:
            spare = self._tv.join_height()
        elif link.status.code:
            spare = 100 * len(self._others.tables) + self._chat.height(canvas, 200, 220)
        choices = next_game.choices(self.app, link, room, self.leave, self._review.recap.replay)
        if link.status.takeover:
            label, press = canvas.words("moving.carry_on_short"), self._succession.open_takeover
            choices.append(
                Next("takeover", label, "play", press, primary=not self._network_trouble)
            )
        if canvas.portrait and link.status.code:
            choices.insert(0, Next("chat", canvas.words("party.tab.chat"), "chat", self._open_chat))
        place = self._result.draw(
            canvas,
            () if self.last_picture else choices,
            next_game.footnote(canvas, link, room),
            # The host's laptop did a phone's checking, which proves nothing to the phone.
            None if self.app.remote else link.finished,
            scores_of(room),
            spare=spare,
            teaser=None if self.last_picture else self._review.teaser(link.names),
        )
        if place and on_tv:
            self._tv.draw_join(canvas, place)
        elif place and spare:
            self._chat.draw(canvas, self._others.draw(canvas, place))

    def _open_chat(self) -> None:
        self._result.toggle()
        self.table.drawer_open = True

    def _warnings(self, canvas: Canvas) -> str:
        words, trouble = canvas.words, self._network_trouble
        at_table = notices.warnings(words, self.link, own_pause=self._pacing.holding)
        return "\n".join(filter(None, (words.reason(trouble) if trouble else "", at_table)))

    def _news(self, canvas: Canvas) -> Ticker | None:
        if self._others.tables:
            return Ticker(offer_of(canvas, self._others.tables[0]), "wifi", theme.GOLD)
        if warnings := self._warnings(canvas):
            return Ticker(warnings, "warning", theme.ROSE)
        if self._chat.unread and not self.table.missed:
            text = self._chat.newest(canvas.words)
            return Ticker(
                text if self._chat.has_news else self.table.last_line(canvas).text,
                "chat",
                theme.TEAL,
            )
        return None

    def _draw_trouble(self, canvas: Canvas, rect: Rect) -> Rect:
        rect = notices.draw_notice(canvas, rect, self._warnings(canvas))
        if self.link.status.takeover and self.link.room:
            place, rect = rect.cut_top(44, 6)
            label = carry_on_label(canvas.words, self.link.room)
            press = self._succession.open_takeover
            style: Style = "plain" if self._network_trouble else "primary"
            button(canvas, "takeover", place, label, press, style, size=theme.SMALL)
        return self._others.draw(canvas, rect)

    def _draw_panel(self, canvas: Canvas, rect: Rect, room: Room) -> None:
        if not rect.h:
            return
        words, link = canvas.words, self.link
        rect = self._draw_trouble(canvas, self._result.draw_button(canvas, rect))
        offers: list[Next] = []
        if link.hosting and ((room.paused and not self._pacing.holding) or notices.absent(room)):
            offers.append(Next("people", words("party.decide"), "people", self._open_players))
        elif link.hosting and (late := [member for member in latecomers(room) if not member.host]):
            press = partial(self._seat_one_of, late)
            offers.append(Next("latecomer", words("party.seat_latecomer"), "people", press))
        can_wait = room.phase == "playing" and notices.has_host(room) and not link.hosting
        if can_wait and link.me in room.spectators:
            offers.append(next_game.seat_choice(self.app, link))
        if self._watching and not canvas.portrait:
            offers.append(Next("tv", words("party.tv"), "tv", self._toggle_tv))
        for id, label, icon, then, _ in offers:
            place, rect = rect.cut_top(canvas.target_size(34), 6)
            button(canvas, id, place, label, then, icon=icon, size=theme.SMALL)
        if link.status.code:
            most = max(canvas.target_size(31) * 2 + 40, rect.h * 0.42)
            chat, rect = rect.cut_bottom(self._chat.height(canvas, rect.w, most), 12)
            canvas.box(Rect(chat.x, chat.y - 6, chat.w, 1), theme.LIT)
            self._chat.draw(canvas, chat)
        self.table.draw_log(canvas, self.table.draw_remark(canvas, rect))

    def _tv_tools(self, canvas: Canvas) -> list[Tool]:
        words, position, tools = canvas.words, self.link.position, []
        if position and position.outcome:
            tools.append(Tool("result", "trophy", words("table.show_result"), self._result.toggle))
        elif position and self.link.hosting:
            tools.append(Tool("people", "people", words("party.people"), self._open_players))
        return [
            *tools,
            Tool("tv", "log", words("party.tv_off"), self._toggle_tv),
            Tool("menu", "menu", words("table.menu"), self._open_menu),
        ]

    def _toggle_tv(self) -> None:
        self.app.change(tv_layout=not self.app.settings.tv_layout)

    def _open_players(self) -> None:
        self.app.push(PlayersScreen(self.app, self.link, self._invitation, self._pacing))

    def _open_settings(self) -> None:
        self.app.push(TableSettingsScreen(self.app, self.link, self._edit_deck))

    def _seat_one_of(self, late: list[Member]) -> None:
        if len(late) == 1:
            self.app.push(SeatChooser(self.app, self.link, late[0]))
        else:
            self._open_players()

    def _open_menu(self) -> None:
        app, link, room, items = self.app, self.link, self.link.room, []
        if link.position:
            items.append(Item("party.people", "people", self._open_players))
        elif link.me:
            items.append(Item("party.rename", "pencil", partial(ask_for_name, app, link)))
        if link.position and link.hosting:
            items.append(Item("party.table_settings", "clock", self._open_settings))
        if link.position and self._watching and room and notices.has_host(room):
            items.append(Item("party.play_next", "cards", partial(next_game.play_next, app, link)))
        if self._hosted:
            show = partial(TvScreen, hosted=self._hosted, invitation=self._invitation)
            items.append(Item("party.second_display", "tv", partial(app.open_second_window, show)))
        if self._succession.can_hand_over:
            items.append(Item("moving.hand_over_menu", "laptop", self._succession.open_hand_over))
        if link.status.takeover:
            items.append(Item("moving.carry_on_headless", "laptop", self._succession.open_takeover))
        if link.hosting and room and room.phase == "playing":
            cost, abandon = Reason("party.abandon_help"), partial(link.send, ToLobby())
            ask = partial(
                ask_first, app, "party.abandon", cost, abandon, partial(notices.under_way, link)
            )
            items.append(Item("party.abandon", "swap", ask))
        app.push(GameMenu(self, self.leave, items))

    def _move(self, join: Callable[[FoundTable, str, bool], object], table: FoundTable) -> None:
        """Whoever only watches goes on watching, or a TV would be dealt a hand."""
        me = self.link.me
        watching = me is not None and self._watching and not me.plays_next
        self.dismiss()
        join(table, me.name if me else "", watching)

    def confirm_quit(self) -> bool:
        """Closing the window on the open question answers it."""
        top = self.app.screens[-1]
        asking = isinstance(top, Dialog) and top.title_key == "party.leave"
        return not asking and super().confirm_quit()

    def _cost_of_leaving(self) -> Reason | None:
        runs_table = self._hosted is not None
        return notices.cost_of_leaving(self.link, runs_table=runs_table, remote=self.app.remote)

    def question_before(self, leave: Callable[[], object]) -> Dialog | None:
        cost = said = self._cost_of_leaving()
        if cost is None:
            return None
        buttons = [DialogButton("party.leave", leave), DialogButton("party.stay")]
        if self._succession.can_hand_over:
            hand_over = partial(self._succession.open_hand_over, leave)
            buttons.insert(0, DialogButton("moving.hand_over", hand_over))
            cost = because("moving.or_hand_over", term_cost=cost.key)
        return Dialog(
            self.app, "party.leave", cost, buttons, stands=lambda: self._cost_of_leaving() == said
        )

    def back(self) -> None:
        if self.link.room is None:
            self.dismiss()
        elif self._result.showing:
            self._result.toggle()
        else:
            self.table.back()

    def drop_file(self, path: str) -> None:
        if self.link.position is None:
            use_deck(self.app, self.link, Path(path))

    def close(self) -> None:
        self._others.close()
        self._review.recap.close()
        if self._hosted:
            self._pacing.hold(False)  # Or the game would be resumed paused.
            self._invitation.close()
            self._hosted.close()
            return
        # A seat in a game under way is kept, so that its owner can come back to it.
        if not notices.in_game(self.link):
            self.link.send(Leave())
        self.link.close()
