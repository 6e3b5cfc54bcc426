"""Controls for moving through a game's steps."""

from collections.abc import Callable

import pygame

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import icon_button, slider

PLAYBACK_KEYS = (("Home  End", "keys.ends"), (",  .", "keys.step"), ("K", "keys.play"))


def playback_bar(
    canvas: Canvas,
    buttons: Rect,
    track: Rect | None,
    step: int,
    last: int,
    playing: bool,
    go: Callable[[int], object],
    toggle: Callable[[], object],
) -> None:
    controls = (
        ("first", pygame.K_HOME, (lambda: go(0)) if step else None),
        ("step-back", pygame.K_COMMA, (lambda: go(step - 1)) if step else None),
        ("pause" if playing else "play", pygame.K_k, toggle),
        ("step-forward", pygame.K_PERIOD, (lambda: go(step + 1)) if step < last else None),
        ("last", pygame.K_END, (lambda: go(last)) if step < last else None),
    )
    for (icon, key, press), place in zip(controls, buttons.columns(5, 4), strict=True):
        tip = canvas.words(f"replay.control.{icon}")
        if press is toggle:
            icon_button(canvas, "play", place, icon, tip, press, "primary", (key,))
        else:
            icon_button(canvas, icon, place, icon, tip, press, keys=(key,))
    if track is None:
        return
    count, track = track.cut_right(70, 2)
    slider(canvas, "timeline", track, step, last, go)
    canvas.text(count, f"{step} / {last}", theme.SMALL, theme.MUTED, align="right")
