"""The cards in a hand, and the goal beside them or an apprentice's guess at it."""

from functools import partial

import pygame

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.board import parts
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.games.cheers.picks import NEW_HAND
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import Press, button
from lantable_rules.game import Seat
from lantable_rules.games.cheers.cards import GLASSES, Glass
from lantable_rules.games.cheers.goals import Goal

_NEXT_GUESS = {None: "1", 1: "2", 2: "0", 0: ""}


def draw_hand(canvas: Canvas, rect: Rect, known: Knowledge, seat: Seat) -> None:
    stage, view = known.stage, known.view
    canvas.anchors["hand-of", seat] = rect
    places = cards.upright(rect.cut_top(5)[1], len(view.hand), 5 if canvas.portrait else 12)
    for index, (card, place) in enumerate(zip(view.hand, places, strict=True)):
        pick = "hand", index
        keys = (pygame.K_1 + index,) if view.phase != "give" else ()
        chosen = not {pick, NEW_HAND}.isdisjoint(stage.picker.selection)
        place = place.moved(0, -5) if chosen else place
        parts.card_target(canvas, place, known, pick, card, keys)
        cards.draw_card(canvas, place, cards.CardTag(("hand-of", seat), index, card))
        if keys and stage.asked and view.phase == "turn" and not canvas.portrait:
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
    if known.stage.secrets_hidden:
        _hidden(canvas, room, zoom)
    elif goal := known.view.goal:
        _known(canvas, room, goal, advice(known), zoom)
    else:
        _guessed(canvas, room, known, zoom)


def _hidden(canvas: Canvas, rect: Rect, zoom: float) -> None:
    note, room = rect.cut_bottom(64 * zoom, 8)
    canvas.sprite(cards.upright(room.inset(8))[0], cards.face(None))
    draw_note(canvas, note, canvas.words("cheers_table.hold_here"), zoom)


def _known(canvas: Canvas, rect: Rect, goal: Goal, text: str, zoom: float) -> None:
    note, room = rect.cut_bottom(50 * zoom, 2 * zoom)
    banned, room = room.cut_bottom(32 * zoom, 6 * zoom)
    cards.goal_tokens(canvas, room, goal)
    cards.forbidden(canvas, banned, goal, theme.SMALL * zoom)
    draw_note(canvas, note, text, zoom)


def advice(known: Knowledge) -> str:
    if known.apprentice:
        return known.stage.words("cheers_table.apprentice_help")
    if allowance := known.short_team:
        return known.enough("brief", allowance)
    return known.stage.words(
        "cheers_table.master_help" if known.master else "cheers_table.goal_help"
    )


def guess_label(known: Knowledge, kind: Glass) -> str:
    count = known.guessed_count(kind)
    return "?" if count is None else str(count)


def next_guess(known: Knowledge, kind: Glass) -> Press:
    return partial(known.stage.note, f"glass {kind.name}", _NEXT_GUESS[known.guessed_count(kind)])


def _guessed(canvas: Canvas, rect: Rect, known: Knowledge, zoom: float) -> None:
    glasses, room = rect.cut_top(50 * zoom, 5 * zoom)
    counts, note = room.cut_top(30 * zoom, 6 * zoom)
    columns = zip(GLASSES, glasses.columns(5, 3), counts.columns(5, 3), strict=True)
    for kind, place, count_place in columns:
        count, id = known.guessed_count(kind), ("glass", kind)
        canvas.sprite(cards.upright(place)[0], cards.token(kind), 90 if count == 0 else 255)
        label, change = guess_label(known, kind), next_guess(known, kind)
        button(canvas, id, count_place, label, change, "plain" if count is None else "chosen")
    draw_note(canvas, note, advice(known), zoom)


def draw_note(canvas: Canvas, rect: Rect, text: str, zoom: float) -> None:
    canvas.text(rect, text, theme.SMALL * zoom, cards.SAND, align="centre")
