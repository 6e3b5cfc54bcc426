"""A player's plate: name, side, charm, sign, hand count, and what is known or guessed of them."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from typing import NamedTuple

from lantable_client.games.daters import cards, wording
from lantable_client.games.daters.board.places import PLATE
from lantable_client.games.daters.knowledge import next_seat
from lantable_client.i18n import Words
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect, Transform
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_rules.game import Seat
from lantable_rules.games.daters.cards import Card
from lantable_rules.games.daters.roles import FULL_CHARM, LEADS, Role, Side, Sign
from lantable_rules.games.daters.view import View

_AVATAR = Rect(7, 7, 42, 42)
_SIDE = Rect(7, 50, 20, 20)
_HEARTS = Rect(31, 51, 109, 18)
_CARDS = Rect(148, 50, 14.3, 20)
_CHIP = Rect(6, 73, 174, 22)
_BADGE = 25
_NEXT_GUESS = {"": "lead", "lead": "suitor", "suitor": ""}
TAGS = {
    "turn": (theme.CREAM, theme.INK, "play"),
    "next": (theme.NIGHT, theme.CREAM, "right"),
    "winner": (theme.BRIGHT_GOLD, theme.INK, "trophy"),
}
"""Each tag's fill, ink and icon."""


class Plate(NamedTuple):
    name: str
    side: Side
    charm: int
    hand_size: int
    sign: Sign | None = None
    role: Role | None = None
    guess: str | None = None
    """`None` where no guess can be pinned."""
    glimpsed: bool = False

    @property
    def ready(self) -> bool:
        """A date with them can be a match point."""
        return self.charm == FULL_CHARM and self.side is not Side.MATCHMAKER

    @property
    def slots(self) -> tuple[Rect, Rect, Rect]:
        """The bottom row: the role, what Gossip showed and the sign."""
        sign, rest = _CHIP.cut_right(_BADGE * (self.sign is not None))
        glimpse, role = rest.cut_right(_BADGE * self.glimpsed)
        return role, glimpse.middle(22, 22).moved(1.5, 0), sign.middle(24, 24).moved(1.5, 0)


@lru_cache(maxsize=256)
def plate_picture(plate: Plate, language: str, text_scale: float = 1) -> Picture:
    """All but the portrait."""
    canvas = Canvas.blank(PLATE, language, text_scale)
    ink = cards.SIDE_INK[plate.side]
    canvas.box(canvas.rect, cards.SIDE_FILL[plate.side], 12, border=theme.faded(ink, 170))
    name = Rect(55, 11, 126, 36)
    roomy = canvas.text_width(plate.name, theme.LEAD, "bold") <= name.w
    canvas.text(name, plate.name, theme.LEAD if roomy else 14, weight="bold", may_cut=True)
    cards.side_mark(canvas, _SIDE, plate.side)
    if plate.ready:
        canvas.box(_HEARTS.inset(-2, -1.5), theme.NIGHT, 10, border=theme.BRIGHT_GOLD, line=1.5)
    cards.hearts(canvas, _HEARTS.inset(2, 1) if plate.ready else _HEARTS, plate.charm)
    canvas.icon(_CARDS.middle(19, 19), "cards", theme.CREAM)
    canvas.text(Rect(163, 50, 20, 20), str(plate.hand_size), weight="bold", align="centre")

    chip, glimpse, sign = plate.slots
    _draw_chip(canvas, chip, plate)
    if plate.glimpsed:
        canvas.box(glimpse, theme.CREAM, 11)
        canvas.icon(glimpse.inset(3), "eye", theme.INK)
    if plate.sign is not None:
        canvas.image(sign, cards.sign_art(plate.sign))
    return canvas.picture()


def _draw_chip(canvas: Canvas, chip: Rect, plate: Plate) -> None:
    words = canvas.words
    mark, label = chip.cut_left(22, 3)
    if plate.role is not None:
        lead = plate.role in LEADS
        canvas.box(chip, theme.GOLD if lead else theme.GLASS, 11)
        canvas.image(mark, cards.role_art(plate.role))
        canvas.text(label, words(plate.role.term), 13, theme.INK if lead else theme.CREAM, "bold")
    elif plate.guess:
        canvas.box(chip, theme.CREAM, 4)
        canvas.icon(mark.inset(3), "pin", cards.CRIMSON)
        canvas.text(label, words(f"daters_table.guess.{plate.guess}"), 13, theme.INK, "bold")
    elif plate.guess is None:
        canvas.image(mark, cards.role_art(None))
        canvas.text(label, words(plate.side.term), 13, theme.MUTED)
    else:
        canvas.box(chip, radius=11, border=theme.HAIRLINE)
        canvas.icon(mark.inset(4), "pin", theme.MUTED)
        text = words("daters_table.guess.none", side=words(plate.side.term))
        canvas.text(label, text, 12, theme.MUTED)


def plate_for(stage: Stage, seat: Seat, role: Role | None) -> Plate:
    view: View = stage.view
    guessing = role is None and view.seat not in (None, seat) and not stage.secrets_hidden
    return Plate(
        stage.name(seat),
        view.sides[seat],
        view.charm[seat],
        view.hand_sizes[seat],
        view.signs[seat],
        role,
        stage.noted(f"guess {seat}", _NEXT_GUESS) if guessing else None,
        any(glimpse.seat == seat for glimpse in view.glimpses),
    )


def spoken(words: Words, plate: Plate) -> str:
    """The plate as a screen reader says it."""
    who = words((plate.side if plate.role is None else plate.role).term)
    return words(
        "daters_table.seat", name=plate.name, who=who, charm=plate.charm, n=plate.hand_size
    )


def draw_seat(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat, role: Role | None) -> None:
    view: View = stage.view
    at, plate = Transform(rect.x, rect.y, rect.w / PLATE[0]), plate_for(stage, seat, role)
    radius, playing = 12 * at.scale, stage.outcome is None and seat == view.turn.seat
    canvas.glow(rect.moved(0, 2), theme.WHITE if playing else theme.SHADOW, radius, 7)
    label, previews = (
        spoken(canvas.words, plate),
        stage.picker.completes(("seat", seat)) is not None,
    )
    stage.target(canvas, ("seat", seat), rect, radius=radius, label=label, previews=previews)
    canvas.sprite(rect, plate_picture(plate, canvas.words.language, canvas.text_scale))
    if playing:
        canvas.box(rect, radius=radius, border=theme.CREAM, line=3 * at.scale)
    if view.date and seat in view.date.partners:
        canvas.box(at(_AVATAR.inset(-3)), cards.THREAD, 24 * at.scale)
    stage.avatar(canvas, at(_AVATAR), seat)
    canvas.anchors["place", seat] = at(Rect(0, -10, PLATE[0], PLATE[1] + 10))
    canvas.anchors["charm", seat] = at(_HEARTS)
    canvas.anchors["hand-of", seat] = at(_CARDS)
    _draw_tag(canvas, at, stage, seat)
    _add_details(canvas, at, stage, seat, plate)


def mark_move(canvas: Canvas, rect: Rect, art: str | Card) -> None:
    """Pins what they played to the plate of whoever made the last move."""
    at = Transform(rect.x, rect.y, rect.w / PLATE[0])
    place = at(Rect(56, -13, 26, 24))
    canvas.box(place.inset(-1.5 * at.scale), theme.CREAM, 4 * at.scale)
    if isinstance(art, Card):
        canvas.image(place, cards.card_art(art), fit="cover")
    else:
        canvas.image(place.inset(at.scale), art)  # It has clear parts, which "cover" would blacken.


def tag_for(stage: Stage, seat: Seat) -> str | None:
    view: View = stage.view
    if stage.outcome:
        return "winner" if seat in stage.outcome.winners else None
    return "turn" if seat == view.turn.seat else "next" if seat == next_seat(view) else None


def _draw_tag(canvas: Canvas, at: Transform, stage: Stage, seat: Seat) -> None:
    if kind := tag_for(stage, seat):
        canvas.sprite(at(Rect(88, -12, 90, 22)), _tag(kind, canvas.words.language))
    if seat == stage.view.seat:
        canvas.sprite(at(Rect(6, -12, 44, 18)), _you(canvas.words.language))


@lru_cache(maxsize=3)
def _you(language: str) -> Picture:
    canvas = Canvas.blank((44, 18), language)
    canvas.box(canvas.rect, theme.GOLD, 9)
    canvas.text(canvas.rect, canvas.words("daters_table.tag.you"), 13, theme.INK, "bold", "centre")
    return canvas.picture()


@lru_cache(maxsize=16)
def _tag(kind: str, language: str) -> Picture:
    canvas = Canvas.blank((90, 22), language)
    fill, ink, icon = TAGS[kind]
    canvas.box(canvas.rect, fill, 11, border=theme.CREAM)
    mark, label = canvas.rect.inset(7, 0).cut_left(14, 1)
    canvas.icon(mark, icon, ink)
    canvas.text(label, canvas.words(f"daters_table.tag.{kind}"), 14, ink, "bold", "centre")
    return canvas.picture()


def _add_details(canvas: Canvas, at: Transform, stage: Stage, seat: Seat, plate: Plate) -> None:
    """The parts that explain themselves. A card aimed at any of them is aimed at the player."""
    words, view = canvas.words, stage.view
    aim = (lambda: stage.press(("seat", seat))) if stage.picker.selection else None

    def explain(id: Hashable, rect: Rect, tip: str | Picture) -> None:
        canvas.spot(Spot((id, seat), at(rect), aim, tip))

    chip, eye, sign = plate.slots
    if plate.role is not None:
        explain("role", chip, wording.role_tip(stage, seat, plate.role))
    elif plate.guess is not None and aim is None:
        pin = guesser(stage, seat, plate)
        canvas.spot(Spot(("guess", seat), at(chip), pin, words("daters_table.guess_tip")))
    for glimpse in view.glimpses:
        if glimpse.seat == seat:
            title = words("daters_table.glimpse", name=plate.name, round=glimpse.round)
            explain("glimpse", eye, cards.spread(title, glimpse.cards, words.language))
    if plate.sign is not None:
        explain("sign", sign, wording.sign_tip(words, plate.sign))


def guesser(stage: Stage, seat: Seat, plate: Plate) -> Callable[[], object]:
    return partial(stage.note, f"guess {seat}", _NEXT_GUESS[plate.guess or ""])
