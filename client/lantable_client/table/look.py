"""The one interface through which the window shows and teaches any game."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeAlias

from lantable_client.table.picker import Path
from lantable_client.table.stage import Stage
from lantable_client.ui.animation import Part
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.widgets.feed import Entry
from lantable_rules.game import Seat

Anchors: TypeAlias = Mapping[Hashable, Rect]


class Paragraph(NamedTuple):
    key: str
    source: Literal["published", "ruling", "house", "note"] = "published"


class Page(NamedTuple):
    """A page of the rule book: an illustration over paragraphs that scroll."""

    title_key: str
    illustrate: Callable[[Canvas, Rect], None]
    paragraphs: tuple[Paragraph, ...]
    picture_height: float = 170
    """The illustration gets a rectangle 640 wide and this high, 470 at the most.

    In portrait it is scaled down to the page's width.
    """


class Beat(NamedTuple):
    """One thing that a tutorial says, and the step of the game that goes with it."""

    text_key: str
    """Beats in a row with one text count as one step. In those after the first, the other
    players' moves play by themselves.
    """
    answers: Mapping[Any, Any] = {}
    """One for each asked seat. The learner makes their own; otherwise Next moves things on."""
    points_at: tuple[Hashable, ...] = ()
    """Anchors to ring. The learner's next click is always ringed."""


class Lesson(NamedTuple):
    """A fixed position for the real engine, and a script that ends the game."""

    options: Any
    state: Any
    learner: Seat
    beats: tuple[Beat, ...]


@dataclass(frozen=True, kw_only=True)
class Look:
    """Pure functions of a `Stage`, so no pixel or sound can depend on another seat's secret."""

    layout: Callable[[Canvas, Rect, Stage], None]
    """Draws the table in an area of at least 792 by 640, or 360 by 552 in portrait."""
    paths: Callable[[Any, Any], Iterable[Path]]
    """(view, action): each series of clicks that makes the action."""
    attempt: Callable[[Any, Path], Any]
    """(view, clicks): what clicks that lead nowhere were trying to do, or `None` if unclear."""
    describe: Callable[[Any, Stage], Entry | None]
    """An event as a sentence for the log."""
    motion: Callable[[Sequence[Any], Anchors, Anchors, Stage], list[Part]]
    """(events, anchors before, anchors after). A new deal has no anchors before."""
    reveal: Callable[[Canvas, Rect, Stage], None]
    """Everyone's secrets on the end screen: 760 by 300, or 336 by 280 in portrait."""
    book: tuple[Page, ...]
    lesson: Callable[[], Lesson]
    intro: Callable[[Canvas, Rect, Stage], None] | None = None
    """Your role and how to win: 640 by 360, or 320 by 400 in portrait."""
    chart: Callable[[Canvas, Rect, Stage], None] | None = None
    """The evidence in `Stage.log`, in at least 760 by 500, or 336 by 500 in portrait."""
    pictures: Callable[[], Mapping[str, Picture]] = dict
    """For the editors: by a field's choice, a row of the deck, or a column after a slash."""
    summary: Callable[[Canvas, Rect, Stage], None] | None = None
    """What a seat holds, in a tile of debug mode. Without it, the seat's fields are listed."""
    keys: tuple[tuple[str, str], ...] = ()
    """The game's own shortcuts: what is on the key cap, and the catalog key for what it does."""
    objections: bool = False
    """The game has quick questions, so its table's settings offer to slow them."""
    said_aloud: tuple[str, ...] = ()
    """Kinds of question whose fallback is the same public answer whatever the player holds.

    In pass and play it can be given without taking the laptop, by the button `local.aloud.KIND`.
    """


def look_for(game: str) -> Look:
    """The `LOOK` of the folder named after a game in the catalog, loaded when first needed."""
    look: Look = import_module(f"lantable_client.games.{game}").LOOK
    return look
