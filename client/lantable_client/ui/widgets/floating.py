"""What floats over every screen: the focus ring, tooltips and passing notices."""

from collections.abc import Callable

import pygame

from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button

_TIP_WIDTH = 280


def focus_ring(canvas: Canvas, rect: Rect) -> None:
    """Dark under light, so that it shows on anything."""
    canvas.box(rect.inset(-6), radius=14, border=theme.NIGHT, line=6)
    canvas.box(rect.inset(-4.5), radius=13, border=theme.WHITE, line=3)


def tooltip(canvas: Canvas, near: Rect, tip: str | Picture) -> None:
    if isinstance(tip, Picture):
        k = min(1, (canvas.size[0] - 8) / tip.size[0], (canvas.size[1] - 8) / tip.size[1])
        w, h = tip.size[0] * k, tip.size[1] * k
    else:
        w = min(_TIP_WIDTH, max(canvas.text_width(line, theme.SMALL) for line in tip.split("\n")))
        w, h = w + 22, canvas.text_height(tip, w + 2, theme.SMALL) + 12
    above = near.y - h - 10
    top = above if above >= 4 else near.bottom + 10
    rect = Rect(near.centre[0] - w / 2, top, w, h).kept_in(canvas.rect.inset(4))
    canvas.glow(rect.moved(0, 3), theme.SHADOW, 8)
    if isinstance(tip, Picture):
        canvas.sprite(rect, tip)
    else:
        canvas.box(rect, theme.CREAM, 8)
        canvas.text(rect.inset(10, 5), tip, theme.SMALL, theme.INK)


def call(canvas: Canvas, text: str, go: Callable[[], object]) -> None:
    """Says that a screen underneath wants its player, and leads there."""
    w = min(canvas.text_width(text, theme.BODY, "bold") + 64, canvas.size[0] - 128)
    rect = Rect((canvas.size[0] - w) / 2, 4, w, theme.PHONE_TARGET)
    canvas.glow(rect.inset(-3), theme.NIGHT, 12, 12)
    keys = (pygame.K_F3,)
    button(canvas, "call", rect, text, go, "primary", icon="back", keys=keys, wanted=False)


def banner(canvas: Canvas, text: str) -> None:
    w = min(canvas.text_width(text, theme.BODY, "bold") + 2, 640, canvas.size[0] - 56)
    h = min(canvas.text_height(text, w, theme.BODY, "bold"), 120)
    rect = Rect((canvas.size[0] - w) / 2 - 20, 12, w + 40, h + 20)
    canvas.glow(rect.moved(0, 4), theme.SHADOW, 12, 14)
    canvas.box(rect, theme.CREAM, 12, border=theme.GOLD, line=2)
    canvas.text(rect.inset(20, 10), text, theme.BODY, theme.INK, "bold", "centre", may_cut=True)
