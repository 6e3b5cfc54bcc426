"""The rule book's illustrations, made of the table's own cards."""

from collections.abc import Sequence

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.teaching.notation import card, card_list, goal
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.cheers.cards import GLASS_NAMES, GLASSES, Card, Cards
from lantable_rules.games.cheers.goals import gap, meets

_GOAL = goal("GRBYY")


def overview(canvas: Canvas, rect: Rect) -> None:
    aim, twist = rect.inset(14).rows(2, 4)
    wanted, rest = aim.cut_left(240)
    arrow, row = rest.cut_left(44)
    cards.tokens(canvas, _captioned(canvas, wanted, "cheers_book.figure.goal"), _GOAL)
    _arrow(canvas, arrow.cut_bottom(42)[1])
    _row(canvas, _captioned(canvas, row, "cheers_book.figure.row"), card_list("Gb Rp By Yr Yg"))
    toast(canvas, twist.inset(-14))


def anatomy(canvas: Canvas, rect: Rect) -> None:
    words = canvas.words
    labels, rest = rect.inset(14, 20).cut_left(110, 22)
    sample, kinds = rest.cut_left(rest.h * cards.SHAPE, 24)
    kinds = kinds.middle(kinds.w, 160)
    canvas.sprite(sample, cards.face(card("Gr")))
    badge = cards.small_glass_of(sample)
    callouts = {
        "cheers_book.figure.small": (badge.x, badge.centre[1]),
        "cheers_book.figure.big": (sample.centre[0] - 8, sample.y + sample.h * 0.56),
    }
    for key, (x, y) in callouts.items():
        place = Rect(labels.x, y - 22, labels.w, 44)
        canvas.text(place, words(key), theme.BODY, theme.CREAM, "bold", "right")
        canvas.box(Rect(labels.right + 6, y - 1, x - labels.right - 6, 2), theme.TEAL)
        canvas.box(Rect.around((x, y), 8, 8), theme.TEAL, 4)
    for kind, column in zip(GLASSES, kinds.columns(len(GLASSES)), strict=True):
        name, column = column.cut_bottom(22, 4)
        mark, column = column.cut_bottom(30, 6)
        cards.glass(canvas, column, kind)
        cards.badge(canvas, mark, kind)
        text = words(f"cheers.deck.{GLASS_NAMES[kind]}")
        canvas.text(name, text, theme.SMALL, cards.SAND, align="centre")


def teams(canvas: Canvas, rect: Rect) -> None:
    order, virtual = rect.inset(14).cut_left(430, 20)
    room = _captioned(canvas, order, "cheers_book.figure.order")
    for seat, place in enumerate(room.middle(room.w, 76).fan(4, 76, 40)):
        _player(canvas, place, f"common/avatar-{seat}", seat % 2)
        if seat:
            _arrow(canvas, Rect(place.x - 40, place.y, 40, place.h))
    room = _captioned(canvas, virtual, "cheers_table.virtual")
    _player(canvas, room.middle(76, 76), "cheers/virtual", 1)


def moves(canvas: Canvas, rect: Rect) -> None:
    play, push, discard = rect.inset(14, 10).rows(3, 8)
    source, target = _before_and_after(canvas, play, "cheers_book.figure.play")
    _fanned(canvas, source, card_list("Pr Yb Bg"))
    _at_seat(canvas, target, card_list("Yp Bg"), 1)
    source, target = _before_and_after(canvas, push, "cheers_book.figure.push")
    _at_seat(canvas, source, card_list("Ry Pg"), 0)
    _at_seat(canvas, target, card_list("Yp Pg"), 1)
    source, target = _before_and_after(canvas, discard, "cheers_book.figure.discard")
    _fanned(canvas, source, card_list("Pr Yb Bg"))
    _fanned(canvas, target, (None,) * 3)


def toast(canvas: Canvas, rect: Rect) -> None:
    match, clink, gifts = rect.inset(14).columns(3, 8)
    red, green = card_list("Rb Gr")
    cards.toasting(canvas, _captioned(canvas, match, "cheers_book.figure.match"), red, green)
    canvas.image(_captioned(canvas, clink, "cheers_book.figure.clink"), "cheers/clink")
    room = _captioned(canvas, gifts, "cheers_book.figure.gifts")
    for seat, (gift, strip) in enumerate(zip((red, green), room.rows(2, 4), strict=True)):
        left, arrow, right = strip.middle(min(strip.w, strip.h * 3), strip.h).columns(3)
        canvas.sprite(cards.upright(left)[0], cards.face(gift))
        _arrow(canvas, arrow)
        _player(canvas, right.middle(right.w * 0.9, right.w * 0.9), f"common/avatar-{seat}", seat)


def verdicts(canvas: Canvas, rect: Rect) -> None:
    wanted, room = rect.inset(10, 14).cut_left(116, 14)
    wanted = _captioned(canvas, wanted.middle(wanted.w, 150), "cheers_table.your_goal")
    cards.goal_tokens(canvas, wanted, _GOAL)
    examples = {
        "cheers_book.figure.spare": card_list("Gb Rp By Bg Yr Yg"),
        "cheers_book.figure.stranger": card_list("Gb Rp By Yr Yg Pb"),
        "cheers_book.figure.short": card_list("Gb Gy Rp By Yr"),
    }
    for (key, row), strip in zip(examples.items(), room.rows(3, 7), strict=True):
        shown, strip = strip.cut_left(320, 10)
        places = cards.card_places(shown, len(row), 2, centred=False)
        for face, place in zip(row, places, strict=True):
            canvas.sprite(place, cards.face(face))
            if face in gap(row, _GOAL).unwanted:
                cards.mark_unwanted(canvas, place)
        mark, strip = strip.cut_left(26, 8)
        if meets(row, _GOAL):
            cards.seal(canvas, mark.middle(26, 26), "trophy", theme.GOLD, theme.INK)
        else:
            cards.seal(canvas, mark.middle(26, 26), "close", theme.RAISED)
        canvas.text(strip, canvas.words(key), theme.SMALL)


def variants(canvas: Canvas, rect: Rect) -> None:
    master, masquerade = rect.inset(14).columns(2, 30)
    room = _captioned(canvas, master, "cheers_book.figure.master")
    portrait, known = room.cut_left(84, 12)
    _player(canvas, portrait.middle(76, 76), "common/avatar-4", 0)
    canvas.image(
        Rect.around((portrait.right - 12, portrait.centre[1] + 26), 36, 36), "cheers/master"
    )
    cards.tokens(canvas, known, _GOAL)
    room = _captioned(canvas, masquerade, "cheers_book.figure.masquerade")
    for seat, place in enumerate(room.middle(room.w, 76).fan(3, 76, 18)):
        _player(canvas, place, f"common/avatar-{5 + seat}", None if seat else 1)


def cover(canvas: Canvas, rect: Rect) -> None:
    canvas.image(rect.inset(10), "cheers/cover")


def _captioned(canvas: Canvas, rect: Rect, key: str) -> Rect:
    caption, room = rect.cut_bottom(36, 8)
    canvas.text(caption, canvas.words(key), theme.SMALL, cards.SAND, "bold", "centre", "top")
    return room


def _arrow(canvas: Canvas, rect: Rect) -> None:
    canvas.icon(rect.middle(24, 24), "right", theme.GOLD)


def _player(canvas: Canvas, rect: Rect, art: str, team: int | None) -> None:
    canvas.image(rect, art)
    cards.emblem(canvas, Rect(rect.x - 6, rect.y - 4, rect.w * 0.46, rect.w * 0.46), team)


def _row(canvas: Canvas, rect: Rect, row: Cards) -> None:
    for face, place in zip(row, cards.upright(rect, len(row)), strict=True):
        canvas.sprite(place, cards.face(face))


def _fanned(canvas: Canvas, rect: Rect, row: Sequence[Card | None]) -> None:
    for face, place in zip(row, cards.card_places(rect.inset(0, 5), len(row)), strict=True):
        canvas.sprite(place, cards.face(face))


def _at_seat(canvas: Canvas, rect: Rect, row: Cards, avatar: int) -> None:
    canvas.box(rect, cards.LIT_WOOD, 8, border=cards.BRASS)
    owner, room = rect.inset(8, 0).cut_left(40, 4)
    canvas.image(owner, f"common/avatar-{avatar}")
    _fanned(canvas, room, row)


def _before_and_after(canvas: Canvas, rect: Rect, key: str) -> tuple[Rect, Rect]:
    caption, rest = rect.cut_left(190, 14)
    canvas.text(caption, canvas.words(key), theme.BODY, cards.SAND, "bold")
    source, target = rest.columns(2, 44)
    _arrow(canvas, rest)
    return source, target
