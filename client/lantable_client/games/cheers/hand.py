"""The cards in a hand, and the goal beside them or an apprentice's guess at it."""

from functools import partial

import pygame

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.games.cheers.picks import NEW_HAND
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button
from lantable_rules.game import Seat
from lantable_rules.games.cheers.cards import GLASSES
from lantable_rules.games.cheers.goals import Goal

_NEXT_GUESS = {None: "1", 1: "2", 2: "0", 0: ""}


def draw_hand(canvas: Canvas, rect: Rect, known: Knowledge, seat: Seat) -> None:
    stage, view = known.stage, known.view
    canvas.anchors["hand-of", seat] = rect
    places = cards.upright(rect.cut_top(5)[1], len(view.hand), 12)
    for index, (card, place) in enumerate(zip(view.hand, places, strict=True)):
        pick = "hand", index
        keys = (pygame.K_1 + index,) if view.phase != "give" else ()
        chosen = not {pick, NEW_HAND}.isdisjoint(stage.picker.selection)
        place = place.moved(0, -5) if chosen else place
        stage.target(canvas, pick, place, drag=cards.face(card), keys=keys)
        cards.draw_card(canvas, place, cards.CardTag(("hand-of", seat), index, card))
        if keys and stage.asked and view.phase == "turn":
            cap = Rect(place.right - 19, place.bottom - 19, 16, 16)
            canvas.box(cap, theme.INK, 4)
            canvas.text(cap, str(index + 1), theme.TINY, theme.CREAM, "bold", "centre")


def draw_goal(canvas: Canvas, rect: Rect, known: Knowledge, seat: Seat, zoom: float) -> None:
    canvas.anchors["goal"] = rect
    cards.panel(canvas, rect)
    head, room = rect.inset(10 * zoom, 8 * zoom).cut_top(28 * zoom, 6 * zoom)
    crest, head = head.cut_left(head.h, 6 * zoom)
    cards.emblem(canvas, crest, known.team(seat))
    title = "cheers_table.your_guess" if known.apprentice else "cheers_table.your_goal"
    canvas.text(head, canvas.words(title), theme.BODY * zoom, theme.GOLD, "bold")
    if known.stage.veiled:
        _hidden(canvas, room, zoom)
    elif goal := known.view.goal:
        _known(canvas, room, goal, zoom)
    else:
        _guessed(canvas, room, known, zoom)


def _hidden(canvas: Canvas, rect: Rect, zoom: float) -> None:
    note, room = rect.cut_bottom(64 * zoom, 8)
    canvas.sprite(cards.upright(room.inset(8))[0], cards.face(None))
    _note(canvas, note, canvas.words("cheers_table.hold_to_see"), zoom)


def _known(canvas: Canvas, rect: Rect, goal: Goal, zoom: float) -> None:
    note, room = rect.cut_bottom(36 * zoom, 4 * zoom)
    banned, room = room.cut_bottom(32 * zoom, 8 * zoom)
    cards.goal_tokens(canvas, room, goal)

    outside = [kind for kind in GLASSES if kind not in goal]
    label, size = canvas.words("cheers_table.none_of"), theme.SMALL * zoom
    wide, each = canvas.text_width(label, size, "bold") + 1, banned.h * cards.CARD_SHAPE + 10
    banned = banned.middle(min(banned.w, wide + 8 + each * len(outside)), banned.h)
    kinds, place = banned.cut_right(each * len(outside), 8)
    canvas.text(place, label, size, theme.CREAM, "bold")
    for kind, place in zip(outside, cards.card_places(kinds, len(outside), 10), strict=True):
        canvas.sprite(place, cards.token(kind))
        cards.mark_unwanted(canvas, place.moved(-9, 2))
    _note(canvas, note, canvas.words("cheers_table.goal_help"), zoom)


def _guessed(canvas: Canvas, rect: Rect, known: Knowledge, zoom: float) -> None:
    glasses, room = rect.cut_top(50 * zoom, 5 * zoom)
    counts, note = room.cut_top(30 * zoom, 6 * zoom)
    columns = zip(GLASSES, glasses.columns(5, 3), counts.columns(5, 3), strict=True)
    for kind, place, count_place in columns:
        count, id = known.guessed_count(kind), ("glass", kind)
        canvas.sprite(cards.upright(place)[0], cards.token(kind), 90 if count == 0 else 255)
        change = partial(known.stage.note, id, _NEXT_GUESS[count])
        label = "?" if count is None else str(count)
        button(canvas, id, count_place, label, change, "plain" if count is None else "chosen")
    _note(canvas, note, canvas.words("cheers_table.apprentice_help"), zoom)


def _note(canvas: Canvas, rect: Rect, text: str, zoom: float) -> None:
    canvas.text(rect, text, theme.SMALL * zoom, cards.SAND, align="centre")
