"""How the table is run, whatever the game: its clocks, take-backs, deck and password."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from lantable_client.app.app import USUAL_PACE, App, Screen
from lantable_client.screens.dialogs.deck_files import choose_deck_file, open_deck
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton
from lantable_client.screens.online.notices import old_apps
from lantable_client.table.look import look_for
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import choice, sheet
from lantable_net.protocol.limits import PASSWORD_LENGTH
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.messages import (
    Room,
    SetPace,
    SetPassword,
    SetQuickWindows,
    SetTakeBacks,
    SetTimer,
    UseDeck,
)
from lantable_rules.reason import Reason
from lantable_rules.setup import Deck

EditDeck: TypeAlias = Callable[
    [str, Deck | None, Callable[[Deck], object], int, Mapping[str, str]], object
]
"""(game, deck, use, players, choices): opens the deck editor."""

_TIMERS = (None, 30, 60, 120)
_PACES = {2.4: "party.pace_slow", USUAL_PACE: "party.pace_usual", 0.6: "party.pace_fast"}
_TEXTS = {
    "pace": ("party.pace", "party.pace_help"),
    "quick": ("party.quick", "party.quick_help"),
    "take-backs": ("party.take_backs", "party.take_backs_help"),
    "timer": ("party.timer", "party.timer_help"),
    "deck": ("party.deck", "party.deck_help"),
    "lock": ("party.password", "party.password_help"),
}


class _Row(NamedTuple):
    id: str
    labels: Mapping[Any, str]
    chosen: object
    choose: Callable[[Any], object] | None
    note: str = ""
    """In place of the usual line under it."""


class TableSettingsScreen(Screen):
    """Guests may read it."""

    floats = True

    def __init__(self, app: App, link: SeatLink, edit_deck: EditDeck | None) -> None:
        super().__init__(app)
        self._link = link
        self._edit_deck = edit_deck

    def draw(self, canvas: Canvas) -> None:
        words, room = canvas.words, self._link.room
        rows = self._rows(room) if room else []
        tall = 84 if canvas.portrait else 76
        title = words("party.table_settings")
        rect = sheet(
            canvas, 640, (68 if canvas.portrait else 94) + tall * len(rows), title, self.dismiss
        )
        for row, place in zip(rows, rect.rows(len(rows), 4), strict=True):
            self._draw_row(canvas, place, row)

    def _draw_row(self, canvas: Canvas, rect: Rect, row: _Row) -> None:
        words, (id, labels, chosen, choose, note) = canvas.words, row
        name, about = _TEXTS[id]
        top, below = rect.cut_top(canvas.target_size(34), 3)
        place, control = top.cut_left(96 if canvas.portrait else 190, 6)
        canvas.text(
            place, words(name), theme.SMALL if canvas.portrait else theme.BODY, weight="bold"
        )
        choice(canvas, id, control, labels, chosen, choose if self._link.hosting else None)
        colour = theme.BRIGHT_GOLD if note else theme.MUTED
        canvas.text(
            below, note or words(about), theme.SMALL, colour, vertical="top", may_cut=bool(note)
        )

    def _rows(self, room: Room) -> list[_Row]:
        words, send = self.app.words, self._link.send
        on_off = {False: words("party.off"), True: words("party.on")}
        timers = {
            seconds: words("party.seconds", n=seconds) if seconds else words("party.off")
            for seconds in (*_TIMERS, room.timer)
        }
        rows: list[_Row] = []

        if room.pace is not None:
            paces = {seconds: words(key) for seconds, key in _PACES.items()}
            paces.setdefault(room.pace, words("party.seconds", n=f"{room.pace:g}"))
            rows.append(_Row("pace", paces, room.pace, lambda seconds: send(SetPace(seconds))))
            if look_for(room.game).objections:
                rows.append(
                    _Row("quick", on_off, room.quick_windows, lambda on: send(SetQuickWindows(on)))
                )
            why = "" if room.take_backs else old_apps(words, room)
            rows.append(
                _Row("take-backs", on_off, room.take_backs, lambda on: send(SetTakeBacks(on)), why)
            )
        rows.append(_Row("timer", timers, room.timer, lambda seconds: send(SetTimer(seconds))))
        cards = sum(map(sum, room.deck or ()))
        house = words("party.deck_house", n=cards) if room.deck else words("party.deck_load")
        between_games = room.phase in ("lobby", "over")
        decks: dict[bool | str, str] = {False: words("party.deck_usual"), True: house}
        if self._edit_deck and self._link.hosting:
            decks["edit"] = words("deck.editor.edit")
        rows.append(
            _Row("deck", decks, bool(room.deck), self._pick_deck if between_games else None)
        )
        if self._link.status.code:
            rows.append(_Row("lock", on_off, room.locked, self._lock))
        return rows

    def _lock(self, locked: bool) -> None:
        send = self._link.send
        if not locked:
            send(SetPassword(""))
            return
        editor = Editor("", PASSWORD_LENGTH)
        buttons = DialogButton("ui.ok", lambda: send(SetPassword(editor.text))), CANCEL
        about = Reason("party.password_help")
        self.app.push(Dialog(self.app, "party.password", about, buttons, editor))

    def _pick_deck(self, house: bool | str) -> None:
        link = self._link
        if house == "edit" and self._edit_deck and link.room:
            room = link.room
            self._edit_deck(
                room.game,
                room.deck,
                lambda deck: link.send(UseDeck(deck)),
                len(room.seats),
                room.choices,
            )
        elif house:
            choose_deck_file(self.app, self._use_deck)
        else:
            link.send(UseDeck(None))

    def _use_deck(self, path: Path) -> None:
        use_deck(self.app, self._link, path)

    def drop_file(self, path: str) -> None:
        self._use_deck(Path(path))


def use_deck(app: App, link: SeatLink, path: Path) -> None:
    if link.hosting and not app.remote:
        open_deck(app, link.game, path, lambda deck: link.send(UseDeck(deck)))
