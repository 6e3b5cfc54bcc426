"""A box to type in."""

from collections.abc import Hashable
from itertools import accumulate

from lantable_client.ui import theme
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas, Spot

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
    canvas.spot(Spot(id, rect, editor=editor, wanted=wanted, keys=keys, repeats=not wanted))
    room = rect.inset(_PADDING, 2)
    shown = editor.text[: editor.caret] + editor.composition + editor.text[editor.caret :]
    if editor.secret:
        shown = "•" * len(shown)
    if not shown:
        fits = canvas.text_width(placeholder, size) <= room.w
        canvas.text(room, placeholder, size if fits else theme.SMALL, theme.DIM)

    # Scrolls just enough to keep the caret in sight.
    edges = [0, *accumulate(canvas.text_width(character, size) for character in shown)]
    caret = editor.caret + len(editor.composition)
    first = next(i for i, x in enumerate(edges) if not focused or edges[caret] - x <= room.w)
    last = max(i for i, x in enumerate(edges) if x - edges[first] <= room.w)
    xs = [min(max(room.x + x - edges[first], room.x), room.right) for x in edges]
    if not editor.composition:
        editor.edges = [x - rect.x for x in xs]

    band = room.middle(room.w, min(room.h, size * canvas.text_scale * 1.35))
    start, end = editor.selection
    if focused and start < end and not editor.composition:
        canvas.box(band._replace(x=xs[start], w=xs[end] - xs[start]), theme.LIT)
    canvas.text(room, shown[first:last], size, may_cut=True)
    if editor.composition:
        start = editor.caret
        canvas.box(Rect(xs[start], band.bottom, xs[caret] - xs[start], 1.5), theme.GOLD)
    if focused:
        canvas.box(band._replace(x=xs[caret], w=1.5), theme.GOLD)
