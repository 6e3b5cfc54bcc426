"""Cards on the table are tagged with where they lie, so that an animation can follow them."""

from collections.abc import Hashable
from typing import NamedTuple

from lantable_client.games.cheers import cards
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_rules.games.cheers.cards import Card


class Lying(NamedTuple):
    place: Hashable
    """`("row", row)`, `("hand-of", seat)` or `"centre"`. Each is an anchor too."""
    position: int
    card: Card | None


def lay(canvas: Canvas, rect: Rect, lying: Lying) -> None:
    canvas.sprite(rect, cards.face(lying.card), tag=lying)
