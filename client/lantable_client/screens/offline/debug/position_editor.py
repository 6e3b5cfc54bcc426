"""Editing a position of any game, beside a picture of the table as it would be."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.leaving import EditingScreen
from lantable_client.screens.offline.widgets import landscape, name_button
from lantable_client.table.look import look_for
from lantable_client.table.scripted_link import ScriptedLink, open_position
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import Style, button, heading, sheet
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.link import SeatLink
from lantable_rules.editing import Field, edited, editing_for, seat_group
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused

_PANEL = 440
_CHIP = 30
_CHIPS_ACROSS = 2


class PositionEditor(EditingScreen):
    def __init__(
        self, app: App, match: Match, names: Sequence[str], play_on: Callable[[Match], object]
    ) -> None:
        super().__init__(app)
        editing = editing_for(match.game.id)
        self._match, self._names, self._play_on = match, names, play_on
        self._fields = editing.fields(match.history()[0].state)
        self._pictures = look_for(match.game.id).pictures()
        self._original = editing.read(match.state)
        self.values = dict(self._original)
        groups = [field.group for field in self._fields]
        self._groups = [group for n, group in enumerate(groups) if group not in groups[:n]]
        self._open_group(0)
        self._link = ScriptedLink(match.game.id, names)
        self._preview = TableScreen(app, SeatLink(self._link), self.back)
        self._preview.silent = True
        self._show(match)
        self._check()

    @property
    def game(self) -> str | None:
        return self._match.game.id

    @property
    def unsaved(self) -> bool:
        return self.values != self._original

    def _open_group(self, group: int) -> None:
        self._group, self._scroll = group, Scroll()

    def _show(self, match: Match) -> None:
        self._link.show(open_position(match, whole=True))
        self._preview.update()
        self._preview.animator.snap()

    def _check(self) -> None:
        """The picture stays at the last position that was possible."""
        self.result: Match | Reason
        try:
            self.result = edited(self._match, self.values)
        except Refused as refused:
            self.result = refused.reason
        else:
            self._show(self.result)

    def _put(self, field: Field, index: int, choice: str | None) -> None:
        """Replaces one of a field's choices, adds one past the last, or with `None` removes it."""
        chosen = list(self.values[field.key])
        chosen[index : index + 1] = [choice] if choice else []
        self.values[field.key] = tuple(chosen)
        self._check()

    def _choose(self, field: Field, index: int) -> None:
        chosen = self.values[field.key]
        current = chosen[index] if index < len(chosen) else None
        put = partial(self._put, field, index)
        self.app.push(_Choices(self.app, field, current, self._names, self._pictures, put))

    def draw(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.box(canvas.rect, theme.NIGHT)
        canvas = landscape(canvas)
        side, rect = canvas.rect.cut_right(_PANEL)
        self._draw_preview(canvas, rect)
        canvas.box(side, theme.PANEL)
        title, room = side.inset(12).cut_top(28, 6)
        heading(canvas, title, words("bench.edit"))
        buttons, room = room.cut_bottom(44, 8)
        status, room = room.cut_bottom(58, 6)
        result = self.result
        impossible = isinstance(result, Reason)
        mark, status = status.cut_left(22, 8)
        colour = theme.ROSE if impossible else theme.TEAL
        canvas.icon(mark, "warning" if impossible else "check", colour)
        about = result if isinstance(result, Reason) else Reason("bench.possible")
        canvas.text(status, words.reason(about, self._names), theme.SMALL)
        cancel, go = buttons.cut_left(120, 8)
        button(canvas, "cancel", cancel, words("ui.cancel"), self.back)
        play = partial(self._finish, result) if isinstance(result, Match) else None
        button(canvas, "play-on", go, words("bench.play_on"), play, "primary", icon="play")
        self._draw_fields(canvas, self._draw_groups(canvas, room))

    def _draw_preview(self, canvas: Canvas, rect: Rect) -> None:
        note, rect = rect.cut_bottom(64)
        behind = isinstance(self.result, Reason)
        about = canvas.words("bench.picture_behind" if behind else "bench.edit_help")
        colour = theme.ROSE if behind else theme.MUTED
        canvas.text(note.inset(16, 4), about, theme.SMALL, colour, align="centre")
        w, h = theme.SMALLEST_WINDOW
        k = min(1, rect.w / w, rect.h / h)
        table = canvas.inset(rect if k == 1 else rect.middle(w * k, h * k), "preview")
        spots, first = canvas.scene.spots, len(canvas.scene.spots)
        self._preview.draw_game(table, table.rect)
        # Nothing in a picture can be played: its spots are kept for their tooltips.
        spots[first:] = [replace(spot, press=None, focusable=False) for spot in spots[first:]]
        if behind:
            canvas.box(rect, theme.faded(theme.NIGHT, 170))
        self._draw_seat_targets(table)

    def _draw_seat_targets(self, table: Canvas) -> None:
        """Pressing a player in the picture opens their fields."""
        for seat in range(len(self._names)):
            place, group = table.anchors.get(("place", seat)), seat_group(seat)
            if place and group in self._groups:
                index = self._groups.index(group)
                if index == self._group or table.over(("edit", seat)):
                    table.box(place.inset(-3), radius=14, border=theme.TEAL, line=3)
                press = partial(self._open_group, index)
                table.spot(Spot(("edit", seat), place, press, focusable=False))

    def _draw_groups(self, canvas: Canvas, room: Rect) -> Rect:
        lines = ceil(len(self._groups) / 3)
        grid, room = room.cut_top(lines * (_CHIP + 4), 8)
        places = (place for row in grid.rows(lines, 4) for place in row.columns(3, 4))
        for index, (group, place) in enumerate(zip(self._groups, places, strict=False)):
            style: Style = "chosen" if index == self._group else "plain"
            press = partial(self._open_group, index)
            name_button(
                canvas,
                ("group", index),
                place,
                canvas.words.reason(group, self._names),
                press,
                style,
            )
        return room

    def _draw_fields(self, canvas: Canvas, room: Rect) -> None:
        lines: list[tuple[Field, range]] = []
        for field in (each for each in self._fields if each.group == self._groups[self._group]):
            places = range(len(self.values[field.key]) + field.many)
            lines += [(field, places[at : at + _CHIPS_ACROSS]) for at in places[::_CHIPS_ACROSS]]
        for (field, indices), row in rows(canvas, "fields", room, lines, _CHIP, self._scroll):
            label, row = row.cut_left(74, 4)
            if indices[0] == 0:
                canvas.text(label, canvas.words(field.label_key), theme.SMALL, theme.MUTED)
            for index, place in zip(indices, row.columns(_CHIPS_ACROSS, 4), strict=False):
                self._draw_chip(canvas, place, field, index)

    def _draw_chip(self, canvas: Canvas, rect: Rect, field: Field, index: int) -> None:
        chosen, press = self.values[field.key], partial(self._choose, field, index)
        if index < len(chosen):
            label = canvas.words.reason(field.choices[chosen[index]], self._names)
            picture = self._pictures.get(chosen[index])
            name_button(canvas, (field.key, index), rect, label, press, picture=picture)
        else:
            canvas.box(rect, radius=10, border=theme.LIT)
            label, id = canvas.words("bench.add"), (field.key, "add")
            button(canvas, id, rect, label, press, "quiet", icon="plus", size=theme.SMALL)

    def _finish(self, match: Match) -> None:
        self.dismiss()
        self._play_on(match)

    def back(self) -> None:
        self.leave()


class _Choices(Screen):
    floats = True

    def __init__(
        self,
        app: App,
        field: Field,
        current: str | None,
        names: Sequence[str],
        pictures: Mapping[str, Picture],
        put: Callable[[str | None], object],
    ) -> None:
        super().__init__(app)
        self._field, self._current, self._names, self._put = field, current, names, put
        self._pictures = pictures

    def _choose(self, choice: str | None) -> None:
        self.dismiss()
        self._put(choice)

    def draw(self, canvas: Canvas) -> None:
        canvas, words, field = landscape(canvas), canvas.words, self._field
        lines = ceil(len(field.choices) / field.columns)
        removable = field.many and self._current is not None
        tall = 94 + 50 * (lines + removable)
        room = sheet(canvas, 820, tall, words(field.label_key), self.dismiss)
        if removable:
            place, room = room.cut_bottom(42, 10)
            remove, label = partial(self._choose, None), words("bench.remove")
            button(canvas, "remove", place.middle(200, 42), label, remove, icon="trash")
        places = (place for row in room.rows(lines, 6) for place in row.columns(field.columns, 6))
        for (choice, name), place in zip(field.choices.items(), places, strict=False):
            style: Style = "chosen" if choice == self._current else "plain"
            label, press = words.reason(name, self._names), partial(self._choose, choice)
            name_button(
                canvas, ("choice", choice), place, label, press, style, self._pictures.get(choice)
            )
