"""Whether the table could survive its host, and what would make it so."""

from collections.abc import Callable

from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_net.protocol.messages import Room
from lantable_net.protocol.vault import threshold_for


def survival(words: Words, room: Room) -> tuple[str, str]:
    """In a line, and then in full."""
    laptops = [member.name for member in room.seats if member.laptop]
    if away := _needed_back(room):
        state, laptops = "holder_away", away
    elif len(room.holders) > 1:
        state = "safe"
    elif laptops:
        state = "spare" if room.holders else "one_laptop"
    else:
        state = "no_laptop"
    facts = {"name": words.listed(laptops), "needed": threshold_for(len(room.holders))}
    return words(f"moving.{state}", **facts), words(f"moving.{state}_help", **facts)


def _needed_back(room: Room) -> list[str]:
    """The holders who are away, if those who are here could not open a copy without them."""
    away = [each.name for each in room.seats if each.id in room.holders and not each.present]
    return away if len(room.holders) - len(away) < threshold_for(len(room.holders)) else []


def draw_survival(canvas: Canvas, rect: Rect, room: Room, press: Callable[[], object]) -> None:
    line, more = survival(canvas.words, room)
    safe = room.holders and not _needed_back(room)
    colour = theme.TEAL if safe else theme.MUTED
    if canvas.over("survival"):
        canvas.box(rect, theme.RAISED, 8)
    mark, place = rect.inset(4, 0).cut_left(16, 6)
    canvas.icon(mark, "shield" if safe else "laptop", colour)
    canvas.text(place, line, theme.SMALL, colour, may_cut=True)
    canvas.spot(Spot("survival", rect, press, more))
