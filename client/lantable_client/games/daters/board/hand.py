"""The cards in a hand, and the goal beside them."""

from collections.abc import Hashable

import pygame

from lantable_client.games.daters import cards, wording
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_rules.game import Seat
from lantable_rules.games.daters.cards import Card, Hand
from lantable_rules.games.daters.view import View

_DIGITS = (*range(pygame.K_1, pygame.K_9 + 1), pygame.K_0)
_NARROWEST = cards.WIDTH // 2


def held(seat: Seat, card: Card, copy: int = 0) -> Hashable:
    """The anchor of a card in a hand that is in sight. Copies count from the right."""
    return "held", seat, card, copy


def tag_at(seat: Seat, hand: Hand, index: int) -> Hashable:
    return held(seat, hand[index], hand[index + 1 :].count(hand[index]))


def draw_hand(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat) -> None:
    hand: Hand = stage.view.hand
    language, picker, zoom = canvas.words.language, stage.picker, rect.h / cards.HEIGHT
    canvas.anchors["hand"] = rect
    if not hand:
        canvas.text(rect, canvas.words("daters_table.no_cards"), colour=theme.MUTED, align="centre")
        return
    gap = (14 if len(hand) < 7 else 6) * zoom
    room = (rect.w - gap * (len(hand) - 1)) / len(hand) / zoom
    width = int(max(_NARROWEST, min(cards.WIDTH, room // 10 * 10)))
    reading: tuple[Rect, Card] | None = None
    for index, place in enumerate(rect.fan(len(hand), width * zoom, gap)):
        card, pick = hand[index], ("hand", index)
        chosen = pick in picker.selection
        if chosen:
            place = place.moved(0, -16 * zoom)
        elif canvas.over(pick):
            place = place.middle(cards.WIDTH * zoom, place.h).kept_in(rect)
            reading = place, card
        stage.target(
            canvas,
            pick,
            place,
            radius=14 * zoom,
            # A tooltip would cover the prompt. An empty one still lets the focus stop here.
            tip="",
            drag=cards.face(card, language),
            label=wording.card_name(canvas.words, card),
            previews=picker.completes(pick) is not None,
            keys=_DIGITS[index : index + 1],
        )
        canvas.sprite(place, cards.face(card, language, width), tag=tag_at(seat, hand, index))
        if stage.asked and not chosen and pick not in picker.offered:
            canvas.box(place, theme.faded(theme.NIGHT, 70), 14 * zoom)
        if stage.asked and index < len(_DIGITS):
            cap = Rect.around((place.x + 26 * zoom, place.y + 72 * zoom), 30 * zoom, 30 * zoom)
            canvas.sprite(cap, cards.key_cap(str((index + 1) % 10)))
    if reading:
        canvas.sprite(reading[0], cards.explained(reading[1], language))


def draw_shown_hand(canvas: Canvas, rect: Rect, seat: Seat, hand: Hand) -> None:
    """Somebody's cards, in a replay or in debug mode."""
    language = canvas.words.language
    slips = [cell for row in rect.rows(3, 1) for cell in row.columns(2, 2)]
    listed = len(hand) <= len(slips)
    places = slips if listed else rect.fan(len(hand), rect.h * cards.SHAPE, 2)
    for index, (card, place) in enumerate(zip(hand, places, strict=False)):
        canvas.sprite(place, cards.slip(card, language) if listed else cards.face(card, language))
        canvas.anchors[tag_at(seat, hand, index)] = place.middle(rect.h * cards.SHAPE, rect.h)
        tip = cards.close_up(card, language, canvas.text_scale)
        canvas.spot(
            Spot(
                ("shown", seat, index), place, tip=tip, label=wording.card_name(canvas.words, card)
            )
        )


def draw_goal(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat, zoom: float) -> None:
    view: View = stage.view
    words, role = canvas.words, view.roles[seat]
    canvas.anchors["goal"] = rect
    canvas.box(rect, theme.faded(theme.NIGHT, 235), 12 * zoom, border=theme.faded(theme.GOLD, 150))
    heading, room = rect.inset(9 * zoom, 6 * zoom).cut_top(20 * zoom, 2 * zoom)
    mark, heading = heading.cut_left(16 * zoom, 6 * zoom)
    canvas.icon(mark, "lock" if role is None else "trophy", theme.GOLD)
    canvas.text(heading, words("daters_table.goal"), theme.SMALL * zoom, theme.GOLD, "bold")
    text = words("daters_table.veiled" if role is None else role.goal_term)
    canvas.text(room, text, theme.BODY * zoom, vertical="top")
