"""The moments that take over the centre of the table: at most one for each step."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lantable_client.games.daters import cards
from lantable_client.games.daters.board.centre import PORTRAITS
from lantable_client.games.daters.board.places import CENTRE
from lantable_client.games.daters.last_move import LastMove, parts_of
from lantable_client.games.daters.phone import banners as phone
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.animation import MOMENT
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect, Size
from lantable_client.ui.nodes import Picture
from lantable_rules.game import Seat
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.cards import Card
from lantable_rules.games.daters.roles import Role

_LONG = 2.2
_MOMENTS: dict[type[ev.Event], str] = {
    ev.Objected: "break_up",
    ev.Sheltered: "sheltered",
    ev.SteppedIn: "cut_in",
    ev.Declined: "busy",
    ev.PetitionRefused: "refused",
    ev.Gave: "grace",
    ev.DateSucceeded: "date",
}


class Banner(NamedTuple):
    picture: Picture
    seconds: float = MOMENT


def banner_for(events: Sequence[ev.Event], stage: Stage, small: Size | None) -> Banner | None:
    """The step's last notable event, which is how it came out. A phone gives its `small` room."""
    revealed = [event for event in events if isinstance(event, ev.Revealed)]
    if not revealed:
        return next(filter(None, (_banner(e, stage, small) for e in reversed(events))), None)
    title = stage.words(
        "daters_table.date.over" if stage.outcome else "daters_table.moment.suitors"
    )
    if small:
        return Banner(phone.unmasking(stage, small, title, revealed), _LONG)
    return Banner(_unmasking(stage, title, revealed), _LONG)


def _banner(event: ev.Event, stage: Stage, small: Size | None) -> Banner | None:
    words = stage.words
    match event:
        case ev.Invited(match_point=True) | ev.SteppedIn(match_point=True):
            return Banner(
                phone.match_point(stage, small) if small else _match_point(words.language)
            )
        case ev.DateSucceeded(inviter, guest) if not small:
            return Banner(_couple(stage, inviter, guest))
        case ev.SawHand(_, target, tuple() as hand):
            title = words(
                "daters_table.glimpse", name=stage.name(target), round=stage.view.turn.round
            )
            if small:
                return Banner(phone.spread(stage, small, title, hand), _LONG)
            return Banner(cards.spread(title, hand, words.language), _LONG)
        case ev.SawRole(_, target, Role() as role) if not stage.secrets_hidden:
            move, seconds = LastMove(words(role.term), cards.role_art(role), target), _LONG
        case _:
            title_key, parts = _title_key(event), parts_of(event)
            if not (title_key and parts):
                return None
            move, seconds = LastMove(words(title_key), *parts), MOMENT
    return Banner(phone.notice(stage, small, move) if small else _notice(stage, move), seconds)


def _title_key(event: ev.Event) -> str | None:
    if isinstance(event, ev.SkillPlayed):
        return event.card.kind.term
    name = "wrath" if getattr(event, "wrath", False) else _MOMENTS.get(type(event))
    return name and f"daters_table.moment.{name}"


@cache
def charm_badge(change: int) -> Picture:
    canvas = Canvas.blank((72, 36))
    fill, ink = (theme.CREAM, cards.CRIMSON) if change > 0 else (theme.NIGHT, theme.CREAM)
    canvas.box(canvas.rect, fill, 18, border=cards.THREAD, line=2)
    canvas.image(Rect(7, 5, 26, 26), "daters/heart-full" if change > 0 else "daters/heart-broken")
    canvas.text(Rect(33, 4, 32, 28), f"{change:+}", 21, ink, "bold", "centre")
    return canvas.picture()


def _backdrop(language: str, *, grand: bool = False) -> Canvas:
    canvas = Canvas.blank(CENTRE, language)
    fill = cards.CRIMSON if grand else cards.PLUM
    canvas.box(canvas.rect, fill, 18, border=theme.BRIGHT_GOLD, line=3.5 if grand else 2)
    return canvas


def _headline(canvas: Canvas, rect: Rect, text: str) -> None:
    canvas.text(rect, text, 30, theme.BRIGHT_GOLD, "display", "centre")


def _name(canvas: Canvas, rect: Rect, name: str) -> None:
    canvas.text(rect, name, theme.BODY, weight="bold", align="centre", may_cut=True)


def _notice(stage: Stage, move: LastMove) -> Picture:
    title, art, seat, target = move
    language = stage.words.language
    canvas = _backdrop(language)
    picture, room = canvas.rect.inset(16).cut_left(134, 10)
    canvas.glow(picture.middle(80, 80), theme.faded(cards.THREAD, 130), 40, 36)
    if isinstance(art, Card):
        canvas.sprite(picture, cards.face(art, language))
    else:
        canvas.image(picture, art)
    heading, room = room.cut_top(76, 4)
    _headline(canvas, heading, title)
    people = (seat,) if target is None else (seat, target)
    for each, column in zip(people, room.columns(len(people), 8), strict=True):
        portrait, name = column.cut_top(54, 2)
        stage.avatar(canvas, portrait.middle(52, 52), each)
        _name(canvas, name, stage.name(each))
    if target is not None:
        canvas.icon(room.cut_top(54)[0].middle(26, 26), "right", theme.GOLD)
    return canvas.picture()


@cache
def _match_point(language: str) -> Picture:
    canvas = _backdrop(language, grand=True)
    canvas.image(Rect.around((192, 88), 240, 160), "daters/match-point")
    _headline(canvas, Rect(14, 164, 356, 44), canvas.words("daters_table.match_point"))
    return canvas.picture()


def _couple(stage: Stage, *partners: Seat) -> Picture:
    canvas = _backdrop(stage.words.language)
    canvas.glow(Rect.around((192, 90), 200, 50), theme.faded(cards.THREAD, 110), 25, 40)
    canvas.curve((130, 84), (192, 136), (254, 84), cards.THREAD, 4)
    canvas.image(Rect.around((192, 84), 64, 64), "daters/heart-full")
    for x, y, side in ((152, 34, 22), (226, 28, 30), (44, 70, 26), (340, 96, 22)):
        canvas.image(Rect.around((x, y), side, side), "common/sparkle")
    for seat, portrait in zip(partners, PORTRAITS, strict=True):
        stage.avatar(canvas, portrait.inset(-4), seat)
        _name(canvas, Rect.around((portrait.centre[0], 141), 150, 34), stage.name(seat))
    _headline(canvas, Rect(14, 162, 356, 44), canvas.words("daters_table.moment.date"))
    return canvas.picture()


def _unmasking(stage: Stage, title: str, revealed: Sequence[ev.Revealed]) -> Picture:
    words, over = stage.words, stage.outcome is not None
    canvas = _backdrop(words.language, grand=over)
    _headline(canvas, Rect(14, 10, 356, 42), title)
    art = "daters/heart-full" if over else "daters/heart-broken"
    canvas.image(Rect.around((192, 102), 56, 56), art)
    for event, x in zip(revealed, (100, 284), strict=True):
        canvas.image(Rect.around((x, 102), 92, 92), cards.role_art(event.role))
        role = Rect.around((x, 162), 170, 24)
        canvas.text(role, words(event.role.term), theme.LEAD, theme.BRIGHT_GOLD, "bold", "centre")
        _name(canvas, Rect.around((x, 192), 170, 34), stage.name(event.seat))
    return canvas.picture()
