"""The whole table, and the things on it that belong to no row."""

from dataclasses import replace

import pygame

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.centre import draw_centre
from lantable_client.games.cheers.goal import draw_goal
from lantable_client.games.cheers.knowledge import Sight
from lantable_client.games.cheers.lying import Lying, lay
from lantable_client.games.cheers.picks import DISCARDS, NEW_HAND
from lantable_client.games.cheers.places import plan
from lantable_client.games.cheers.prompt import draw_prompt
from lantable_client.games.cheers.seats import draw_mat
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.widgets.deck_order import deck_order
from lantable_rules.games.cheers.cards import Card, Glass


def layout(canvas: Canvas, area: Rect, stage: Stage) -> None:
    sight = Sight(stage, stage.view)
    places, seat = plan(area, sight.view), sight.view.seat
    if seat is not None and places.hand and places.goal and places.reminder:
        _hand(canvas, places.hand, sight, seat)
        draw_goal(canvas, places.goal, sight, seat, places.zoom)
        _reminder(canvas, places.reminder, places.zoom)
    for row, rect in places.mats.items():
        draw_mat(canvas, rect, sight, row)
    draw_centre(canvas, places.centre, sight)
    _piles(canvas, places.deck, places.discards, sight, places.zoom)
    # The line grows with the table, and more so on a spectator's TV.
    lettering = canvas.text_scale * places.zoom * (1.25 if seat is None else 1)
    draw_prompt(replace(canvas, text_scale=lettering), places.prompt, sight)


def _hand(canvas: Canvas, rect: Rect, sight: Sight, seat: int) -> None:
    stage, view = sight.stage, sight.view
    canvas.anchors["hand-of", seat] = rect
    places = cards.upright(rect.cut_top(5)[1], len(view.hand), 12)
    for index, (card, place) in enumerate(zip(view.hand, places, strict=True)):
        pick = "hand", index
        keys = (pygame.K_1 + index,) if view.phase != "give" else ()
        chosen = not {pick, NEW_HAND}.isdisjoint(stage.picker.selection)
        place = place.moved(0, -5) if chosen else place
        stage.target(canvas, pick, place, drag=cards.face(card), keys=keys)
        lay(canvas, place, Lying(("hand-of", seat), index, card))
        if keys and stage.asked and view.phase == "turn":
            cap = Rect(place.right - 19, place.bottom - 19, 16, 16)
            canvas.box(cap, theme.INK, 4)
            canvas.text(cap, str(index + 1), theme.TINY, theme.CREAM, "bold", "centre")


def _reminder(canvas: Canvas, rect: Rect, zoom: float) -> None:
    cards.plate(canvas, rect)
    note, room = rect.inset(8 * zoom).cut_bottom(34 * zoom, 4 * zoom)
    room = room.middle(176 * zoom, room.h)
    small, room = room.cut_left(32 * zoom)
    equals, room = room.cut_left(26 * zoom)
    big, room = room.cut_left(34 * zoom)
    arrow, clink = room.cut_left(20 * zoom)
    cards.badge(canvas, small, Glass.RED)
    canvas.text(equals, "=", theme.TITLE * zoom, theme.GOLD, "bold", "centre")
    cards.glass(canvas, big, Glass.RED)
    canvas.icon(arrow.middle(18 * zoom, 18 * zoom), "right", theme.GOLD)
    canvas.image(clink, "cheers/clink")
    text = canvas.words("cheers_table.reminder")
    canvas.text(note, text, theme.SMALL * zoom, cards.SAND, align="centre")


def _piles(canvas: Canvas, deck: Rect, discards: Rect, sight: Sight, zoom: float) -> None:
    view, words = sight.view, canvas.words
    top = view.secrets.deck[0] if view.secrets and view.secrets.deck else None
    place = _pile_place(canvas, deck, words("cheers_table.deck"), view.deck_count, zoom)
    _pile(canvas, place, "deck", view.deck_count, top)
    if view.secrets and view.secrets.deck:
        order = deck_order(words, [cards.face(card) for card in view.secrets.deck])
        canvas.spot(Spot("deck", place, tip=order))
    place = _pile_place(canvas, discards, words("cheers_table.discards"), view.discard_count, zoom)
    seen = (*view.face_up, *view.own_discards)
    if view.secrets:
        seen = sum(view.secrets.face_down, view.face_up)
    tip = cards.spread(tuple(sorted(seen)), words.language) if seen else None
    sight.stage.target(canvas, DISCARDS, place, tip=tip)
    _pile(canvas, place, DISCARDS, view.discard_count, view.face_up[-1] if view.face_up else None)


def _pile_place(canvas: Canvas, rect: Rect, label: str, count: int, zoom: float) -> Rect:
    """Labels a pile, under it or in a low space beside it, and returns where its cards go."""
    if rect.h > rect.w * 0.8:
        caption, room = rect.inset(4, 4 * zoom).cut_bottom(42 * zoom, 5 * zoom)
    else:
        room, caption = rect.cut_left(rect.h * cards.CARD_SHAPE + 4, 4)
        caption = caption.middle(caption.w, 42 * zoom)
    number, name = caption.cut_top(caption.h * 0.52, 3)
    canvas.text(number, str(count), theme.LEAD * zoom, theme.CREAM, "bold", "centre")
    canvas.text(name, label, theme.SMALL * zoom, cards.SAND, align="centre")
    return cards.upright(room.inset(3))[0]


def _pile(canvas: Canvas, rect: Rect, name: str, count: int, top: Card | None) -> None:
    canvas.anchors[name] = rect
    if not count:
        canvas.box(rect, theme.rgb(0x1E1311), 7, border=cards.BRASS, line=1.5)
        icon = "trash" if name == DISCARDS else "cards"
        canvas.icon(rect.middle(rect.w * 0.4, rect.w * 0.4), icon, theme.rgb(0x7A6248))
        return
    for depth in range(min(3, (count + 6) // 8), 0, -1):
        canvas.sprite(rect.moved(depth, depth * 1.5), cards.face(None))
    canvas.sprite(rect, cards.face(top))
