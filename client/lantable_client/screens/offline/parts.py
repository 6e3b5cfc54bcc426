"""Small pieces that several screens with no network share."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.dialog import Dialog, DialogButton
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.widgets.controls import Press, Style, button
from lantable_client.ui.widgets.pictures import lead_with
from lantable_rules.reason import Reason


def is_covered(screen: Screen) -> bool:
    """Another screen is open over it, so play should wait."""
    return screen in screen.app.screens[:-1]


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
) -> None:
    """A button whose label may be a player's name, and so is cut short if it must be."""
    button(canvas, id, rect, "", press, style)
    if press:
        # The guard against slips tells one control from another by its label.
        canvas.scene.spots[-1] = replace(canvas.scene.spots[-1], label=label)
    ink = theme.INK if style in ("chosen", "primary") else theme.CREAM
    room = lead_with(canvas, rect.inset(5, 2), picture, 3)
    canvas.text(room, label, theme.SMALL, ink, "bold", "centre", may_cut=True)


def ask_first(app: App, title_key: str, body: Reason, do: DialogButton, keep_key: str) -> None:
    """Asks before something is lost, unless that question is open already."""
    top = app.screens[-1]
    if not (isinstance(top, Dialog) and top.title_key == title_key):
        app.push(Dialog(app, title_key, body, (do, DialogButton(keep_key))))


def unless_unsaved(app: App, unsaved: bool, then: Callable[[], object]) -> None:
    if unsaved:
        ask_to_discard(app, then)
    else:
        then()


def ask_to_discard(app: App, then: Callable[[], object]) -> None:
    discard = DialogButton("bench.discard", then)
    ask_first(app, "bench.unsaved", Reason("bench.unsaved_help"), discard, "bench.keep_editing")
