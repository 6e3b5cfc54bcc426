"""A wide illustration made small enough for a phone, with its captions set out to be read."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Point, Rect, Size
from lantable_client.ui.nodes import Line, Picture, Sprite

_MARK = 19
_SAME_CAPTION = 12
"""Text that starts this close under the last, as a card's effect does under its name, joins it."""


@dataclass
class _Caption:
    mark: Point
    last: Rect
    texts: list[str]


@dataclass
class _CaptionCatcher(Canvas):
    """Keeps text aside instead of drawing it."""

    captions: list[_Caption] = field(default_factory=list)

    def text(self, rect: Rect, text: str, *args: Any, **options: Any) -> Rect:
        taken = Canvas(self.size, self.words).text(rect, text, *args, **options)
        above = self.captions[-1] if self.captions else None
        if not any(map(str.isalpha, text)):
            pass  # A bare count means nothing away from its symbol.
        elif above and above.last.x == rect.x and 0 <= taken.y - above.last.bottom < _SAME_CAPTION:
            above.texts.append(text)
            above.last = rect
        else:
            starts_left = abs(taken.x - rect.x) < 1
            mark = taken._replace(w=2 * _MARK) if starts_left else taken
            self.captions.append(_Caption(mark.centre, rect, [text.replace("\n", " ")]))
        return taken


def small_figure(
    canvas: Canvas, rect: Rect, size: Size, illustrate: Callable[[Canvas, Rect], None]
) -> list[str]:
    """Draws it in `rect`, with numbers in place of its captions. Returns those, numbered."""
    wide = _CaptionCatcher(size, canvas.words)
    illustrate(wide, wide.rect)
    k = rect.w / size[0]
    canvas.sprite(rect, _without_small_text(wide.picture(), k))
    texts = [canvas.words("ui.caption_joint").join(caption.texts) for caption in wide.captions]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts), 1)}
    for caption, text in zip(wide.captions, texts, strict=True):
        x, y = caption.mark
        mark = Rect.around((rect.x + x * k, rect.y + y * k), _MARK, _MARK).kept_in(rect)
        canvas.box(mark, theme.GOLD, _MARK / 2)
        canvas.text(mark, str(numbers[text]), theme.PHONE_TEXT, theme.INK, "bold", "centre")
    return [f"({number}) {text}" for text, number in numbers.items()]


def _without_small_text(picture: Picture, scale: float) -> Picture:
    nodes = []
    for node in picture.nodes:
        if isinstance(node, Sprite):
            k = scale * node.rect.w / node.picture.size[0]
            node = node._replace(picture=_without_small_text(node.picture, k))
        if not (isinstance(node, Line) and node.size * scale < theme.PHONE_TEXT):
            nodes.append(node)
    return replace(picture, nodes=tuple(nodes))
