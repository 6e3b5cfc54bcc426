"""A scene is what a screen looks like and where it can be pressed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from lantable_client.ui.animation import Animation, Live
from lantable_client.ui.geometry import Point, Rect
from lantable_client.ui.nodes import Node, Picture, Sprite
from lantable_client.ui.theme import PHONE_TARGET

if TYPE_CHECKING:
    from lantable_client.ui.editor import Editor


@dataclass(frozen=True, slots=True)
class Spot:
    """A place that answers to the mouse and can take the keyboard's focus."""

    id: Hashable
    rect: Rect
    press: Callable[[], object] | None = None
    tip: str | Picture | None = None
    keys: tuple[int, ...] = ()
    """Keys that press it from anywhere."""
    wanted: bool = False
    """One of the things to do next. The focus goes to these first."""
    selected: bool = False
    drag: Picture | None = None
    """What follows the pointer when this is dragged onto another spot."""
    refuses_drag: bool = False
    """It cannot be dragged just now, and pressing it says why."""
    scroll: Callable[[int], object] | None = None
    """Takes steps, positive downwards."""
    scroll_step: float = 20
    """How far a finger drags for one step."""
    slide: Callable[[float], object] | None = None
    """Takes how far along the spot the held mouse is, from 0 to 1."""
    editor: Editor | None = None
    focusable: bool = True
    previews: bool = False
    """Hovering shows what pressing would do, so a finger's first tap only hovers."""
    label: str = ""
    """What a screen reader calls it, where no text on it or tip says so."""
    meaning: Hashable = None
    """Changes whenever pressing it would do something else, for `Guard` to notice."""
    repeats: bool = False
    """Quick presses in a row all count, as on a plus sign. Otherwise a double press is one."""


def scroll_first(spots: Iterable[Spot], steps: int) -> None:
    """Scrolls the first of them that can be scrolled."""
    if scroll := next((spot.scroll for spot in spots if spot.scroll), None):
        scroll(steps)


class Pointer(NamedTuple):
    """Which spots the player is at, so that they can be drawn to suit."""

    over: Hashable = None
    """Under the mouse, or focused when the keyboard was used last."""
    focus: Hashable = None
    held: Hashable = None


@dataclass(slots=True)
class Scene:
    nodes: list[Node | Live] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    cut_texts: list[str] = field(default_factory=list)
    """Our own texts that did not fit. Tests hold this empty."""
    top_layer: int = 0
    """Where in `nodes` the topmost dialog starts."""
    pinned: int | None = None
    """Where in `nodes` the controls start that the app lays over every screen."""
    moving_until: float = 0
    anchors: dict[Hashable, Rect] = field(default_factory=dict)
    """Those of the canvas that drew it, once it is finished."""

    def at(self, now: float) -> list[Node]:
        """What to paint at this moment."""
        nodes: list[Node] = []
        hidden: set[Hashable] = set()
        for node in self.nodes:
            if not isinstance(node, Live):
                nodes.append(node)
            elif now < node.until:
                nodes += node.at(now)
                hidden.update(node.hides(now) if isinstance(node, Animation) else ())
        return [node for node in nodes if not (isinstance(node, Sprite) and node.tag in hidden)]

    @property
    def buttons(self) -> list[Rect]:
        """What can be pressed, and is small enough to be lost under a banner or a badge."""
        return [spot.rect for spot in self.spots if spot.press and spot.rect.h < 2 * PHONE_TARGET]

    def spot(self, id: Hashable) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.id == id), None)

    def under(self, point: Point) -> list[Spot]:
        """Topmost first."""
        return [spot for spot in reversed(self.spots) if spot.rect.contains(point)]

    def topmost(self, point: Point) -> Spot | None:
        return next(iter(self.under(point)), None)
