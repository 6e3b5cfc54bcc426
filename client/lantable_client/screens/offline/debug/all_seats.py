"""Every seat at once: as small screens, or as summaries, which stay readable at a full table."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from lantable_client.i18n import Words
from lantable_client.screens.offline.debug.session import Session
from lantable_client.table.look import look_for
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_rules.editing import editing_for, seat_group


def draw_screens(canvas: Canvas, rect: Rect, session: Session) -> None:
    names, (w, h) = session.names, theme.SMALLEST_WINDOW

    def scale(across: int) -> float:
        return min(rect.w / across / w, (rect.h / ceil(len(names) / across) - 20) / h)

    across = max(range(1, len(names) + 1), key=scale)
    k = scale(across) * 0.98
    for seat, cell in enumerate(_cells(rect, len(names), across, 0)):
        label, tile = cell.middle(w * k, h * k + 18).cut_top(18)
        colour = theme.BRIGHT_GOLD if seat in session.local.asked else theme.MUTED
        canvas.text(label, names[seat], theme.TINY, colour, "bold", may_cut=True)
        session.local.screens[seat].draw(canvas.inset(tile, seat))


def draw_summaries(
    canvas: Canvas, rect: Rect, session: Session, sit: Callable[[int], object]
) -> None:
    """Pressing one opens that seat's own screen."""
    words, count, asked = canvas.words, len(session.names), session.local.asked
    for seat, cell in enumerate(_cells(rect.inset(8), count, 3 if count > 4 else 2, 6)):
        id, table = ("summary", seat), session.local.screens[seat]
        fill, edge = theme.RAISED if canvas.over(id) else theme.PANEL, theme.LIT
        canvas.box(cell, fill, 10, border=theme.GOLD if seat in asked else edge, line=2)
        canvas.spot(Spot(id, cell, partial(sit, seat)))
        head, room = cell.inset(9, 6).cut_top(26, 4)
        face, name = head.cut_left(26, 6)
        table.stage(canvas).avatar(canvas, face, seat)
        if seat in asked:
            status, name = name.cut_right(64, 4)
            canvas.text(status, words("debug.asked"), theme.SMALL, theme.GOLD, "bold", "right")
        canvas.text(name, session.names[seat], weight="bold", may_cut=True)
        heard, room = room.cut_bottom(34, 2)
        look, stage = look_for(session.match.game.id), table.stage(canvas)
        if look.summary:
            look.summary(canvas, room, stage)
        else:
            holdings = "\n".join(_holdings(words, session, seat))
            canvas.text(room, holdings, theme.SMALL, vertical="top", may_cut=True)
        lines = (look.describe(event, stage) for event in reversed(table.link.log))
        if last := next(filter(None, lines), None):
            canvas.text(heard, last.text, theme.SMALL, theme.MUTED, vertical="bottom", may_cut=True)


def _holdings(words: Words, session: Session, seat: int) -> Iterator[str]:
    """The seat's single values on one line, then a line for each of its lists."""
    editing = editing_for(session.match.game.id)
    values = editing.read(session.match.state)
    singles, lists = [], []
    for field in editing.fields(session.history[0].state):
        if field.group == seat_group(seat) and values[field.key]:
            shown = (words.reason(field.choices[name]) for name in values[field.key])
            text, label = words("rules.list_comma").join(shown), words(field.label_key)
            if field.many:
                lists.append(words("debug.holding", label=label, text=text.replace(" · ", "·")))
            else:
                singles.append(f"{label} {text}" if text.isdigit() else text)
    yield from [" · ".join(singles)] if singles else []
    yield from lists


def _cells(rect: Rect, count: int, across: int, gap: float) -> list[Rect]:
    rows = rect.rows(ceil(count / across), gap)
    return [cell for row in rows for cell in row.columns(across, gap)][:count]
