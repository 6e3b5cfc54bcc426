"""A player's place: name, team, hand count, row, and what is happening to it."""

from collections.abc import Hashable
from functools import partial

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.board import parts, rows
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.theme import Colour
from lantable_rules.game import Seat
from lantable_rules.games.cheers import goals
from lantable_rules.games.cheers.cards import Cards
from lantable_rules.games.cheers.goals import Goal


def draw_seat(canvas: Canvas, rect: Rect, known: Knowledge, row: int) -> None:
    zoom = min(rect.h / 146, rect.w / 250)
    head, room = rect.cut_top(35 * zoom, 3 * zoom)
    foot, room = room.inset(8 * zoom, 0).cut_bottom((40 if known.view.secrets else 25) * zoom, 2)
    ink = draw_frame(canvas, rect, head.inset(3), known, row)
    _heading(canvas, head.inset(6 * zoom, 3 * zoom), known, row, ink, zoom)
    rows.draw_row(canvas, room, known, row)
    _footer(canvas, foot.inset(0, 3 * zoom).moved(0, -2 * zoom), known, row, zoom)


def draw_frame(canvas: Canvas, rect: Rect, plate: Rect, known: Knowledge, row: int) -> Colour:
    """The row as a target, lit on its turn. Returns the colour to write on its nameplate."""
    view, aim = known.view, known.aims.get(("row", row))
    lit = row == (view.focus if view.phase == "over" else view.player)
    colour, spoken = cards.team_colour(known.team(row)), rows.spoken(known, row)
    canvas.anchors["place", row] = rect
    known.stage.target(
        canvas,
        ("row", row),
        rect,
        radius=10,
        tip=spoken if canvas.portrait and not aim else None,
        label=spoken,
        previews=bool(aim and aim.previews),
    )
    fill = cards.LIT_WOOD if lit else cards.WOOD
    edge = theme.CREAM if lit else theme.faded(colour, 130)
    canvas.box(rect, fill, 10, border=edge, line=2 if lit else 1.2)
    canvas.box(plate, theme.CREAM if lit else theme.faded(colour, 66), 8, shaded=lit)
    return theme.INK if lit else theme.CREAM


def _heading(
    canvas: Canvas, rect: Rect, known: Knowledge, row: int, ink: Colour, zoom: float
) -> None:
    view, words = known.view, canvas.words
    place, rect = rect.cut_left(rect.h, 6 * zoom)
    parts.avatar(canvas, place.inset(1), known, row)
    place, rect = rect.cut_right(28 * zoom, 3 * zoom)
    draw_emblem(canvas, place.middle(place.w, place.w), known, row, place)
    if row in view.options.masters:
        place, rect = rect.cut_right(24 * zoom, 2 * zoom)
        canvas.image(place, "cheers/master")
        _explain(canvas, known, ("master", row), place, words("cheers_table.master_tip"))
    if row == view.virtual_row:
        _explain(canvas, known, "virtual", rect, words("cheers_table.virtual_tip"))
    elif row != view.seat and not view.secrets:
        place, rect = rect.cut_right(27 * zoom, 3 * zoom)
        draw_hand_count(canvas, place.middle(place.w, 26 * zoom), known, Seat(row))
    size = theme.BODY * zoom
    if canvas.text_width(known.name(row), size, "bold") > rect.w * 1.25:
        size = theme.SMALL * zoom
    canvas.text(rect.inset(0, 1), known.name(row), size, ink, "bold", may_cut=True)


def _explain(canvas: Canvas, known: Knowledge, id: Hashable, rect: Rect, tip: str) -> None:
    """A tooltip, unless the whole panel is wanted as a target or has the tip itself."""
    if not (known.aims or canvas.portrait):
        canvas.spot(Spot(id, rect, tip=tip, focusable=False))


def draw_emblem(canvas: Canvas, rect: Rect, known: Knowledge, row: int, target: Rect) -> None:
    """In Masquerade, pressing `target` changes the player's guess at the team."""
    stage, team = known.stage, known.team(row)
    guess = known.guessed_team(row) if team is None else None
    cards.emblem(canvas, rect, team if guess is None else guess)
    if guess is not None:
        cards.emblem(canvas, Rect.around((rect.x + 2, rect.bottom - 6), 15, 15), None)
    if team is not None:
        _explain(canvas, known, ("team", row), rect, known.side(row))
    elif stage.seat not in (None, row) and not stage.secrets_hidden and not known.aims:
        following = 0 if guess is None else guess + 1
        note = str(following) if following < known.view.options.team_count else ""
        tip = canvas.words("cheers_table.guess_team")
        canvas.spot(Spot(("team", row), target, partial(stage.note, f"team {row}", note), tip))


def draw_hand_count(canvas: Canvas, rect: Rect, known: Knowledge, seat: Seat) -> None:
    """A hand seen from the back, with its count."""
    count = known.view.hand_counts[seat]
    canvas.anchors["hand-of", seat] = rect
    places = cards.card_places(rect, max(1, count))
    for index, place in enumerate(places[:count]):
        cards.draw_card(canvas, place, cards.CardTag(("hand-of", seat), index, None))
    top = places[-1]
    canvas.box(top, cards.CARD_BACK, 3, border=theme.GOLD)
    canvas.text(top, str(count), top.h * 0.52, theme.CREAM, "bold", "centre")
    tip = canvas.words("cheers_table.hand_count", n=count)
    _explain(canvas, known, ("hand-count", seat), rect, tip)


def draw_shown_hand(canvas: Canvas, rect: Rect, hand: Cards, seat: Seat) -> None:
    canvas.box(rect.inset(-2), cards.CARD_BACK, 6)
    mark, rect = rect.cut_left(rect.h * 0.55, 2)
    canvas.icon(mark.middle(mark.w, mark.w), "cards")
    canvas.anchors["hand-of", seat] = rect
    for index, place in enumerate(cards.card_places(rect, len(hand), 1, centred=False)):
        cards.draw_card(canvas, place, cards.CardTag(("hand-of", seat), index, hand[index]))


def _footer(canvas: Canvas, rect: Rect, known: Knowledge, row: int, zoom: float) -> None:
    view, gap = known.view, known.gap(row)
    if view.secrets and row != view.virtual_row:
        place, rect = rect.cut_right(rect.h * (cards.SHAPE * 4 + 0.6), 8)
        draw_shown_hand(canvas, place, view.secrets.hands[row], Seat(row))
    if view.secrets and (goal := known.goal(row)):
        _shown_goal(canvas, rect, goal, view.rows[row])
        return
    rect = draw_tag(canvas, rect, known, row, zoom)
    text = known.side(row)
    if gap and gap.unwanted and not gap.missing:
        text = canvas.words("cheers_table.must_go", n=len(gap.unwanted))
    canvas.text(rect, text, theme.SMALL * zoom, cards.team_colour(known.team(row)))


def draw_tag(canvas: Canvas, rect: Rect, known: Knowledge, row: int, zoom: float) -> Rect:
    """A word or two on what is happening to the row, if anything is. Returns the room left."""
    if not (label := _label(canvas, known, row)):
        return rect
    key, fill, ink = label
    text, size = canvas.words(key), theme.SMALL * zoom
    widest = rect.w if canvas.portrait else rect.w * 0.36
    place, rect = rect.cut_right(min(widest, canvas.text_width(text, size, "bold") + 16 * zoom), 4)
    canvas.box(place, fill, place.h / 2, border=ink, line=1)
    canvas.text(place.inset(2, 1), text, size, ink, "bold", "centre")
    return rect


def _label(canvas: Canvas, known: Knowledge, row: int) -> tuple[str, Colour, Colour] | None:
    view, aim = known.view, known.aims.get(("row", row))
    if aim and aim.wins:
        key = "cheers_table.tag.can_win" if aim.overfills else "cheers_table.tag.wins"
        return key, theme.BRIGHT_GOLD, theme.INK
    if aim and aim.previews and canvas.portrait and canvas.over(("row", row)):
        return "cheers_table.tag.again", theme.BRIGHT_GOLD, theme.INK
    if aim and aim.harm and aim.harm.row == row:
        return "cheers_table.tag.hurts", cards.DANGER, theme.WHITE
    if aim and aim.partners:
        return "cheers_table.would_toast", theme.TEAL, theme.INK
    if row == view.focus and view.phase in ("clink", "give"):
        return "cheers_table.cheers", theme.TEAL, theme.INK
    if row == view.focus:
        if view.phase == "over":
            return "cheers_table.tag.winner", theme.BRIGHT_GOLD, theme.INK
        return "cheers_table.tag.too_many", cards.DANGER, theme.WHITE
    if view.phase == "over":
        return None
    if row == view.player:
        return "cheers_table.tag.playing", theme.CREAM, theme.INK
    return ("cheers_table.tag.next", theme.INK, theme.CREAM) if row == view.next_player else None


def _shown_goal(canvas: Canvas, rect: Rect, goal: Goal, row: Cards) -> None:
    """The whole goal, with a tick on each glass that the row has."""
    missing = list(goals.gap(row, goal).missing)
    places = cards.card_places(rect, len(goal), 2, centred=False)
    for kind, place in zip(goal, places, strict=True):
        canvas.sprite(place, cards.token(kind), 120 if kind in missing else 255)
        if kind in missing:
            missing.remove(kind)
        else:
            tick = Rect.around((place.centre[0], place.bottom - 5), place.w * 0.55, place.w * 0.55)
            cards.seal(canvas, tick, "check", theme.TEAL, theme.INK)
