"""What a player is shown before the first turn: their team, their goal and how to win."""

from lantable_client.games.cheers import cards, wording
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.cheers.goals import GOAL_SIZE
from lantable_rules.games.cheers.options import team_term


def intro(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    known, words = Knowledge(stage, stage.view), canvas.words
    seat, narrow = known.view.seat, rect.w < rect.h
    team = None if seat is None else known.team(seat)
    head, room = rect.cut_top(56, 4)
    title = words("cheers_table.intro.hidden" if seat is not None else "cheers.name")
    if team is not None:
        title = words("cheers_table.intro.team", team=words(team_term(team)))
    size = 21 if narrow else theme.TITLE
    wide = min(head.w, canvas.text_width(title, size, "display") + head.h + 12)
    crest, head = head.middle(wide, head.h).cut_left(head.h, 10)
    cards.emblem(canvas, crest, team)
    canvas.text(head, title, size, cards.team_colour(team), "display")

    line, room = room.cut_top(70 if narrow else 44, 6)
    canvas.text(line, _company(known), theme.BODY, theme.CREAM, align="centre")
    note, room = room.cut_bottom(100 if narrow else 66, 6)
    banned, room = room.cut_bottom(48, 8)
    if goal := None if seat is None else known.goal(seat):
        cards.tokens(canvas, room, goal, 6)
        cards.forbidden(canvas, banned, goal, theme.LEAD)
    else:
        for place in cards.upright(room._replace(h=room.h + banned.h / 2), GOAL_SIZE, 6):
            canvas.sprite(place, cards.face(None))
    text = _how_to_win(known)
    if allowance := known.short_team:
        text += "\n" + known.enough("intro", allowance)
    canvas.text(note, text, theme.BODY, theme.BRIGHT_GOLD, "bold", "centre")


def _company(known: Knowledge) -> str:
    view, words = known.view, known.stage.words
    if view.options.variant == "masquerade":
        return words("cheers_table.intro.masquerade")
    mates = [row for row in view.own_rows if row != view.seat]
    if not mates:
        return ""
    names = words.listed(wording.owner(known.stage, row) for row in mates)
    return words("cheers_table.intro.mates", names=names)


def _how_to_win(known: Knowledge) -> str:
    view, words = known.view, known.stage.words
    if view.team is None:
        return words("cheers_table.intro.watching")
    if known.apprentice:
        master = known.name(view.options.masters[view.team])
        return words("cheers_table.intro.apprentice", name=master)
    if known.stage.secrets_hidden:
        return words("cheers_table.intro.veiled")
    return words("cheers_table.intro.master" if known.master else "cheers_table.intro.goal")
