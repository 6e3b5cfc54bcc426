"""The one line that says what is wanted or who is awaited, with its buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from lantable_client.table.picker import Pick
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button, clock

_GAP = 6
_STACKED = 84
"""From this height, in portrait, the buttons go under the text."""
_WAIT, _CANCEL = "wait", "cancel"


class Offer(NamedTuple):
    """A button on the prompt line. It shows while its pick is on offer."""

    pick: Pick
    label: str
    keys: tuple[int, ...] = ()
    primary: bool = False
    tip: str | None = None


def prompt_line(
    canvas: Canvas, rect: Rect, stage: Stage, text: str, offers: Sequence[Offer] = ()
) -> None:
    """It is about 44 high, and in portrait at least 56."""
    canvas.anchors["prompt"] = rect
    text = stage.interruption or text
    urgent = stage.asked and not (stage.quick or stage.someone_waits)
    edge = theme.GOLD if urgent else theme.LIT
    canvas.box(rect, theme.faded(theme.NIGHT, 235), 12, border=edge, line=1 + urgent)
    room, buttons = rect.inset(6), _buttons(stage, offers)
    widths = [_button_width(canvas, each.label, room.h) for each in buttons]
    if buttons and canvas.portrait and rect.h >= _STACKED:
        row, room = rect.inset(6, 4).cut_bottom(theme.PHONE_TARGET, 4)
        room = room.moved(0, 1)
        widths = _stretched(widths, [bool(each.label) for each in buttons], row.w)
    else:
        row, room = room.cut_right(sum(widths) + _GAP * (len(widths) - 1), _GAP)
    for each, w in zip(buttons, widths, strict=True):
        place, row = row.cut_left(w, _GAP)
        _draw_button(canvas, place, stage, each)
    if stage.deadline is not None:
        place, room = room.cut_left(46 if canvas.portrait else 58, 2)
        clock(canvas, place, stage.deadline, small=canvas.portrait)
    colour = theme.BRIGHT_GOLD if urgent else theme.CREAM
    size = theme.BODY if stage.seat is not None or canvas.portrait else theme.LEAD
    canvas.text(room.inset(0 if canvas.portrait else 6, -3), text, size, colour, "bold", "centre")


def _buttons(stage: Stage, offers: Sequence[Offer]) -> list[Offer]:
    buttons = [offer for offer in offers if offer.pick in stage.picker.offered]
    if stage.quick and stage.asked:
        label, tip = stage.words("table.wait"), stage.words("table.wait_help")
        buttons.insert(0, Offer(_WAIT, label, (pygame.K_w,), tip=tip))
    if stage.picker.selection:
        buttons.append(Offer(_CANCEL, "", tip=stage.words("table.cancel")))
    return buttons


def _draw_button(canvas: Canvas, rect: Rect, stage: Stage, offer: Offer) -> None:
    own: dict[Pick, Callable[[], object]] = {_WAIT: stage.wait, _CANCEL: stage.cancel}
    button(
        canvas,
        offer.pick,
        rect,
        offer.label,
        own.get(offer.pick) or partial(stage.press, offer.pick),
        "primary" if offer.primary and not stage.quick else "plain",
        icon="close" if offer.pick == _CANCEL else None,
        tip=offer.tip,
        keys=offer.keys,
        size=theme.SMALL,
        wanted=offer.pick not in own,
    )


def _button_width(canvas: Canvas, label: str, height: float) -> float:
    least = theme.PHONE_TARGET if canvas.portrait else height
    most = 110 if canvas.portrait else 170
    return max(least, min(most, canvas.text_width(label, theme.SMALL, "bold") + 26))


def _stretched(widths: Sequence[float], stretchy: Sequence[bool], room: float) -> list[float]:
    """Widths that fill a row: the stretchy ones share what the others leave."""
    fixed = sum(w for w, stretches in zip(widths, stretchy, strict=True) if not stretches)
    if not any(stretchy):
        return [room]
    k = (room - fixed - _GAP * (len(widths) - 1)) / (sum(widths) - fixed)
    return [w * k if stretches else w for w, stretches in zip(widths, stretchy, strict=True)]
