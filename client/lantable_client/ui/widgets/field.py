"""A box to type in."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from itertools import accumulate

from lantable_client.ui import fonts, shaping, theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.direction import has_right_to_left, isolated
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_net.protocol.text import clusters

_PADDING = 10


def field(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    editor: Editor,
    placeholder: str = "",
    *,
    size: float = theme.BODY,
    wanted: bool = False,
    keys: tuple[int, ...] = (),
) -> None:
    """A `wanted` field takes the focus as soon as it shows."""
    focused = canvas.focused(id)
    edge = theme.GOLD if focused else theme.DIM if canvas.over(id) else theme.LIT
    canvas.box(rect, theme.NIGHT, 9, border=edge, line=2 if focused else 1)
    canvas.spot(
        Spot(
            id, rect, editor=editor, wanted=wanted, keys=keys, repeats=not wanted, label=placeholder
        )
    )
    room = rect.inset(_PADDING, 2)
    shown = editor.text[: editor.caret] + editor.composition + editor.text[editor.caret :]
    if editor.secret:
        shown = "•" * len(shown)
    if not shown:
        fits = canvas.text_width(placeholder, size) <= room.w
        canvas.text(room, placeholder, size if fits else theme.SMALL, theme.DIM)

    typed = clusters(shown)
    gaps = [0, *accumulate(map(len, typed))]
    caret = bisect_left(gaps, editor.caret + len(editor.composition))
    first, last = _in_sight(canvas, editor, typed, caret if focused else 0, room.w, size)
    spans = _spans(canvas, editor, typed[first:last], size)
    xs = [room.x + x for x in (spans[0].start if spans else 0, *(span.end for span in spans))]
    if not editor.composition:
        editor.edges = {gap: x - rect.x for gap, x in zip(gaps[first:], xs, strict=False)}
    band = room.middle(room.w, min(room.h, size * canvas.text_scale * 1.35))

    def covering(start: int, end: int) -> list[Rect]:
        inside = (
            span for gap, span in zip(gaps[first:], spans, strict=False) if start <= gap < end
        )
        return [band._replace(x=room.x + left, w=right - left) for left, right in _joined(inside)]

    if focused and not editor.composition:
        for place in covering(*editor.selection):
            canvas.box(place, theme.LIT)
    text = isolated("".join(typed[first:last]), editor.right_to_left)
    canvas.text(room, text, size, may_cut=True)
    for place in covering(editor.caret, editor.caret + len(editor.composition)):
        canvas.box(place._replace(y=band.bottom, h=1.5), theme.GOLD)
    if focused:
        canvas.box(band._replace(x=xs[caret - first], w=1.5), theme.GOLD)


def _spans(canvas: Canvas, editor: Editor, typed: list[str], size: float) -> list[shaping.Span]:
    right_to_left = editor.right_to_left and has_right_to_left("".join(typed))
    face = fonts.Face(canvas.words.language, "regular")
    return shaping.spans(typed, right_to_left, canvas.text_size(size), face)


def _in_sight(
    canvas: Canvas, editor: Editor, typed: list[str], caret: int, w: float, size: float
) -> tuple[int, int]:
    """The clusters to show: scrolled just enough to keep the caret in sight."""
    spans = _spans(canvas, editor, typed, size)
    edges = [0, *accumulate(abs(end - start) for start, end in spans)]
    first = next(i for i, x in enumerate(edges) if edges[caret] - x <= w)
    last = max(i for i, x in enumerate(edges) if x - edges[first] <= w)
    # A letter may grow when it loses the neighbour that it was joined to.
    while first < last and canvas.text_width("".join(typed[first:last]), size) > w:
        first, last = (first, last - 1) if last > caret else (first + 1, last)
    return first, last


def _joined(spans: Iterable[shaping.Span]) -> list[tuple[float, float]]:
    """Text of both directions can be selected in several stretches."""
    stretches: list[tuple[float, float]] = []
    for left, right in sorted(map(sorted, spans)):
        if stretches and left - stretches[-1][1] < 0.5:
            left = stretches.pop()[0]
        stretches.append((left, right))
    return stretches
