"""The one palette and the one type scale."""

from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int, int]


def rgb(code: int, alpha: int = 255) -> Colour:
    return code >> 16, code >> 8 & 255, code & 255, alpha


def faded(colour: Colour, alpha: int) -> Colour:
    return colour[0], colour[1], colour[2], alpha


NIGHT = rgb(0x17121F)
PANEL = rgb(0x251D31)
RAISED = rgb(0x3A2F4B)
LIT = rgb(0x51436A)
CREAM = rgb(0xF7EEDD)
MUTED = rgb(0xBBAFC4)
DIM = rgb(0x857896)
INK = rgb(0x2A1C14)
GOLD = rgb(0xE9B959)
BRIGHT_GOLD = rgb(0xFFD884)
ROSE = rgb(0xE5677F)
TEAL = rgb(0x4FC3B0)
WHITE = rgb(0xFFFFFF)
CLEAR = rgb(0, 0)
SHADOW = rgb(0, 150)
GLASS = faded(NIGHT, 200)
HAIRLINE = faded(CREAM, 40)

TINY = 11
SMALL = 13
BODY = 15
LEAD = 18
TITLE = 26
HERO = 44

LARGE_TEXT = 1.2

SMALLEST_WINDOW = (1024, 640)
ROOMY_WINDOW = (1280, 720)
SMALLEST_PHONE = (360, 600)
ROOMY_PHONE = (430, 720)
PHONE_TEXT = 12
PHONE_TARGET = 44
"""The least size of text, and of a side of anything to press, in a portrait layout."""


def scale_for(pixels: tuple[int, int], large_text: bool = False) -> float:
    """Pixels to a layout unit. A layout always gets at least the smallest window's room."""
    w, h = pixels
    sizes = (SMALLEST_PHONE, ROOMY_PHONE) if w < h else (SMALLEST_WINDOW, ROOMY_WINDOW)
    tightest, roomy = (min(w / across, h / down) for across, down in sizes)
    return tightest if large_text or tightest < 1 else max(1.0, roomy)
