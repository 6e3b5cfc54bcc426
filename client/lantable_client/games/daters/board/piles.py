"""The draw pile, the discards, and the buttons for a player's powers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from lantable_client.games.daters import cards, picks
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.card_grid import deck_order
from lantable_rules.games.daters.roles import Sign
from lantable_rules.games.daters.view import View

_BUTTON = 66, 60
_PILE = 76
_SIGN_POWERS = {Sign.ARIES: picks.STAND_IN, Sign.GEMINI: picks.STAND_IN, Sign.VIRGO: picks.SWAP}


class Power(NamedTuple):
    pick: str
    art: str
    key: int
    tip_key: str


def powers(view: View) -> Iterator[Power]:
    if view.seat is None:
        return
    if view.seat == view.matchmaker:
        # They share a key, because no two are of use at once.
        yield Power(picks.REFUSE, "petition", pygame.K_r, "daters_table.power_tip.refuse")
        yield Power(picks.GRACE, "grace", pygame.K_r, "daters_table.power_tip.grace")
        yield Power(picks.WRATH, "wrath", pygame.K_r, "daters_table.power_tip.wrath")
    elif view.matchmaker is not None:
        yield Power(picks.PETITION, "petition", pygame.K_r, "daters_table.power_tip.petition")
    sign = view.signs[view.seat]
    if sign is not None and sign in _SIGN_POWERS:
        yield Power(_SIGN_POWERS[sign], f"sign-{sign.name.lower()}", pygame.K_z, sign.text_term)


def draw_piles(canvas: Canvas, rect: Rect, stage: Stage, zoom: float) -> None:
    mine = list(powers(stage.view))
    room = rect.middle((2 * _PILE + (_BUTTON[0] + 8) * len(mine)) * zoom, _BUTTON[1] * zoom)
    pile, room = room.cut_left(_PILE * zoom)
    _draw_deck(canvas, pile, stage, zoom)
    discards, room = room.cut_left(_PILE * zoom)
    _draw_discards(canvas, discards, stage, zoom)
    for power, cell in zip(mine, room.columns(len(mine)), strict=True):
        place = cell.middle(_BUTTON[0] * zoom, cell.h)
        tip = canvas.words(power.tip_key)
        live = stage.picker.uses(power.pick)
        keys = (power.key,) if live or stage.view.seat != stage.view.matchmaker else ()
        stage.target(canvas, power.pick, place, radius=10 * zoom, tip=tip, keys=keys)
        canvas.sprite(place, _button(power, canvas.words.language, live))


@lru_cache(maxsize=32)
def _button(power: Power, language: str, live: bool) -> Picture:
    canvas = Canvas.blank(_BUTTON, language)
    canvas.box(canvas.rect, theme.RAISED if live else theme.PANEL, 10, border=theme.LIT)
    canvas.image(Rect(14, 3, 38, 38), f"daters/{power.art}")
    label = canvas.words(f"daters_table.power.{power.pick}")
    canvas.text(Rect(2, 41, 62, 16), label, theme.SMALL, weight="bold", align="centre")
    if not live:
        canvas.box(canvas.rect, theme.faded(theme.PANEL, 120), 10)
    return canvas.picture()


def _counted(canvas: Canvas, rect: Rect, icon: str, count: int, zoom: float) -> Rect:
    """Writes how many cards there are, and returns the place for the top one."""
    card, rest = rect.cut_left(rect.h * cards.SHAPE, 4 * zoom)
    mark, number = rest.middle(rest.w, 36 * zoom)._replace(w=26 * zoom).rows(2)
    canvas.icon(mark.inset(1), icon, theme.MUTED)
    canvas.text(number, str(count), 14 * zoom, weight="bold", align="centre")
    return card


def _draw_deck(canvas: Canvas, rect: Rect, stage: Stage, zoom: float) -> None:
    view: View = stage.view
    words = canvas.words
    place = canvas.anchors["deck"] = _counted(canvas, rect, "cards", view.pile_size, zoom)
    canvas.box(place, theme.GLASS, 4 * zoom, border=theme.LIT)
    for depth in reversed(range(min(3, view.pile_size))):
        canvas.sprite(place.moved(-1.5 * zoom * depth, zoom * depth), cards.back())
    tip: str | Picture = words("daters_table.pile", n=view.pile_size)
    if view.secrets and view.secrets.pile:
        order = reversed(view.secrets.pile)
        tip = deck_order(words, [cards.face(card, words.language) for card in order])
    canvas.spot(Spot("deck", place, tip=tip))


def _draw_discards(canvas: Canvas, rect: Rect, stage: Stage, zoom: float) -> None:
    discards, words = stage.view.discards, canvas.words
    place = _counted(canvas, rect, "trash", len(discards), zoom)
    tip: str | Picture = words("daters_table.no_discards")
    if discards:
        tip = cards.spread(words("daters_table.discards"), discards[:-6:-1], words.language)
    canvas.spot(Spot("discards", place, tip=tip))
    canvas.anchors["discards"] = place
    canvas.box(place, theme.PANEL, 4 * zoom, border=theme.LIT)
    if not discards:
        canvas.icon(place.middle(20 * zoom, 20 * zoom), "trash", theme.LIT)
    # The card beneath shows while the top one is still in the air.
    for card in discards[-2:-1]:
        canvas.sprite(place, cards.face(card, words.language))
    if discards:
        canvas.sprite(place, cards.face(discards[-1], words.language), tag="discards")
