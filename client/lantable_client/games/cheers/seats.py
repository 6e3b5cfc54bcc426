"""One player's place: who they are, their row, and how far it is from the goal."""

from collections.abc import Hashable
from functools import partial

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.knowledge import Aim, Knowledge
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.theme import Colour
from lantable_rules.game import Seat
from lantable_rules.games.cheers.actions import Give, Play, Push
from lantable_rules.games.cheers.cards import Card, Cards
from lantable_rules.games.cheers.goals import Gap, Goal
from lantable_rules.games.cheers.options import team_term
from lantable_rules.games.cheers.state import ROW_LIMIT
from lantable_rules.games.cheers.toast import toast_partners

_LEAST_SHOWN = 0.76
"""The share of a card's width that the next one leaves in sight, in a full row."""


def draw_seat(canvas: Canvas, rect: Rect, known: Knowledge, row: int) -> None:
    view = known.view
    zoom = min(rect.h / 146, rect.w / 250)
    lit = row == (view.focus if view.phase == "over" else view.player)
    colour = cards.team_colour(known.team(row))
    known.stage.target(canvas, ("row", row), rect, radius=12)
    fill = theme.rgb(0x3B2619) if lit else theme.rgb(0x1E1311)
    edge = theme.CREAM if lit else theme.faded(colour, 130)
    canvas.box(rect, fill, 12, border=edge, line=2 if lit else 1.2)

    head, room = rect.cut_top(38 * zoom, 4 * zoom)
    foot, room = room.inset(8 * zoom, 0).cut_bottom((40 if view.secrets else 30) * zoom)
    canvas.box(head.inset(3), theme.CREAM if lit else theme.faded(colour, 66), 9, shaded=lit)
    _heading(canvas, head.inset(6 * zoom, 3 * zoom), known, row, lit, zoom)
    gap = known.gap(row)
    _cards(canvas, room.cut_bottom(3 * zoom)[1], known, row, gap)
    _footing(canvas, foot.inset(0, 4 * zoom).moved(0, -2 * zoom), known, row, gap, zoom)


def _heading(
    canvas: Canvas, rect: Rect, known: Knowledge, row: int, lit: bool, zoom: float
) -> None:
    view, words = known.view, canvas.words
    place, rect = rect.cut_left(rect.h, 6 * zoom)
    known.avatar(canvas, place.inset(1), row)
    place, rect = rect.cut_right(28 * zoom, 3 * zoom)
    _emblem(canvas, place.middle(place.w, place.w), known, row)
    if row in view.options.masters:
        place, rect = rect.cut_right(24 * zoom, 2 * zoom)
        canvas.image(place, "cheers/master")
        _explain(canvas, known, ("master", row), place, words("cheers_table.master_tip"))
    if row == view.virtual_row:
        _explain(canvas, known, "virtual", rect, words("cheers_table.virtual_tip"))
    elif row != view.seat and not view.secrets:
        place, rect = rect.cut_right(27 * zoom, 3 * zoom)
        _held(canvas, place.middle(place.w, 26 * zoom), known, Seat(row))
    ink = theme.INK if lit else theme.CREAM
    size = theme.BODY * zoom
    if canvas.text_width(known.name(row), size, "bold") > rect.w * 1.25:
        size = theme.SMALL * zoom
    canvas.text(rect.inset(0, 1), known.name(row), size, ink, "bold", may_cut=True)


def _explain(canvas: Canvas, known: Knowledge, id: Hashable, rect: Rect, tip: str) -> None:
    """A tooltip, unless the whole panel is wanted as a target."""
    if not known.aims:
        canvas.spot(Spot(id, rect, tip=tip, focusable=False))


def _emblem(canvas: Canvas, rect: Rect, known: Knowledge, row: int) -> None:
    stage, team = known.stage, known.team(row)
    guess = known.guessed_team(row) if team is None else None
    cards.emblem(canvas, rect, team if guess is None else guess)
    if guess is not None:
        cards.emblem(canvas, Rect.around((rect.x + 2, rect.bottom - 6), 15, 15), None)
    if team is not None:
        _explain(canvas, known, ("team", row), rect, canvas.words(team_term(team)))
    elif stage.seat is not None and not stage.veiled and not known.aims:
        following = 0 if guess is None else guess + 1
        note = str(following) if following < known.view.options.team_count else ""
        tip = canvas.words("cheers_table.guess_team")
        canvas.spot(Spot(("team", row), rect, partial(stage.note, ("team", row), note), tip))


def _held(canvas: Canvas, rect: Rect, known: Knowledge, seat: Seat) -> None:
    """A hand seen from the back, with its count."""
    count = known.view.hand_counts[seat]
    canvas.anchors["hand-of", seat] = rect
    places = cards.card_places(rect, max(1, count))
    for index, place in enumerate(places[:count]):
        cards.draw_card(canvas, place, cards.CardTag(("hand-of", seat), index, None))
    top = places[-1]
    canvas.box(top, theme.rgb(0x14484E), 3, border=theme.GOLD)
    canvas.text(top, str(count), top.h * 0.52, theme.CREAM, "bold", "centre")
    tip = canvas.words("cheers_table.hand_count", n=count)
    _explain(canvas, known, ("hand-count", seat), rect, tip)


def _open_hand(canvas: Canvas, rect: Rect, hand: Cards, seat: Seat) -> None:
    canvas.box(rect.inset(-2), theme.rgb(0x14484E), 6)
    mark, rect = rect.cut_left(rect.h * 0.55, 2)
    canvas.icon(mark.middle(mark.w, mark.w), "cards")
    canvas.anchors["hand-of", seat] = rect
    for index, place in enumerate(cards.card_places(rect, len(hand), 1, centred=False)):
        cards.draw_card(canvas, place, cards.CardTag(("hand-of", seat), index, hand[index]))


def _cards(canvas: Canvas, rect: Rect, known: Knowledge, row: int, gap: Gap | None) -> None:
    view, stage, row_cards = known.view, known.stage, known.view.rows[row]
    aim = known.aims.get(("row", row)) if canvas.over(("row", row)) else None
    arriving, partners = _arriving(aim), aim.partners if aim else ()
    if view.toast and view.phase == "clink" and row == view.focus:
        partners = toast_partners(row_cards, view.toast.cards[0])
    h = min(rect.h, rect.w / (1 + _LEAST_SHOWN * (ROW_LIMIT - 1)) / cards.CARD_SHAPE)
    count = max(ROW_LIMIT, len(row_cards) + (arriving is not None))
    places = cards.card_places(rect.middle(rect.w, h), count)
    if len(row_cards) < ROW_LIMIT:
        _empty_places(canvas, places, len(row_cards))
    # A panel that is waiting for a card is one big target, cards and all.
    clickable = stage.asked and ("row", row) not in stage.picker.offered
    clickable &= not stage.picker.selection or row in (view.seat, view.focus)
    # A previewed match is lifted over its neighbours.
    for index in sorted(
        range(len(row_cards)), key=lambda i: aim is not None and row_cards[i] in partners
    ):
        card, place, pick = row_cards[index], places[index], ("card", row, index)
        matches = card in partners
        if matches or pick in stage.picker.selection:
            place = place.moved(0, -4)
        if clickable and view.phase != "give":
            stage.target(canvas, pick, place, radius=5, drag=cards.face(card))
        canvas.anchors[pick] = place
        cards.draw_card(canvas, place, cards.CardTag(("row", row), index, card))
        if partners and not matches:
            cards.dim(canvas, place)
        elif matches and aim:
            cards.outline(canvas, place)
        if known.wins_by_leaving(pick):
            cards.mark_winning(canvas, place)
        elif gap and card in gap.unwanted:
            cards.mark_unwanted(canvas, place)
    if arriving is not None:
        canvas.sprite(places[len(row_cards)], cards.face(arriving), 150)


def _arriving(aim: Aim | None) -> Card | None:
    if aim and not aim.partners and isinstance(aim.action, Play | Push | Give):
        return aim.action.card
    return None


def _empty_places(canvas: Canvas, places: list[Rect], taken: int) -> None:
    """A coaster for each card that the row still has room for."""
    step = places[1].x - places[0].x
    side = min(step, places[0].w) * 0.72
    for place in places[taken:]:
        shown = place.cut_right(min(step, place.w))[0]
        ring = theme.faded(theme.GOLD, 44)
        canvas.box(shown.middle(side, side), theme.rgb(0, 50), side / 2, border=ring, line=1.5)


def _footing(
    canvas: Canvas, rect: Rect, known: Knowledge, row: int, gap: Gap | None, zoom: float
) -> None:
    view = known.view
    if view.secrets and row != view.virtual_row:
        place, rect = rect.cut_right(rect.h * (cards.CARD_SHAPE * 4 + 0.6), 8)
        _open_hand(canvas, place, view.secrets.hands[row], Seat(row))
    if view.secrets and (goal := known.goal(row)) and gap:
        _open_goal(canvas, rect, goal, gap)
        return
    if label := _label(known, row):
        key, fill, ink = label
        text, size = canvas.words(key), theme.SMALL * zoom
        wide = min(rect.w * 0.36, canvas.text_width(text, size, "bold") + 18 * zoom)
        place, rect = rect.cut_right(wide, 4)
        canvas.box(place, fill, place.h / 2, border=ink if fill == theme.CLEAR else fill, line=1.5)
        canvas.text(place.inset(6, 1), text, size, ink, "bold", "centre")
    if gap:
        canvas.anchors["tracker", row] = rect
        _tracker(canvas, rect, known, row, gap, zoom)
    elif (team := known.team(row)) is not None:
        text = canvas.words(team_term(team))
        if view.seat is not None and row != view.seat:
            side = "cheers_table.ally" if team == view.team else "cheers_table.rival"
            text = canvas.words(side, team=text)
        canvas.text(rect, text, theme.SMALL * zoom, cards.team_colour(team))
    elif row != view.seat:
        guess = known.guessed_team(row)
        text = canvas.words("cheers_table.team_unknown")
        if guess is not None:
            text = canvas.words("cheers_table.team_guessed", team=canvas.words(team_term(guess)))
        canvas.text(rect, text, theme.SMALL * zoom, cards.SAND)


def _label(known: Knowledge, row: int) -> tuple[str, Colour, Colour] | None:
    view, aim = known.view, known.aims.get(("row", row))
    if aim and aim.wins:
        return "cheers_table.tag.wins", theme.BRIGHT_GOLD, theme.INK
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
    return ("cheers_table.tag.next", theme.CLEAR, theme.CREAM) if row == view.next_player else None


def _tracker(canvas: Canvas, rect: Rect, known: Knowledge, row: int, gap: Gap, zoom: float) -> None:
    size, certain = theme.SMALL * zoom, known.goal(row) is not None
    if not gap.missing:
        if gap.unwanted:
            text = canvas.words("cheers_table.must_go", n=len(gap.unwanted))
            canvas.text(rect, text, size, cards.SAND)
        return
    label = canvas.words("cheers_table.needs" if certain else "cheers_table.may_need")
    widest = rect.w * 0.36
    if known.view.seat not in (None, row) and known.team(row) == known.view.team:
        # Nothing else on this panel says in words that it is a teammate's.
        longer = canvas.words("cheers_table.mate_needs")
        spare = rect.w - len(gap.missing) * rect.h * cards.CARD_SHAPE - 6
        if canvas.text_width(longer, size) < spare:
            label, widest = longer, spare
    place, rect = rect.cut_left(min(widest, canvas.text_width(label, size) + 1), 5)
    canvas.text(place, label, size, cards.SAND)
    places = cards.card_places(rect.inset(0, -1), len(gap.missing), 2, centred=False)
    for kind, place in zip(gap.missing, places, strict=True):
        canvas.sprite(place, cards.token(kind))


def _open_goal(canvas: Canvas, rect: Rect, goal: Goal, gap: Gap) -> None:
    """The whole goal, with a tick on each glass that the row has."""
    missing = list(gap.missing)
    places = cards.card_places(rect, len(goal), 2, centred=False)
    for kind, place in zip(goal, places, strict=True):
        canvas.sprite(place, cards.token(kind), 120 if kind in missing else 255)
        if kind in missing:
            missing.remove(kind)
        else:
            tick = Rect.around((place.centre[0], place.bottom - 5), place.w * 0.55, place.w * 0.55)
            cards.seal(canvas, tick, "check", theme.TEAL, theme.INK)
