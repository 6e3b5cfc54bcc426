"""Buttons, choices and panels."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot

T = TypeVar("T", bound=Hashable)
Style: TypeAlias = Literal["primary", "plain", "quiet", "chosen"]
Press: TypeAlias = Callable[[], object] | None

# Fill, fill under the pointer, lettering.
_STYLES = {
    "primary": (theme.GOLD, theme.BRIGHT_GOLD, theme.INK),
    "plain": (theme.RAISED, theme.LIT, theme.CREAM),
    "quiet": (theme.CLEAR, theme.RAISED, theme.CREAM),
    "chosen": (theme.CREAM, theme.WHITE, theme.INK),
}
_STEP_ICONS = ("plus", "minus", "up", "down", "left", "right", "step-back", "step-forward")


def panel(canvas: Canvas, rect: Rect, *, solid: bool = False) -> None:
    if solid:
        canvas.glow(rect.moved(0, 6).kept_in(canvas.rect), theme.SHADOW, 16, 20)
    fill = theme.PANEL if solid else theme.faded(theme.PANEL, 228)
    canvas.box(rect, fill, 16, border=theme.faded(theme.GOLD, 110) if solid else theme.LIT)


def heading(canvas: Canvas, rect: Rect, text: str) -> None:
    canvas.text(rect, text, theme.LEAD, theme.GOLD, "bold")


def button(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    label: str,
    press: Press,
    style: Style = "plain",
    *,
    icon: str | None = None,
    tip: str | None = None,
    keys: tuple[int, ...] = (),
    size: float = theme.BODY,
    wanted: bool | None = None,
    repeats: bool | None = None,
) -> None:
    """With no `press` it is disabled. A primary button gets the focus first.

    A double-click presses it once, unless it `repeats`, as those with an arrow or a sign do.
    """
    fill, lit, ink = _STYLES[style]
    if press is None and style != "chosen":
        fill = lit = theme.CLEAR if style == "quiet" else theme.faded(theme.RAISED, 120)
        ink = theme.DIM
    face = rect.moved(0, 1) if press and canvas.held(id) else rect
    colour = lit if press and canvas.over(id) else fill
    if colour[3]:
        canvas.box(face, colour, min(10, rect.h / 3), shaded=style == "primary")
    room = face.inset(min(8, rect.w / 12), 2)
    if icon:
        side = min(size * 1.4 if label else 22, rect.h * 0.6, rect.w * 0.7)
        gap = size * 0.4
        if label:
            wide = min(room.w, side + gap + canvas.text_width(label, size, "bold") + 1)
            place, room = room.middle(wide, room.h).cut_left(side, gap)
        else:
            place = face
        canvas.icon(place.middle(side, side), icon, ink)
    if label:
        canvas.text(room, label, size, ink, "bold", "centre")
    if press or tip:
        wanted = style == "primary" if wanted is None else wanted
        wanted = wanted and press is not None
        repeats = icon in _STEP_ICONS and not wanted if repeats is None else repeats
        meaning = label, icon
        canvas.spot(Spot(id, rect, press, tip, keys, wanted, meaning=meaning, repeats=repeats))


def icon_button(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    icon: str,
    tip: str,
    press: Press,
    style: Style = "plain",
    keys: tuple[int, ...] = (),
) -> None:
    button(canvas, id, rect, "", press, style, icon=icon, tip=tip, keys=keys)


def close_button(
    canvas: Canvas, id: Hashable, rect: Rect, press: Press, style: Style = "plain"
) -> None:
    icon_button(canvas, id, rect, "close", canvas.words("ui.close"), press, style)


def choice(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    labels: Mapping[T, str],
    chosen: T,
    choose: Callable[[T], object] | None,
    size: float = theme.SMALL,
) -> None:
    """One of several, side by side. Each is a spot with the id `(id, value)`."""
    canvas.box(rect, theme.faded(theme.NIGHT, 220), 10)
    room, least = rect if canvas.portrait else rect.inset(3), canvas.target_size(0)
    needs = [max(least, canvas.text_width(label, size, "bold") + 16) for label in labels.values()]
    spare, x = room.w - sum(needs), room.x
    can_give = sum(needs) - least * len(needs) or 1
    for (value, label), need in zip(labels.items(), needs, strict=True):
        w = need + (spare / len(needs) if spare > 0 else spare * (need - least) / can_give)
        press = partial(choose, value) if choose else None
        style: Style = "chosen" if value == chosen else "quiet"
        button(canvas, (id, value), Rect(x, room.y, w, room.h), label, press, style, size=size)
        x += w


def slider(
    canvas: Canvas, id: Hashable, rect: Rect, value: int, most: int, move: Callable[[int], object]
) -> None:
    """From 0 to `most`, by mouse, wheel or the left and right keys."""
    track = rect.middle(rect.w - 16, 6)
    done = track._replace(w=track.w * value / max(most, 1))
    canvas.box(track, theme.LIT, 3)
    if value:
        canvas.box(done, theme.GOLD, 3)
    knob = theme.WHITE if canvas.over(id) else theme.CREAM
    canvas.box(Rect.around((done.right, track.centre[1]), 16, 16), knob, 8)

    def go(to: int) -> None:
        move(max(0, min(most, to)))

    def slide(share: float) -> None:
        """The share is of the whole spot, which is longer than the track."""
        go(round((rect.x + share * rect.w - track.x) / track.w * most))

    canvas.spot(Spot(id, rect, repeats=True, slide=slide, scroll=lambda steps: go(value + steps)))


def centred(canvas: Canvas, w: float, h: float) -> Rect:
    """A place in the middle of the window: this large, or as large as fits."""
    return canvas.rect.middle(min(w, canvas.size[0] - 8), min(h, canvas.size[1] - 8))


def sheet(canvas: Canvas, w: float, h: float, title: str, close: Callable[[], object]) -> Rect:
    """A titled panel in the middle of the window. Returns the room inside it."""
    frame = centred(canvas, w, h)
    panel(canvas, frame, solid=True)
    if canvas.portrait:
        top, room = frame.inset(8).cut_top(theme.PHONE_TARGET, 8)
        top = top.cut_left(6)[1]
    else:
        top, room = frame.inset(26, 20).cut_top(40, 14)
    place, top = top.cut_right(top.h, 8)
    canvas.text(top, title, theme.TITLE, theme.GOLD, "display")
    close_button(canvas, "close", place, close)
    return room


def switch(
    canvas: Canvas, id: Hashable, rect: Rect, label: str, on: bool, flip: Callable[[], object]
) -> None:
    if canvas.over(id):
        canvas.box(rect, theme.RAISED, 10)
    place, room = rect.inset(8, 0).cut_right(46, 10)
    canvas.text(room, label)
    track = place.middle(46, 26)
    canvas.box(track, theme.TEAL if on else theme.NIGHT, 13, border=theme.DIM)
    knob = Rect(track.right - 23 if on else track.x + 3, track.y + 3, 20, 20)
    canvas.box(knob, theme.CREAM if on else theme.DIM, 10)
    if on:
        canvas.icon(knob.inset(3), "check", theme.INK)
    canvas.spot(Spot(id, rect, flip, label=label, selected=on))


def clock(canvas: Canvas, rect: Rect, deadline: float, *, small: bool = False) -> None:
    """The seconds that are left. It is 58 wide, or 46 if `small`."""
    mark, number = rect.cut_left(16 if small else 20, 4)
    canvas.icon(mark, "clock", theme.GOLD)
    canvas.countdown(number, deadline, theme.BODY if small else theme.LEAD)
