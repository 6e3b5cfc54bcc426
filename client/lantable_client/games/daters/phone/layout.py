"""The whole table in portrait: the others above, and all that a thumb needs at the bottom."""

from lantable_client.games.daters import cards, knowledge, last_move, picks, wording
from lantable_client.games.daters.board import piles, prompt
from lantable_client.games.daters.board.centre import date_to_show
from lantable_client.games.daters.phone import centre, hand, seats
from lantable_client.games.daters.phone.places import GAP, SHOWN_HAND, places_for
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_rules.game import Seat
from lantable_rules.games.daters.view import View

_POWER_WIDTH = 57


def draw_table(canvas: Canvas, area: Rect, stage: Stage) -> None:
    view: View = stage.view
    at, roles = places_for(area, view), knowledge.known_roles(view)
    (date, draft), move = date_to_show(canvas, stage), last_move.last_move(stage)
    centre.draw_centre(canvas, at.centre, stage, date, draft, move)
    for seat, rect in at.seats.items():
        seats.draw_seat(canvas, rect, stage, seat, roles[seat])
        if view.secrets:
            below = Rect(rect.x, rect.bottom + 2, rect.w, SHOWN_HAND - 3)
            hand.draw_shown_hand(canvas, below, seat, view.secrets.hands[seat])
    pile, caption = at.caption.cut_left(theme.PHONE_TARGET, 2)
    discards, caption = caption.cut_right(theme.PHONE_TARGET, 2)
    _draw_piles(canvas, pile, discards, stage)
    centre.draw_caption(canvas, caption, stage, date, move)
    canvas.anchors["banner"] = at.caption
    if view.seat is not None and at.hand and at.goal:
        _draw_goal(canvas, _draw_powers(canvas, at.goal, stage), stage, view.seat)
        hand.draw_hand(canvas, at.hand, stage, view.seat)
    prompt.draw_prompt(canvas, at.prompt, stage)


def _draw_piles(canvas: Canvas, pile: Rect, discards: Rect, stage: Stage) -> None:
    view: View = stage.view
    words = canvas.words
    latest = wording.card_names(words, view.discards[:-6:-1])
    title = words("daters_table.discards" if latest else "daters_table.no_discards")
    tip = f"{title}\n{latest}".strip()
    canvas.spot(Spot("discards", discards, tip=tip, label=title))
    canvas.spot(Spot("deck", pile, tip=words("daters_table.pile", n=view.pile_size)))
    for tag, rect, count, top in (
        ("deck", pile, view.pile_size, cards.back() if view.pile_size else None),
        ("discards", discards, len(view.discards), view.discards and cards.icon(view.discards[-1])),
    ):
        place = canvas.anchors[tag] = rect.middle(48 * cards.SHAPE, 48)
        canvas.box(place, theme.PANEL, 4, border=theme.LIT)
        if top:
            canvas.sprite(place, top)
        else:
            canvas.icon(
                place.inset(8).moved(0, -6), "cards" if rect is pile else "trash", theme.DIM
            )
        number = place.cut_bottom(15)[0].inset(3, 0)
        canvas.box(number, theme.faded(theme.NIGHT, 230), 7)
        canvas.text(number, str(count), 12, weight="bold", align="centre")


def _draw_powers(canvas: Canvas, room: Rect, stage: Stage) -> Rect:
    """Returns the room that is left. The Matchmaker's three are never of use together."""
    picker, powers = stage.picker, list(piles.powers(stage.view))
    live = [power for power in powers if picker.uses(power.pick)]
    if stage.view.seat == stage.view.matchmaker:
        powers = live or [power for power in powers if power.pick == picks.GRACE]
    for power in powers:
        place, room = room.cut_right(_POWER_WIDTH, GAP)
        label, tip = canvas.words(f"daters_table.power.{power.pick}"), canvas.words(power.tip_key)
        stage.target(canvas, power.pick, place, radius=9, tip=tip, label=label)
        canvas.box(place, theme.RAISED if power in live else theme.PANEL, 9, border=theme.LIT)
        art, name = place.middle(place.w, 58).cut_top(40, 2)
        canvas.image(art, f"daters/{power.art}")
        canvas.text(name, label, 12, weight="bold", align="centre")
        if power not in live:
            canvas.box(place, theme.faded(theme.PANEL, 120), 9)
    return room


def _draw_goal(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat) -> None:
    words, role = canvas.words, stage.view.roles[seat]
    canvas.anchors["goal"] = rect
    canvas.box(rect, theme.faded(theme.NIGHT, 235), 9, border=theme.faded(theme.GOLD, 150))
    room = rect.inset(5, 2.5)
    if role is None:
        canvas.text(room, words("daters_table.veiled"), 13, theme.MUTED, align="centre")
        return
    canvas.spot(Spot("goal", rect, tip=words(role.goal_term)))
    heading, room = room.cut_top(14, 2)
    mark, heading = heading.cut_left(15, 3)
    canvas.image(mark, cards.role_art(role))
    canvas.text(heading, words(role.term), 12, theme.GOLD, "bold")
    canvas.text(room, words(f"daters_table.short_goal.{role.name.lower()}"), 13)
