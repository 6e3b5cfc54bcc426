"""What the laptop shows while nobody holds it. All of it is drawn from a spectator's stage."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil

import pygame

from lantable_client.screens.offline.widgets import name_button, overlay
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import Press, button, centred, panel

_KEYS = {"take-back": (pygame.K_u,)}


def draw_cover(
    canvas: Canvas,
    stage: Stage,
    seat: int,
    label: str,
    uncover: Callable[[], object],
    offers: Mapping[str, tuple[str, Press] | None],
) -> None:
    """`offers` are the labels and presses of further buttons, by id."""
    canvas.veil(120)
    buttons = [(id, offer) for id, offer in offers.items() if offer]
    # It grows downwards, so that Undo never comes where the last cover's main button was.
    frame = centred(canvas, 460, 300).moved(0, -26)._replace(h=300 + 52 * len(buttons))
    panel(canvas, frame, solid=True)
    face, room = frame.inset(24).cut_top(96, 6)
    stage.avatar(canvas, Rect.around(face.centre, 96, 96), seat)
    for id, offer in reversed(buttons):
        place, room = room.cut_bottom(44, 8)
        name_button(canvas, id, place, *offer, keys=_KEYS.get(id, ()))
    place, room = room.cut_bottom(48, 8)
    text = canvas.words("party.pass_to", name=stage.name(seat))
    canvas.text(room, text, theme.TITLE, weight="bold", align="centre")
    button(canvas, "uncover", place, label, uncover, "primary", icon="eye")


def draw_objections(
    canvas: Canvas,
    room: Rect,
    stage: Stage,
    seats: Sequence[int],
    speak: Callable[[int], object],
    nobody: Callable[[], object],
    take_back: tuple[str, Press] | None,
    *,
    again: bool,
) -> Rect:
    """Takes the top of the panel, so that the table stays in sight. Returns the room left."""
    words, across = canvas.words, 3 if canvas.portrait else 1
    lines, high = ceil(len(seats) / across), canvas.target_size(32)
    tall = 150 + (lines + bool(take_back)) * (high + 4)
    if canvas.portrait:
        card = overlay(canvas, canvas.rect.inset(4).cut_bottom(tall)[0])
    else:
        card, room = room.cut_top(tall, 8)
    canvas.box(card, theme.PANEL, 12, border=theme.GOLD, line=2)
    title, rest = card.inset(10).cut_top(28, 2)
    question = words("local.anyone_else" if again else "local.anyone")
    canvas.text(title, question, theme.LEAD, theme.BRIGHT_GOLD, "bold", "centre")
    about, rest = rest.cut_top(44, 4)
    canvas.text(about, words("local.objection_help"), theme.SMALL, theme.MUTED, align="centre")
    if take_back:
        place, rest = rest.cut_bottom(high, 4)
        name_button(canvas, "take-back", place, *take_back, "quiet", keys=_KEYS["take-back"])
    place, rest = rest.cut_bottom(46, 10)
    places = (cell for row in rest.rows(lines, 4) for cell in row.columns(across, 4))
    for seat, cell in zip(seats, places, strict=False):
        name_button(canvas, ("object", seat), cell, stage.name(seat), partial(speak, seat))
    label = words("local.nobody_else" if again else "local.nobody")
    button(canvas, "nobody", place, label, nobody, "primary", icon="check")
    return room
