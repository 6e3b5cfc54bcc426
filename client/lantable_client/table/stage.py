"""What a game's look is given to draw from: one seat's view, and what its player is doing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from lantable_client.i18n import Words
from lantable_client.table.picker import Pick, Picker
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets import people
from lantable_net.protocol.messages import Member
from lantable_rules.game import Decision, Outcome, Seat

_SeatT = TypeVar("_SeatT", bound=int)


def seats_after(ring: Sequence[_SeatT], seat: _SeatT) -> list[_SeatT]:
    """All the others, in the order in which they play after this one."""
    at = ring.index(seat)
    return [*ring[at + 1 :], *ring[:at]]


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Stage:
    words: Words
    view: Any
    seat: Seat | None
    players: Sequence[Member]
    decision: Decision | None = None
    outcome: Outcome | None = None
    picker: Picker = field(default_factory=Picker)
    deadline: float | None = None
    secrets_hidden: bool = False
    """Neighbours may be looking: draw no role, goal or anything worked out from one."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """The player's private marks, which the table is never told. Read them with `noted`."""
    press: Callable[[Pick], object] = _nothing
    cancel: Callable[[], object] = _nothing
    note: Callable[[str, str], object] = _nothing
    log: Sequence[Any] = ()
    """Every event that this seat has heard since the deal."""
    quick: bool = False
    """The open question closes in a moment, and silence answers it: nobody need press anything."""
    someone_waits: bool = False
    """Somebody has asked for the question's full time. The table is not told who."""
    wait: Callable[[], object] = _nothing
    """Asks for that time. Any click on a pick does too."""
    tv: bool = False
    """A spectator's table that fills the screen, to be read from across the room."""
    interruption: str = ""
    """Why play stands still. The prompt says this instead of the look's own line."""

    @property
    def asked(self) -> bool:
        """Whether this player has a move to make now."""
        return bool(self.picker.actions)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def noted(self, key: str, possible: Iterable[object]) -> str:
        """Empty unless it is one of the `possible` notes, since a browser may have kept it."""
        note = self.notes.get(key, "")
        return note if note in map(str, possible) else ""

    def name(self, seat: int) -> str:
        return self.players[seat].name if 0 <= seat < len(self.players) else f"#{seat + 1}"

    def avatar(self, canvas: Canvas, rect: Rect, seat: int) -> None:
        """Also where that player's chat and reactions pop up."""
        canvas.anchors["avatar", seat] = rect
        if 0 <= seat < len(self.players):
            people.avatar(canvas, rect, self.players[seat])

    def target(
        self,
        canvas: Canvas,
        pick: Pick,
        rect: Rect,
        *,
        radius: float = 8,
        tip: str | Picture | None = None,
        drag: Picture | None = None,
        keys: tuple[int, ...] = (),
        label: str = "",
        previews: bool = False,
    ) -> None:
        """Makes a place clickable, with a glow if it is legal. Call it before drawing there."""
        offered, selected = pick in self.picker.offered, pick in self.picker.selection
        if offered or selected:
            bright = selected or canvas.over(pick)
            colour = theme.WHITE if selected else theme.BRIGHT_GOLD
            canvas.glow(rect.inset(-2), theme.faded(colour, 230 if bright else 130), radius, 8)
            line = 4 if bright else 2.5
            canvas.box(rect.inset(-line), radius=radius + line, border=colour, line=line + 1)
        movable = selected or self.picker.after(pick) is not None
        canvas.spot(
            Spot(
                pick,
                rect,
                partial(self.press, pick),
                tip,
                keys,
                wanted=offered,
                selected=selected,
                # A drag begins by pressing its source, which must not be a whole move.
                drag=drag if movable and not previews else None,
                refuses_drag=drag is not None and not movable,
                focusable=movable or tip is not None,
                previews=previews and offered,
                label=label,
            )
        )
