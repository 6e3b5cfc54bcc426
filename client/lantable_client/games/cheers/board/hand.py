"""The cards in a hand, and the goal beside them or an apprentice's guess at it."""

from functools import partial

import pygame

from lantable_client.games.cheers import cards, wording
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.games.cheers.picks import NEW_HAND
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.widgets.controls import Press, button
from lantable_rules.game import Seat
from lantable_rules.games.cheers.cards import GLASSES, Glass
from lantable_rules.games.cheers.goals import Goal

GUESSING = "guessing"
"""The note that keeps an apprentice's guess open on a phone."""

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
        known.card_target(canvas, pick, place, card, keys)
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
    if known.stage.veiled:
        _hidden(canvas, room, zoom)
    elif goal := known.view.goal:
        _known(canvas, room, goal, _advice(known), zoom)
    else:
        _guessed(canvas, room, known, zoom)


def _hidden(canvas: Canvas, rect: Rect, zoom: float) -> None:
    note, room = rect.cut_bottom(64 * zoom, 8)
    canvas.sprite(cards.upright(room.inset(8))[0], cards.face(None))
    _note(canvas, note, canvas.words("cheers_table.hold_to_see"), zoom)


def _known(canvas: Canvas, rect: Rect, goal: Goal, advice: str, zoom: float) -> None:
    note, room = rect.cut_bottom(50 * zoom, 2 * zoom)
    banned, room = room.cut_bottom(32 * zoom, 6 * zoom)
    cards.goal_tokens(canvas, room, goal)
    cards.forbidden(canvas, banned, goal, theme.SMALL * zoom)
    _note(canvas, note, advice, zoom)


def _advice(known: Knowledge) -> str:
    if known.apprentice:
        return known.stage.words("cheers_table.apprentice_help")
    if allowance := known.short_team:
        return known.enough("brief", allowance)
    return known.stage.words(
        "cheers_table.master_help" if known.master else "cheers_table.goal_help"
    )


def draw_small_goal(canvas: Canvas, rect: Rect, known: Knowledge, seat: Seat) -> None:
    """For a phone. A long press tells the rest, and an apprentice's tap opens the guess."""
    stage, words, goal = known.stage, canvas.words, known.view.goal
    canvas.anchors["goal"] = rect
    cards.panel(canvas, rect)
    if stage.veiled:
        _note(canvas, rect.inset(8, 4), words("cheers_table.hold_here"), 1)
        return
    head, room = rect.inset(5, 4).cut_top(18, 2)
    crest, head = head.cut_left(head.h, 3)
    cards.emblem(canvas, crest, known.team(seat))
    title = "cheers_table.master_short" if known.master else "cheers_table.your_goal"
    canvas.text(
        head, words(title if goal else "cheers_table.your_guess"), theme.SMALL, theme.GOLD, "bold"
    )
    if goal is None:
        for kind, place in zip(GLASSES, room.columns(len(GLASSES), 2), strict=True):
            number, place = place.cut_bottom(13, 1)
            canvas.sprite(cards.upright(place)[0], cards.token(kind))
            canvas.text(number, _guess(known, kind), theme.SMALL, weight="bold", align="centre")
        flip = partial(stage.note, GUESSING, "" if stage.notes.get(GUESSING) else "open")
        canvas.spot(
            Spot(GUESSING, rect, flip, _advice(known), label=words("cheers_table.your_guess"))
        )
        return
    if room.h > 66:
        banned, room = room.cut_bottom(28, 3)
        cards.forbidden(canvas, banned, goal, theme.SMALL)
    cards.tokens(canvas, room, goal, 2)
    tip = f"{wording.glasses(words, goal)}\n{_advice(known)}"
    canvas.spot(Spot("goal-tip", rect, tip=tip, focusable=False))


def draw_guess_strip(canvas: Canvas, rect: Rect, known: Knowledge) -> None:
    """A phone's buttons for the guess, each a glass and how many of it are suspected."""
    cards.panel(canvas, rect)
    close, room = rect.inset(4).cut_right(theme.PHONE_TARGET, 4)
    done = partial(known.stage.note, GUESSING, "")
    button(canvas, "guessed", close, "", done, icon="check", tip=canvas.words("ui.close"))
    for kind, place in zip(GLASSES, room.columns(len(GLASSES), 3), strict=True):
        name = wording.glass(canvas.words, kind)
        button(canvas, ("glass", kind), place, "", _next_guess(known, kind), tip=name)
        number, picture = place.inset(3).cut_right(16, 1)
        canvas.sprite(cards.upright(picture)[0], cards.token(kind))
        canvas.text(number, _guess(known, kind), theme.LEAD, weight="bold", align="centre")


def _guess(known: Knowledge, kind: Glass) -> str:
    count = known.guessed_count(kind)
    return "?" if count is None else str(count)


def _next_guess(known: Knowledge, kind: Glass) -> Press:
    return partial(known.stage.note, ("glass", kind), _NEXT_GUESS[known.guessed_count(kind)])


def _guessed(canvas: Canvas, rect: Rect, known: Knowledge, zoom: float) -> None:
    glasses, room = rect.cut_top(50 * zoom, 5 * zoom)
    counts, note = room.cut_top(30 * zoom, 6 * zoom)
    columns = zip(GLASSES, glasses.columns(5, 3), counts.columns(5, 3), strict=True)
    for kind, place, count_place in columns:
        count, id = known.guessed_count(kind), ("glass", kind)
        canvas.sprite(cards.upright(place)[0], cards.token(kind), 90 if count == 0 else 255)
        label, change = _guess(known, kind), _next_guess(known, kind)
        button(canvas, id, count_place, label, change, "plain" if count is None else "chosen")
    _note(canvas, note, _advice(known), zoom)


def _note(canvas: Canvas, rect: Rect, text: str, zoom: float) -> None:
    canvas.text(rect, text, theme.SMALL * zoom, cards.SAND, align="centre")
