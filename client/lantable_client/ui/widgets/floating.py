"""What floats over every screen: the focus ring, tooltips, notices and a text box left in use."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace

import pygame

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Line, Picture
from lantable_client.ui.scene import Scene, Spot
from lantable_client.ui.widgets.controls import button, clock, close_button, icon_button
from lantable_client.ui.widgets.field import field

_TIP_WIDTH = 280
_BANNER_WIDTH = 680
_CLOCK_WIDTH = 64
_SMALL_PLACE = 130
_HINT_REACH = 14
"""How far a hint's ring and its bulb reach beyond what they point at."""


def focus_ring(canvas: Canvas, rect: Rect) -> None:
    """Dark under light, so that it shows on anything."""
    canvas.box(rect.inset(-6), radius=14, border=theme.NIGHT, line=6)
    canvas.box(rect.inset(-4.5), radius=13, border=theme.WHITE, line=3)


def tooltip(canvas: Canvas, near: Rect, tip: str | Picture, scene: Scene) -> None:
    """It goes above a hint's bulb, and a phone's prompt, which says what a second tap does."""
    if isinstance(tip, Picture):
        k = min(1, (canvas.size[0] - 8) / tip.size[0], (canvas.size[1] - 8) / tip.size[1])
        w, h = tip.size[0] * k, tip.size[1] * k
    else:
        w = min(_TIP_WIDTH, max(canvas.text_width(line, theme.SMALL) for line in tip.split("\n")))
        w, h = w + 22, canvas.text_height(tip, w + 2, theme.SMALL) + 12
    above = near.y - h - 10
    top = above if above >= 4 else near.bottom + 10
    rect = Rect(near.centre[0] - w / 2, top, w, h).kept_in(canvas.rect.inset(4))
    anchors = {} if scene.top_layer else scene.anchors
    for place in anchors.get("bulb"), anchors.get("prompt") if canvas.portrait else None:
        if place and rect.overlap(place) and place.y - h >= 8:
            rect = rect._replace(y=place.y - h - 4)
    canvas.glow(rect.moved(0, 3), theme.SHADOW, 8)
    if isinstance(tip, Picture):
        canvas.sprite(rect, tip)
    else:
        canvas.box(rect, theme.CREAM, 8)
        canvas.text(rect.inset(10, 5), tip, theme.SMALL, theme.INK)


def call(canvas: Canvas, text: str, go: Callable[[], object], deadline: float | None) -> None:
    """Says that a screen underneath wants its player, and leads there."""
    timed = 0 if deadline is None else _CLOCK_WIDTH
    rect = _place_for_call(canvas, canvas.text_width(text, theme.BODY, "bold") + 64 + timed)
    spots = canvas.scene.spots
    # What it hides altogether must not be within reach of Tab either.
    spots[:] = [spot for spot in spots if rect.overlap(spot.rect) < 0.9 * spot.rect.w * spot.rect.h]
    canvas.glow(rect.inset(-3), theme.NIGHT, 12, 12)
    place, face = rect.cut_right(timed)
    if deadline is not None:
        canvas.box(rect, theme.NIGHT, 10, border=theme.GOLD, line=2)
        clock(canvas, place.inset(8, 0), deadline, small=True)
    button(
        canvas, "call", face, text, go, "primary", icon="back", keys=(pygame.K_F3,), wanted=False
    )
    # Without a label, a screen reader would also read whatever it covers.
    spots[-1] = replace(spots[-1], rect=rect, label=text)


def _place_for_call(canvas: Canvas, w: float) -> Rect:
    """Clear of buttons and text: near the top, or near the text box that a phone keeps in sight.

    Whether that box is in use makes no difference, or a press on the call would move it.
    """
    h, width, buttons = theme.PHONE_TARGET, canvas.size[0], canvas.scene.buttons
    box = next((spot.rect for spot in reversed(canvas.scene.spots) if spot.editor), None)
    if box and canvas.portrait and box.y > h + 5:
        places = [Rect(8, box.y - h - 5 - up, width - 16, h) for up in range(0, 2 * h, 2)]
    else:
        w = min(w, width - 128)
        places = [Rect((width - w) / 2, 4 + down, w, h) for down in range(0, 3 * h, 8)]
        if canvas.portrait and (close := canvas.scene.spot("close")):
            # A sheet fills a phone, and its title is what it can best spare.
            row = Rect(10, close.rect.y, width, h)
            end = min((rect.x for rect in buttons if rect.overlap(row)), default=0)
            places = [row._replace(w=end - 16)] if end > w else places
    places = [place for place in places if place.y >= 0]
    on_top = canvas.scene.nodes[canvas.scene.top_layer :]
    lines = [node.rect for node in on_top if isinstance(node, Line)]

    def hidden(place: Rect) -> tuple[float, float]:
        return sum(map(place.overlap, buttons)), sum(map(place.overlap, lines))

    return min(places, key=hidden)


def text_box(canvas: Canvas, box: Spot, close: Callable[[], object]) -> None:
    """A text box in use, drawn where it was after its screen has covered or dropped it."""
    assert box.editor
    side = canvas.target_size(box.rect.h)
    rect = box.rect._replace(h=side).kept_in(canvas.rect.cut_right(side + 8)[1].inset(4))
    whole = rect._replace(w=rect.w + side + 4)
    if canvas.portrait:
        whole = whole._replace(x=8, w=canvas.size[0] - 16)
    canvas.glow(whole.inset(-4), theme.NIGHT, 12, 12)
    place, rect = whole.cut_right(side, 4)
    if canvas.portrait and box.editor.submit:
        # A thumb is on its way to where the chat has its Send button.
        icon_button(canvas, "send", place, "send", canvas.words("party.send"), box.editor.submit)
        place, rect = rect.cut_left(side, 4)
    field(canvas, box.id, rect, box.editor, canvas.words("ui.still_typing"), size=theme.SMALL)
    close_button(canvas, "stop-typing", place, close)


def banner(canvas: Canvas, text: str, scene: Scene, pointed: Spot | None) -> None:
    """A passing notice, at the scene's "banner" anchor or else its "prompt", or else on top.

    It moves aside rather than cover what a hint points at, a seat, or something to press.
    """
    anchors = {} if scene.top_layer else scene.anchors
    to_avoid = [(1.0, spot.rect) for spot in scene.spots if spot.wanted or spot.id == "call"]
    to_avoid += [(0.1, rect) for rect in scene.buttons]
    to_avoid += [(20.0, rect) for name, rect in anchors.items() if _is_seat(name)]
    to_avoid += [(1000.0, pointed.rect.inset(-_HINT_REACH))] if pointed else []
    places = (_fitted(canvas, text, room) for room in _rooms(canvas, scene, anchors))
    rect = min(places, key=lambda place: sum(k * place.overlap(other) for k, other in to_avoid))
    canvas.glow(rect.moved(0, 2), theme.SHADOW, 12, 8)
    canvas.box(rect, theme.CREAM, 12, border=theme.GOLD, line=2)
    canvas.text(rect.inset(12, 4), text, theme.BODY, theme.INK, "bold", "centre", may_cut=True)


def _is_seat(anchor: Hashable) -> bool:
    return isinstance(anchor, tuple) and anchor[0] in ("place", "avatar")


def _rooms(canvas: Canvas, scene: Scene, anchors: Mapping[Hashable, Rect]) -> Iterator[Rect]:
    """Where a banner may go, best first."""
    if "banner" in anchors:
        yield anchors["banner"]
    if prompt := anchors.get("prompt"):
        buttons = [spot.rect for spot in scene.spots if prompt.contains(spot.rect.centre)]
        beside = min((rect.x - 4 for rect in buttons), default=prompt.right) - prompt.x
        above = min((rect.y - 4 for rect in buttons), default=prompt.bottom) - prompt.y
        if above > 24:
            yield prompt._replace(h=above)
        elif beside > 180:
            yield prompt._replace(w=beside)
    column = (prompt or canvas.rect.inset(8))._replace(h=0)
    heights = range(24, int(canvas.size[1]), 16)
    for y in sorted(heights, key=lambda y: abs(y - prompt.y)) if prompt else heights:
        yield column._replace(y=y)


def _fitted(canvas: Canvas, text: str, room: Rect) -> Rect:
    w = min(canvas.text_width(text, theme.BODY, "bold") + 42, _BANNER_WIDTH, room.w)
    h = min(canvas.text_height(text, w - 24, theme.BODY, "bold"), 160) + 16
    # It covers the whole of a small place, so that half of the words under it do not show.
    if 0 < room.h <= _SMALL_PLACE:
        w, h = room.w, max(room.h, h - 12)
    return room.middle(w, h).kept_in(canvas.rect.inset(4))
