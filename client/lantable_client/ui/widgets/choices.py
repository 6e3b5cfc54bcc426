"""A game's settings as controls, for any game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import choice
from lantable_rules.game import AnyGame

T = TypeVar("T")

ROW = 32
GAP = 5


def value_after(value: T, values: Sequence[T]) -> T:
    """For a button that steps through its values, round and round."""
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def labelled(canvas: Canvas, room: Rect, label: str, tip: str | None = None) -> tuple[Rect, Rect]:
    """Takes a row off the top. Returns the place for its control, and the room that is left."""
    row, room = room.cut_top(canvas.target_size(ROW), GAP)
    place, control = row.cut_left(76 if canvas.portrait else 92, 6)
    canvas.text(place, label, theme.SMALL, theme.MUTED)
    if tip:
        canvas.spot(Spot(("about", label), place, tip=tip))
    return control, room


def table_settings(
    canvas: Canvas,
    room: Rect,
    game: AnyGame,
    chosen: Mapping[str, str],
    choose: Callable[[str, str], object] | None,
) -> Rect:
    """Returns the room that is left below them."""
    words = canvas.words
    for setting in game.table_settings:
        key, values = setting.key, setting.values
        name, about = words(f"{game.id}.setting.{key}"), words(f"{game.id}.setting_help.{key}")
        place, room = labelled(canvas, room, name, about)
        # The default comes first among the values, but numbers read best in order.
        shown = sorted(values, key=int) if all(map(str.isdigit, values)) else values
        labels = {value: words(f"{game.id}.setting.{key}.{value}") for value in shown}
        press = partial(choose, key) if choose else None
        choice(canvas, key, place, labels, chosen.get(key, values[0]), press)
    return room
