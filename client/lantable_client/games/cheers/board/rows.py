"""A row's cards, as large as they fit, and beside them the glasses that the row still needs."""

from collections.abc import Sequence
from math import ceil

from lantable_client.games.cheers import cards, wording
from lantable_client.games.cheers.board import parts
from lantable_client.games.cheers.knowledge import Aim, Knowledge
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.cheers.actions import Give, Play, Push
from lantable_rules.games.cheers.cards import Card, Cards, Glass
from lantable_rules.games.cheers.toast import toast_partners

_LEAST_SHOWN = 0.68
"""The share of a card's width that the next one leaves in sight, in a crowded row."""
_TALL = 76
"""From this height there is room for a caption over the needs, and for two lines of them."""
_GAP = 8


def draw_row(canvas: Canvas, rect: Rect, known: Knowledge, row: int, *, near: bool = True) -> None:
    """Only a `near` row's cards can be pressed one by one."""
    view, gap = known.view, known.gap(row)
    aim = known.aims.get(("row", row)) if canvas.over(("row", row)) else None
    arriving, missing = _arriving(aim), gap.missing if gap else ()
    count = len(view.rows[row]) + (arriving is not None)
    places, spare = _share_out(rect, count, len(missing), thumb=near and canvas.portrait)
    if gap and missing and spare.w >= theme.PHONE_TARGET / 2:
        canvas.anchors["tracker", row] = spare
        _needs(canvas, spare, missing, known.needs_caption(row, gap))
    elif not count:
        empty = canvas.words("cheers_table.empty_row")
        canvas.text(rect, empty, theme.SMALL, theme.faded(cards.SAND, 150), align="centre")
    _cards(canvas, places, known, row, aim, near)
    if arriving is not None:
        canvas.sprite(places[-1], cards.face(arriving), 150)
        if aim and aim.harm and aim.harm.row == row:
            cards.mark_unwanted(canvas, places[-1])


def _share_out(rect: Rect, count: int, needs: int, *, thumb: bool) -> tuple[list[Rect], Rect]:
    """Places for the cards, and the room that they leave. For a `thumb` they never overlap."""
    if not count:
        return [], rect
    span = 1 + (1 if thumb else _LEAST_SHOWN) * (count - 1)
    beside = 0.62 * (ceil(needs / 2) if rect.h >= _TALL else needs)
    room = rect.w - _GAP * bool(needs)
    w = min(rect.h * cards.SHAPE, room / (span + beside))
    if thumb:
        w = max(w, theme.PHONE_TARGET)
    wide = max(span * w, min(count * (w + 3) - 3, room - needs * w * 0.8))
    strip, spare = rect.cut_left(wide, _GAP)
    return cards.card_places(strip.middle(wide, w / cards.SHAPE), count, 3), spare


def _needs(canvas: Canvas, rect: Rect, missing: Sequence[Glass], caption: str) -> None:
    size = max(theme.SMALL, rect.h * 0.13)
    wide = canvas.text_width(caption, size, "bold") + 4
    headed = rect.h >= _TALL and wide <= rect.w
    head, room = rect.cut_top(canvas.text_size(size) * 1.3 if headed else 0)
    places = max((_grid(room, len(missing), lines) for lines in (1, 2)), key=lambda p: p[0].w)
    if headed:
        over = head._replace(y=places[0].y - head.h, w=head.w - 3)
        canvas.text(over, caption, size, theme.GOLD, "bold", "right")
    for kind, place in zip(missing, places, strict=True):
        canvas.sprite(place, cards.need(kind))


def _grid(rect: Rect, count: int, lines: int) -> list[Rect]:
    """The largest places for cards on so many lines, against the right edge."""
    across = ceil(count / lines)
    h = cards.upright(rect.rows(lines, 2)[0], across, 2)[0].h
    block = rect.cut_right(across * (h * cards.SHAPE + 2) - 2)[0]
    strips = block.middle(block.w, lines * (h + 2) - 2).rows(lines, 2)
    return [place for strip in strips for place in strip.columns(across, 2)][:count]


def _cards(
    canvas: Canvas, places: list[Rect], known: Knowledge, row: int, aim: Aim | None, near: bool
) -> None:
    view, stage, gap = known.view, known.stage, known.gap(row)
    row_cards, partners = view.rows[row], _partners(known, row, aim)
    # A row that is waiting for a card is one big target, cards and all.
    clickable = near and stage.asked and ("row", row) not in stage.picker.offered
    clickable &= not stage.picker.selection or row in (view.seat, view.focus)
    # A previewed match is lifted over its neighbours.
    for index in sorted(
        range(len(row_cards)), key=lambda i: aim is not None and row_cards[i] in partners
    ):
        card, place, pick = row_cards[index], places[index], ("card", row, index)
        matches = card in partners
        if matches or pick in stage.picker.selection:
            place = place.moved(0, -place.h * 0.05)
        if clickable and view.phase != "give":
            parts.card_target(canvas, place, known, pick, card)
        canvas.anchors[pick] = place
        cards.draw_card(canvas, place, cards.CardTag(("row", row), index, card))
        if partners and not matches:
            cards.dim(canvas, place)
        elif matches and aim:
            cards.outline(canvas, place)
        else:
            parts.mark_if_moved(canvas, place, known, pick)
        if known.wins_by_leaving(pick):
            cards.mark_winning(canvas, place)
        elif gap and card in gap.unwanted:
            cards.mark_unwanted(canvas, place)


def _partners(known: Knowledge, row: int, aim: Aim | None) -> Cards:
    view = known.view
    if view.toast and view.phase == "clink" and row == view.focus:
        return toast_partners(view.rows[row], view.toast.cards[0])
    return aim.partners if aim else ()


def _arriving(aim: Aim | None) -> Card | None:
    if aim and not aim.partners and isinstance(aim.action, Play | Push | Give):
        return aim.action.card
    return None


def spoken(known: Knowledge, row: int) -> str:
    """A row in words, for a long press or a screen reader."""
    words, gap = known.stage.words, known.gap(row)
    lines = [f"{known.name(row)} · {known.side(row)}"]
    if row in known.view.options.masters:
        lines.append(words("cheers_table.master_tip"))
    if row == known.view.virtual_row:
        lines.append(words("cheers_table.virtual_tip"))
    lines += [wording.card(words, card) for card in known.view.rows[row]]
    if gap and gap.missing:
        caption = known.needs_caption(row, gap)
        needed = wording.glasses(words, gap.missing)
        lines.append(words("cheers_table.captioned", caption=caption, text=needed))
    return "\n".join(lines)
