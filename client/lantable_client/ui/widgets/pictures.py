"""Small pictures beside words."""

from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture


def image_picture(image: str, *, cropped: bool = False) -> Picture:
    """A piece of art as a square. Only art with no clear parts can be `cropped` to fill it."""
    canvas = Canvas.blank((56, 56))
    canvas.image(canvas.rect, image, fit="cover" if cropped else "contain")
    return canvas.picture()


def lead_with(canvas: Canvas, rect: Rect, picture: Picture | None, gap: float = 5) -> Rect:
    """Draws any picture at the left, as high as `rect`. Returns the room beside it."""
    if picture is None:
        return rect
    place, rest = rect.cut_left(rect.h * picture.size[0] / picture.size[1], gap)
    canvas.sprite(place, picture)
    return rest
