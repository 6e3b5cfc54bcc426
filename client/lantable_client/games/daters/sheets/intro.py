"""The first thing that a player sees: their role, how to win, and whom to watch."""

from lantable_client.games.daters import cards, knowledge, wording
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.game import Seat
from lantable_rules.games.daters.roles import LEADS, Role, Side, seats_on
from lantable_rules.games.daters.view import View


def intro(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    view: View = knowledge.public_roles(stage.view) if stage.secrets_hidden else stage.view
    words, me, narrow = canvas.words, view.seat, canvas.portrait
    role = None if me is None else view.roles[me]
    picture, room = rect.cut_top(116, 6) if narrow else rect.cut_left(230, 22)
    side = min(picture.w, picture.h) - 10
    portrait = picture.middle(side, side)
    canvas.glow(portrait, theme.faded(cards.THREAD, 150), side / 2, 16)
    canvas.image(portrait, cards.role_art(role))
    if me is None or role is None:
        canvas.text(room, words("daters_table.intro.secret"), theme.LEAD, align="centre")
        return
    title, room = room.cut_top(34 if narrow else 56, 2)
    text = words(f"daters_table.intro.{role.name.lower()}")
    canvas.text(title, text, 22 if narrow else 30, theme.BRIGHT_GOLD, "display", "centre")
    goal, room = room.cut_top(82 if narrow else 108, 8)
    canvas.box(goal, theme.faded(theme.NIGHT, 200), 10, border=theme.faded(theme.GOLD, 150))
    heading, goal = goal.inset(10, 5).cut_top(18, 3)
    canvas.text(heading, words("daters_table.goal"), theme.SMALL, theme.GOLD, "bold", "centre")
    canvas.text(goal, words(role.goal_term), theme.BODY if narrow else theme.LEAD, align="centre")
    if (sign := view.signs[me]) is not None:
        line, room = room.cut_bottom(50 if narrow else 60, 6)
        emblem, line = line.cut_left(38, 8)
        canvas.image(emblem, cards.sign_art(sign))
        canvas.text(line, wording.sign_tip(words, sign), 14)
    _draw_sought(canvas, room.middle(room.w, min(room.h, 124)), stage, *_sought(view, me, role))


def _sought(view: View, me: Seat, role: Role) -> tuple[str, tuple[Seat, ...]]:
    """The line about the Leads whom this player needs, and who they are or may be."""
    if role is Role.MATCHMAKER:
        return "leads", tuple(seat for seat in view.ring if view.roles[seat] in LEADS)
    if view.sides[me] is Side.MEN:
        return "find_her", seats_on(view.sides, Side.WOMEN)
    return "find_him", seats_on(view.sides, Side.MEN)


def _draw_sought(
    canvas: Canvas, rect: Rect, stage: Stage, line: str, people: tuple[Seat, ...]
) -> None:
    if not people:
        return
    heading, row = rect.cut_top(20, 4)
    text = canvas.words(f"daters_table.intro.{line}")
    canvas.text(heading, text, 14, theme.MUTED, align="centre")
    row = row.middle(min(row.w, 130 * len(people)), row.h)
    for seat, place in zip(people, row.columns(len(people), 4), strict=True):
        name, top = place.cut_bottom(30, 2)
        stage.avatar(canvas, top.middle(min(top.h, top.w), min(top.h, top.w)), seat)
        name = name._replace(h=18)  # One line, since a long name would break in mid-word.
        canvas.text(name, stage.name(seat), 13, theme.CREAM, "bold", "centre", "top", may_cut=True)
