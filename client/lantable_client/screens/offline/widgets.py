"""Widgets that only the screens with no network use."""

from collections.abc import Hashable
from dataclasses import replace

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import Press, Style, button
from lantable_client.ui.widgets.pictures import lead_with


def landscape(canvas: Canvas) -> Canvas:
    """For a screen that no phone is shown: in a tall window it shrinks to fit."""
    if not canvas.portrait:
        return canvas
    w, h = theme.SMALLEST_WINDOW
    return canvas.inset(canvas.rect.middle(canvas.size[0], canvas.size[0] * h / w))


def overlay(canvas: Canvas, rect: Rect) -> Rect:
    """Readies a place for a card that lies on the table, while the rest stays within reach."""
    scene = canvas.scene
    scene.spots[:] = [spot for spot in scene.spots if not rect.contains(spot.rect.centre)]
    scene.top_layer = len(scene.nodes)
    canvas.glow(rect, theme.SHADOW, 12, 8)
    canvas.spot(Spot("overlay", rect, focusable=False))
    return rect


def name_button(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    label: str,
    press: Press,
    style: Style = "plain",
    picture: Picture | None = None,
    keys: tuple[int, ...] = (),
) -> None:
    """A button whose label may be a player's name, and so is cut short if it must be."""
    button(canvas, id, rect, "", press, style, keys=keys)
    if press:
        # The guard against slips tells one control from another by its label.
        canvas.scene.spots[-1] = replace(canvas.scene.spots[-1], label=label)
    ink = theme.INK if style in ("chosen", "primary") else theme.CREAM
    room = lead_with(canvas, rect.inset(5, 2), picture, 3)
    canvas.text(room, label, theme.SMALL, ink, "bold", "centre", may_cut=True)
