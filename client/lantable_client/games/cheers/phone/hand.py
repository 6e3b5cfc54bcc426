"""The goal beside a phone's hand, and an apprentice's buttons for guessing at it."""

from functools import partial

from lantable_client.games.cheers import cards, wording
from lantable_client.games.cheers.board import hand
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import button
from lantable_rules.game import Seat
from lantable_rules.games.cheers.cards import GLASSES

GUESSING = "guessing"
"""The note that keeps an apprentice's guess open on a phone."""


def draw_goal(canvas: Canvas, rect: Rect, known: Knowledge, seat: Seat) -> None:
    """A long press tells the rest, and an apprentice's tap opens the guess."""
    stage, words, goal = known.stage, canvas.words, known.view.goal
    canvas.anchors["goal"] = rect
    cards.panel(canvas, rect)
    if stage.secrets_hidden:
        hand.draw_note(canvas, rect.inset(8, 4), words("cheers_table.hold_here"), 1)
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
            canvas.text(
                number, hand.guess_label(known, kind), theme.SMALL, weight="bold", align="centre"
            )
        flip = partial(stage.note, GUESSING, "" if stage.noted(GUESSING, ["open"]) else "open")
        canvas.spot(
            Spot(GUESSING, rect, flip, hand.advice(known), label=words("cheers_table.your_guess"))
        )
        return
    if room.h > 66:
        banned, room = room.cut_bottom(28, 3)
        cards.forbidden(canvas, banned, goal, theme.SMALL)
    cards.tokens(canvas, room, goal, 2)
    tip = f"{wording.glasses(words, goal)}\n{hand.advice(known)}"
    canvas.spot(Spot("goal-tip", rect, tip=tip, focusable=False))


def draw_guesses(canvas: Canvas, rect: Rect, known: Knowledge) -> None:
    """The buttons for the guess, each a glass and how many of it are suspected."""
    cards.panel(canvas, rect)
    close, room = rect.inset(4).cut_right(theme.PHONE_TARGET, 4)
    done = partial(known.stage.note, GUESSING, "")
    button(canvas, "guessed", close, "", done, icon="check", tip=canvas.words("ui.close"))
    for kind, place in zip(GLASSES, room.columns(len(GLASSES), 3), strict=True):
        name = wording.glass(canvas.words, kind)
        button(canvas, ("glass", kind), place, "", hand.next_guess(known, kind), tip=name)
        number, picture = place.inset(3).cut_right(16, 1)
        canvas.sprite(cards.upright(picture)[0], cards.token(kind))
        canvas.text(
            number, hand.guess_label(known, kind), theme.LEAD, weight="bold", align="centre"
        )
