"""The hand under the thumb: one row of cards, or two rows of smaller ones."""

from functools import partial
from math import ceil

from lantable_client.games.daters import cards, wording
from lantable_client.games.daters.board.hand import tag_at
from lantable_client.games.daters.phone import faces
from lantable_client.games.daters.phone.places import GAP
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import button
from lantable_rules.game import Seat
from lantable_rules.games.daters.cards import Hand

_IN_ONE_ROW = 5
_MOST = 16
"""Two rows of the smallest targets. Only a home-made deck deals a hand that needs pages."""


def draw_hand(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat) -> None:
    hand: Hand = stage.view.hand
    canvas.anchors["hand"] = rect
    if not hand:
        canvas.text(rect, canvas.words("daters_table.no_cards"), colour=theme.MUTED, align="centre")
        return
    shown, places = range(len(hand)), _places(rect, min(len(hand), _MOST))
    if len(hand) > _MOST:
        page = int(stage.noted("page", range(ceil(len(hand) / (_MOST - 1)))) or 0)
        shown = shown[page * (_MOST - 1) :][: _MOST - 1]
        turn = partial(stage.note, "page", str(page + 1))
        tip = canvas.words("daters_table.more_cards")
        button(canvas, "more-cards", places[-1], "", turn, icon="right", tip=tip)
    for index, place in zip(shown, places, strict=False):
        _draw_card(canvas, place, stage, seat, index)


def _places(rect: Rect, count: int) -> list[Rect]:
    rows = rect.rows(1 if count <= _IN_ONE_ROW else 2, GAP)
    across = ceil(count / len(rows))
    gap = max(0, min(6 if across < 5 else GAP, (rect.w - across * theme.PHONE_TARGET) / across))
    w = int(min(rect.h * 0.76, (rect.w - gap * (across - 1)) / across))
    counts = across, count - across
    return [
        place._replace(h=int(place.h))
        for row, n in zip(rows, counts, strict=False)
        for place in row.fan(n, w, gap)
    ]


def _draw_card(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat, index: int) -> None:
    hand: Hand = stage.view.hand
    card, pick, picker, language = hand[index], ("hand", index), stage.picker, canvas.words.language
    chosen = pick in picker.selection
    if chosen and len(hand) <= _IN_ONE_ROW:
        rect = rect.moved(0, -4)
    stage.target(
        canvas,
        pick,
        rect,
        radius=7,
        # Once a move is begun, a tip would cover its preview. The caption reads the card.
        tip="" if picker.selection else faces.close_up(card, language),
        drag=faces.face(card, language, rect[2:]),
        label=wording.card_name(canvas.words, card),
        previews=picker.completes(pick) is not None,
    )
    canvas.sprite(rect, faces.face(card, language, rect[2:]), tag=tag_at(seat, hand, index))
    if stage.asked and not chosen and pick not in picker.offered:
        canvas.box(rect, theme.faded(theme.NIGHT, 105), 7)
    if chosen:
        badge = Rect(rect.right - 22, rect.bottom - 22, 20, 20)
        canvas.box(badge, theme.WHITE, 10, border=theme.NIGHT)
        canvas.icon(badge.inset(3), "check", theme.INK)


def draw_shown_hand(canvas: Canvas, rect: Rect, seat: Seat, hand: Hand) -> None:
    """Somebody's cards, in a replay or in debug mode."""
    words = canvas.words
    for index, place in enumerate(rect.fan(len(hand), rect.h * cards.SHAPE, 1)):
        canvas.sprite(place, cards.icon(hand[index]), tag=tag_at(seat, hand, index))
    if hand:
        names = wording.card_names(words, hand)
        canvas.spot(Spot(("shown", seat), rect, tip=names))
