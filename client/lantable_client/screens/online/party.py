"""A guest's or the host's whole stay at one table: lobby, games and everything between."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton
from lantable_client.screens.dialogs.game_menu import GameMenu, Item
from lantable_client.screens.online.chat import ChatPanel
from lantable_client.screens.online.lobby import Lobby
from lantable_client.screens.online.players import PlayersScreen
from lantable_client.table.result import Next, Result
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button, icon_button, panel
from lantable_net.protocol.link import Link, SeatLink, Standing
from lantable_net.protocol.messages import Leave, Room, Sit, Start, ToLobby
from lantable_rules.reason import Reason

if TYPE_CHECKING:
    from lantable_net.runtime.hosted_table import HostedTable

_TV_MARGIN = 56


class PartyScreen(Screen):
    def __init__(
        self,
        app: App,
        link: Link,
        open_record: Callable[[bytes], object],
        hosted: HostedTable | None = None,
        turned_away: Callable[[Reason], object] | None = None,
    ) -> None:
        super().__init__(app)
        self.link = SeatLink.of(link)
        self.table = TableScreen(app, self.link, self._open_menu)
        self._open_record = open_record
        self._hosted = hosted
        self._turned_away = turned_away
        self._chat = ChatPanel(app, self.link)
        self._lobby = Lobby(app, self.link, self._chat, self._open_menu)
        self._result = Result(self.table)
        self._addresses: tuple[str, ...] = ()
        if hosted and hosted.trouble:
            app.flash(hosted.trouble)

    @property
    def game(self) -> str | None:
        return self.link.room.game if self.link.room else None

    def update(self) -> bool:
        before = self.link.room
        changed = self.table.update(self._chat.hear) | self._result.update()
        addresses = self._hosted.addresses if self._hosted else ()
        changed |= addresses != self._addresses
        self._addresses, room = addresses, self.link.room
        if before and room and len(room.seats) > len(before.seats):
            self.app.sound("join")
        position = self.link.position
        self.zoomed &= position is not None and position.seat is None
        if self.link.status.standing is Standing.ENDED:
            self._end(self.link.status.reason or Reason("party.ended"))
        return changed

    def _end(self, reason: Reason) -> None:
        if self._turned_away and self.link.room is None:
            self.dismiss()
            self._turned_away(reason)
        elif self.link.position and self.link.position.outcome:
            return  # The result is still worth reading after the host has gone.
        else:
            self.dismiss()
            self.app.push(Dialog(self.app, "party.left_table", reason))

    def draw(self, canvas: Canvas) -> None:
        room, link = self.link.room, self.link
        if room is None:
            self._draw_connecting(canvas)
            return
        if link.position is None:
            self._lobby.draw(canvas, room, self._addresses)
            if warnings := self._warnings(canvas, room):
                _notice(canvas, Rect(0, 0, 480, 56).moved(canvas.size[0] / 2 - 240, 6), warnings)
        elif self.zoomed:
            self._draw_tv(canvas, room)
        else:
            self._draw_panel(canvas, self.table.draw_frame(canvas), room)
        self._chat.draw_bubbles(canvas)
        self._result.draw(
            canvas, self._next(canvas, room), self._score(canvas, room), link.finished
        )

    def _draw_connecting(self, canvas: Canvas) -> None:
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        frame = canvas.rect.middle(380, 160)
        panel(canvas, frame, solid=True)
        place, line = frame.inset(24).cut_bottom(44, 8)
        canvas.text(line, canvas.words("party.connecting"), theme.LEAD, align="centre")
        button(canvas, "cancel", place.middle(160, 44), canvas.words("ui.cancel"), self.dismiss)

    def _draw_panel(self, canvas: Canvas, rect: Rect, room: Room) -> None:
        words, position = canvas.words, self.link.position
        rect = self._result.draw_button(canvas, rect)
        if position and position.seat is None:
            place, rect = rect.cut_top(34, 8)
            button(canvas, "tv", place, words("party.tv"), self._zoom, icon="laptop")
        if warnings := self._warnings(canvas, room):
            tall = min(150, canvas.text_height(warnings, rect.w - 46, theme.SMALL, "bold")) + 18
            place, rect = rect.cut_top(tall, 6)
            _notice(canvas, place, warnings)
            if self.link.hosting and (room.paused or self._absent(room)):
                place, rect = rect.cut_top(34, 8)
                button(canvas, "people", place, words("party.decide"), self._open_players)
        if self.link.status.code:
            chat, rect = rect.cut_bottom(max(150, rect.h * 0.36), 12)
            canvas.box(Rect(rect.x, rect.bottom + 6, rect.w, 1), theme.LIT)
            self._chat.draw(canvas, chat)
        self.table.draw_log(canvas, rect)

    def _draw_tv(self, canvas: Canvas, room: Room) -> None:
        """No panel: only the table, as large as it goes."""
        column, area = canvas.rect.cut_right(_TV_MARGIN)
        self.table.draw_game(canvas, area.cut_left(_TV_MARGIN)[1])
        place = column.inset(8).cut_top(40)[0]
        icon_button(canvas, "tv", place, "log", canvas.words("party.tv_off"), self._zoom)
        if warnings := self._warnings(canvas, room):
            _notice(canvas, Rect(8, 8, 300, 64), warnings)

    def _zoom(self) -> None:
        self.zoomed = not self.zoomed

    @staticmethod
    def _absent(room: Room) -> list[str]:
        gone = (member for member in room.seats if not (member.present or member.covered))
        return [member.name for member in gone] if room.phase == "playing" else []

    def _warnings(self, canvas: Canvas, room: Room) -> str:
        words, status = canvas.words, self.link.status
        if status.standing is Standing.RECONNECTING:
            return words("party.reconnecting")
        if status.reason:
            return words.reason(status.reason)
        lines = [words("party.paused")] if room.paused else []
        if absent := self._absent(room):
            key = "party.absent_one" if len(absent) == 1 else "party.absent"
            lines.append(words(key, name=absent[0], n=len(absent)))
        if room.warning:
            lines.append(words.reason(room.warning, self.link.names))
        return "\n".join(lines)

    def _next(self, canvas: Canvas, room: Room) -> list[Next]:
        words, send, finished = canvas.words, self.link.send, self.link.finished
        replay = partial(self._open_record, finished.file) if finished else None
        choices = [
            Next("leave", words("party.leave"), "home", self._ask_to_leave),
            Next("replay", words("party.replay"), "replay", replay),
        ]
        if self.link.status.standing is Standing.ENDED:
            return choices
        if self.link.me in room.spectators and not self.link.hosting:
            choices.append(Next("sit", words("party.play_next"), "cards", self._play_next))
        if self.link.hosting:
            rematch = None if room.obstacle else partial(send, Start())
            choices += [
                Next("change", words("party.change_game"), "swap", partial(send, ToLobby())),
                Next("rematch", words("party.rematch"), "play", rematch, primary=True),
            ]
        return choices

    def _score(self, canvas: Canvas, room: Room) -> str:
        words, status = canvas.words, self.link.status
        leaders = sorted((m for m in room.seats if m.wins), key=lambda member: -member.wins)
        score = " · ".join(f"{member.name}\u00a0×{member.wins}" for member in leaders)
        lines = [words("party.score", n=room.games_played, score=score)] if leaders else []
        if status.reason:
            lines.append(words.reason(status.reason))
        elif room.obstacle:
            lines.append(words.reason(room.obstacle, self.link.names))
        elif not self.link.hosting:
            lines.append(words("party.host_chooses"))
        return "\n".join(lines)

    def _open_players(self) -> None:
        self.app.push(PlayersScreen(self.app, self.link, self._addresses))

    def _play_next(self) -> None:
        self.link.send(Sit(True))
        self.app.flash(Reason("party.will_play"))

    def _open_menu(self) -> None:
        items = []
        if self.link.position:
            items.append(Item("party.people", "people", self._open_players))
        if self.link.position and self.link.position.seat is None:
            items.append(Item("party.play_next", "cards", self._play_next))
        if self.link.hosting and self._playing:
            abandon = DialogButton("party.abandon", partial(self.link.send, ToLobby()))
            ask = Dialog(self.app, "party.abandon", Reason("party.abandon_help"), (abandon, CANCEL))
            items.append(Item("party.abandon", "swap", partial(self.app.push, ask)))
        self.app.push(GameMenu(self, self._ask_to_leave, items))

    @property
    def _playing(self) -> bool:
        return self.link.room is not None and self.link.room.phase == "playing"

    def _ask_to_leave(self) -> None:
        if not self._ask_first(self.dismiss):
            self.dismiss()

    def confirm_quit(self) -> bool:
        asking = self.app.screens[-1]
        if isinstance(asking, Dialog) and asking.title_key == "party.leave":
            return False
        return self._ask_first(self.app.quit)

    def _ask_first(self, leave: Callable[[], object]) -> bool:
        room, position = self.link.room, self.link.position
        others = room and any(not (m.host or m.level) for m in room.seats + room.spectators)
        if self._hosted and self._playing:
            about = "party.leave_hosting"
        elif self._hosted and others:
            about = "party.leave_closing"
        elif self._playing and position and position.seat is not None:
            about = "party.leave_playing"
        else:
            return False
        buttons = DialogButton("party.leave", leave), DialogButton("party.stay")
        self.app.push(Dialog(self.app, "party.leave", Reason(about), buttons))
        return True

    def back(self) -> None:
        if self.link.room is None:
            self.dismiss()
        elif self._result.showing:
            self._result.toggle()
        else:
            self.table.back()

    def drop_file(self, path: str) -> None:
        if self.link.hosting and self.link.position is None:
            self._lobby.use_deck(Path(path))

    def close(self) -> None:
        if self._hosted:
            self._hosted.close()
            return
        # A seat in a game under way is kept, so that its owner can come back to it.
        if not (self._playing and self.link.position and self.link.position.seat is not None):
            self.link.send(Leave())
        self.link.close()


def _notice(canvas: Canvas, rect: Rect, text: str) -> None:
    canvas.box(rect, theme.rgb(0x5A2233), 10, border=theme.ROSE)
    mark, room = rect.inset(9, 6).cut_left(20, 8)
    canvas.icon(mark, "warning")
    canvas.text(room, text, theme.SMALL, weight="bold")
