"""The end screen: every team, its goal and its rows."""

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.board import parts
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.cheers.options import team_term
from lantable_rules.games.cheers.state import ROW_LIMIT


def reveal(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    known = Knowledge(stage, stage.view)
    count = known.view.options.team_count
    places = rect.rows(count, 4) if canvas.portrait else rect.columns(count, 12)
    for team, place in enumerate(places):
        _team(canvas, place, known, team)


def _team(canvas: Canvas, rect: Rect, known: Knowledge, team: int) -> None:
    view = known.view
    rows = [row for row in view.ring if view.teams[row] == team]
    won, colour = view.focus in rows, cards.team_colour(team)
    edge = theme.BRIGHT_GOLD if won else theme.LIT
    canvas.box(rect, theme.NIGHT, 12, border=edge, line=2 if won else 1)
    if canvas.portrait:
        head, room = rect.inset(7, 3).cut_top(min(40, rect.h * 0.3), 2)
        crest, head = head.cut_left(min(head.h, 28), 5)
        goal, name = head.cut_right(5 * (head.h * cards.SHAPE + 3), 4)
    else:
        head, room = rect.inset(10, 8).cut_top(66, 8)
        crest, head = head.cut_left(38, 8)
        name, goal = head.cut_top(18, 2)
        goal = goal._replace(w=min(goal.w, 5 * (goal.h * cards.SHAPE + 3)))
    cards.emblem(canvas, crest, team)
    whose, allowance = canvas.words(team_term(team)), known.excused(team)
    if allowance.glasses:
        title = known.enough("title", allowance, team=whose)
    else:
        title = canvas.words("cheers_table.goal_of", team=whose)
    canvas.text(name, title, theme.SMALL, colour, "bold")
    cards.tokens(canvas, goal, view.goals[team] or ())
    canvas.box(room._replace(h=1).moved(0, -1), theme.HAIRLINE)
    places = room.cut_top(1)[1].rows(max(2, len(rows)), 1)
    for row, place in zip(rows, places, strict=False):
        _row(canvas, place, known, row)


def _row(canvas: Canvas, rect: Rect, known: Knowledge, row: int) -> None:
    view, won = known.view, row == known.view.focus
    if won:
        canvas.box(rect.inset(-4, 0), theme.rgb(0x4A381C), 8, border=theme.GOLD)
    room = rect.inset(2, 1 if canvas.portrait else 4)
    if rect.h > 90:
        who, room = room.cut_top(28, 3)
    else:
        who, room = room.cut_left(room.w * (0.5 if canvas.portrait else 0.38), 4)
    side = min(28, who.h)
    portrait, who = who.cut_left(side, 6)
    parts.avatar(canvas, portrait.middle(side, side), known, row)
    if won:
        cup, who = who.cut_right(20, 2)
        canvas.icon(cup.middle(20, 20), "trophy", theme.BRIGHT_GOLD)
    ink = theme.BRIGHT_GOLD if won else theme.CREAM
    canvas.text(who, known.name(row), theme.SMALL, ink, "bold", may_cut=True)

    row_cards, gap = view.rows[row], known.gap(row)
    h = min(room.h, room.w / 5 / cards.SHAPE)
    places = cards.card_places(
        room.middle(room.w, h), max(ROW_LIMIT, len(row_cards)), centred=False
    )
    for card, place in zip(row_cards, places, strict=False):
        canvas.sprite(place, cards.face(card))
        if gap and card in gap.unwanted:
            cards.mark_unwanted(canvas, place)
    if not row_cards:
        canvas.text(room, canvas.words("cheers_table.empty_row"), theme.SMALL, theme.MUTED)
