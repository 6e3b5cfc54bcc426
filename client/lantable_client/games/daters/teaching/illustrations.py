"""The rule book's pictures, made of the table's own parts. Each is 640 wide."""

from lantable_client.games.daters import cards
from lantable_client.games.daters.board import centre
from lantable_client.games.daters.board.places import CENTRE
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect, Transform
from lantable_rules.games.daters.cards import ADDONS, DECK, Card, Kind, Polarity
from lantable_rules.games.daters.roles import Ending, Role, Side, Sign

_COUPLES = (
    (Role.MALE_LEAD, Role.FEMALE_LEAD, Ending.LEADS),
    (Role.MALE_SUITOR, Role.FEMALE_LEAD, Ending.MALE_SUITOR),
    (Role.MALE_LEAD, Role.FEMALE_SUITOR, Ending.FEMALE_SUITOR),
    (Role.MALE_SUITOR, Role.FEMALE_SUITOR, None),
)


def cover(canvas: Canvas, rect: Rect) -> None:
    canvas.image(rect.inset(0, 6), "daters/cover", fit="cover")


def overview(canvas: Canvas, rect: Rect) -> None:
    roles, charm, match = _steps(canvas, rect, "secret", "charm", "match")
    for role, x in ((None, -52), (None, 52), (Role.FEMALE_LEAD, 0)):
        side = 66 if role is None else 88
        canvas.image(roles.middle(side, side).moved(x, 0), cards.role_art(role))
    _fan(canvas, charm.cut_top(76)[0], Kind.INVITE, Kind.ROSES)
    cards.hearts(canvas, charm.cut_bottom(20)[0].middle(126, 20), 4)
    canvas.image(match, "daters/match-point")


def roles(canvas: Canvas, rect: Rect) -> None:
    for role, cell in zip(Role, rect.inset(8, 14).columns(len(Role), 6), strict=True):
        name, emblem = cell.cut_bottom(24, 6)
        canvas.image(emblem, cards.role_art(role))
        canvas.text(name, canvas.words(role.term), weight="bold", align="centre")


def turn(canvas: Canvas, rect: Rect) -> None:
    draw, play, keep = _steps(canvas, rect, "draw", "play", "keep")
    for place in draw.middle(116, draw.h).fan(2, draw.h * cards.SHAPE, 0):
        canvas.sprite(place, cards.back())
    _fan(canvas, play, Kind.GOSSIP, Kind.INVITE)
    _fan(canvas, keep, Kind.BUSY, Kind.BREAK_UP, Kind.ROSES)


def date(canvas: Canvas, rect: Rect) -> None:
    words, room = canvas.words, rect.inset(8)
    at = Transform(*room.middle(room.h * CENTRE[0] / CENTRE[1], room.h)[:2], room.h / CENTRE[1])
    partners = (
        centre.Partner(words("daters_book.inviter"), Side.MEN, 2),
        centre.Partner(words("daters_book.guest"), Side.WOMEN, 3),
    )
    title, caption = (
        words("daters_table.date.objection"),
        words("daters_table.prospect.each", his=1),
    )
    picture = centre.date_picture(centre.DatePanel(title, caption, partners), words.language)
    canvas.sprite(at(Rect(0, 0, *CENTRE)), picture)
    for number, portrait in enumerate(centre.PORTRAITS):
        canvas.image(at(portrait), f"common/avatar-{number}")
    canvas.sprite(at(centre.ADDON_SLOTS[0]), cards.face(_usual(Kind.ROSES), words.language))
    _fan(canvas, room.cut_left(140)[0].middle(140, 130), Kind.INVITE)
    _fan(canvas, room.cut_right(140)[0].middle(140, 130), Kind.BREAK_UP)


def matchmaker(canvas: Canvas, rect: Rect) -> None:
    words = canvas.words
    emblems = {
        cards.role_art(Role.MATCHMAKER): words(Role.MATCHMAKER.term),
        **{f"daters/{p}": words(f"daters_table.power.{p}") for p in ("petition", "grace", "wrath")},
    }
    for (art, label), cell in zip(emblems.items(), rect.inset(30, 12).columns(4), strict=True):
        name, emblem = cell.cut_bottom(24, 4)
        canvas.image(emblem, art)
        canvas.text(name, label, weight="bold", align="centre")


def endings(canvas: Canvas, rect: Rect) -> None:
    words = canvas.words
    for (man, woman, ending), row in zip(_COUPLES, rect.inset(10).rows(4, 6), strict=True):
        canvas.box(row, theme.PANEL if ending is None else cards.CRIMSON, 10)
        first, room = row.inset(8, 3).cut_left(140)
        heart, room = room.cut_left(26, 12)
        second, room = room.cut_left(150, 6)
        canvas.image(heart, "daters/heart-broken" if ending is None else "daters/heart-full")
        for role, cell in ((man, first), (woman, second)):
            emblem, name = cell.cut_left(cell.h, 6)
            canvas.image(emblem, cards.role_art(role))
            canvas.text(name, words(role.term), theme.SMALL, weight="bold")
        result = words(f"daters_book.result.{'none' if ending is None else ending.name.lower()}")
        canvas.text(room, result, 14, theme.BRIGHT_GOLD, "bold")


def basics_and_skills(canvas: Canvas, rect: Rect) -> None:
    _card_list(canvas, rect, [kind for kind in Kind if kind not in ADDONS], 3, theme.SMALL - 1)


def addons(canvas: Canvas, rect: Rect) -> None:
    _card_list(canvas, rect, list(ADDONS), 2, theme.BODY)


def signs(canvas: Canvas, rect: Rect) -> None:
    for sign, cell in zip(Sign, _grid(rect, len(Sign), 2), strict=True):
        emblem, room = cell.cut_left(46, 10)
        canvas.image(emblem, cards.sign_art(sign))
        name, text = room.cut_top(20, 4)
        canvas.text(name, canvas.words(sign.term), colour=theme.GOLD, weight="bold")
        canvas.text(text, canvas.words(sign.text_term), theme.SMALL, vertical="top")


def _usual(kind: Kind) -> Card:
    """The kind's commoner face."""
    return Card(kind, max(Polarity, key=DECK.default[kind].__getitem__))


def _fan(canvas: Canvas, rect: Rect, *kinds: Kind) -> None:
    wide = min(rect.h * cards.SHAPE, rect.w / len(kinds) - 3)
    places = rect.middle(rect.w, wide / cards.SHAPE).fan(len(kinds), wide, 4)
    for kind, place in zip(kinds, places, strict=True):
        canvas.sprite(place, cards.face(_usual(kind), canvas.words.language))


def _steps(canvas: Canvas, rect: Rect, *names: str) -> list[Rect]:
    """Captions with arrows between them. Returns the room above each."""
    rooms: list[Rect] = []
    for name, cell in zip(names, rect.inset(4, 10).columns(len(names), 22), strict=True):
        caption, room = cell.cut_bottom(36, 4)
        text = canvas.words(f"daters_book.step.{name}")
        canvas.text(caption, text, 14, theme.BRIGHT_GOLD, "bold", "centre")
        if rooms:
            canvas.icon(Rect(room.x - 22, room.y, 22, room.h), "right", theme.GOLD)
        rooms.append(room)
    return rooms


def _grid(rect: Rect, count: int, across: int) -> list[Rect]:
    rows = rect.inset(8).rows(count // across, 8)
    return [cell for row in rows for cell in row.columns(across, 8)]


def _card_list(canvas: Canvas, rect: Rect, kinds: list[Kind], across: int, size: float) -> None:
    words = canvas.words
    for kind, cell in zip(kinds, _grid(rect, len(kinds), across), strict=True):
        picture, room = cell.cut_left(cell.h * cards.SHAPE, 7)
        canvas.sprite(picture, cards.face(_usual(kind), words.language))
        name, room = room.cut_top(size + 7, 4)
        canvas.text(name, words(kind.term), size + 2, theme.GOLD, "bold")
        counts, room = room.cut_bottom(size + 4, 2)
        canvas.text(room, words(kind.text_term), size, vertical="top")
        for polarity, half in zip(Polarity, counts._replace(w=size * 8).columns(2), strict=True):
            mark, number = half.cut_left(half.h, 3)
            canvas.image(mark, cards.polarity_art(polarity))
            canvas.text(number, f"×{DECK.default[kind][polarity]}", size, theme.MUTED, "bold")
