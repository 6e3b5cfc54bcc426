"""What a game's look is given to draw from, and the parts of a table that all games share."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import pygame

from lantable_client.i18n import Words
from lantable_client.table.picker import Pick, Picker
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.widgets import people
from lantable_client.ui.widgets.controls import button
from lantable_net.protocol.messages import Member
from lantable_rules.game import Decision, Outcome, Seat

_GAP = 6
_STACKED = 84
_WAIT, _CANCEL = "wait", "cancel"


class Offer(NamedTuple):
    """A button on the prompt line. It shows while its pick is on offer."""

    pick: Pick
    label: str
    keys: tuple[int, ...] = ()
    primary: bool = False
    tip: str | None = None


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
    veiled: bool = False
    """Neighbours may be looking: draw no role, goal or anything worked out from one."""
    notes: Mapping[Hashable, str] = field(default_factory=dict)
    """The player's private marks. They never leave this machine."""
    press: Callable[[Pick], object] = _nothing
    cancel: Callable[[], object] = _nothing
    note: Callable[[Hashable, str], object] = _nothing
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
                focusable=movable or tip is not None,
                previews=previews and offered,
                label=label,
            )
        )

    def prompt(self, canvas: Canvas, rect: Rect, text: str, offers: Sequence[Offer] = ()) -> None:
        """The one line that says what is wanted or who is awaited, with its buttons.

        It is about 44 high. In portrait it is at least 56, and from 84 the buttons go underneath.
        """
        canvas.anchors["prompt"] = rect
        text = self.interruption or text
        urgent = self.asked and not (self.quick or self.someone_waits)
        edge = theme.GOLD if urgent else theme.LIT
        canvas.box(rect, theme.faded(theme.NIGHT, 235), 12, border=edge, line=1 + urgent)
        room, buttons = rect.inset(6), self._buttons(offers)
        widths = [_button_width(canvas, each.label, room.h) for each in buttons]
        if buttons and canvas.portrait and rect.h >= _STACKED:
            row, room = rect.inset(6, 4).cut_bottom(theme.PHONE_TARGET, 4)
            room = room.moved(0, 1)
            widths = _stretched(widths, [bool(each.label) for each in buttons], row.w)
        else:
            row, room = room.cut_right(sum(widths) + _GAP * (len(widths) - 1), _GAP)
        for each, w in zip(buttons, widths, strict=True):
            place, row = row.cut_left(w, _GAP)
            self._draw_button(canvas, place, each)
        if self.deadline is not None:
            place, room = room.cut_left(46 if canvas.portrait else 58, 2)
            clock, number = place.cut_left(16 if canvas.portrait else 20, 4)
            canvas.icon(clock, "clock", theme.GOLD)
            canvas.countdown(number, self.deadline, theme.BODY if canvas.portrait else theme.LEAD)
        colour = theme.BRIGHT_GOLD if urgent else theme.CREAM
        size = theme.BODY if self.seat is not None or canvas.portrait else theme.LEAD
        canvas.text(
            room.inset(0 if canvas.portrait else 6, -3), text, size, colour, "bold", "centre"
        )

    def _buttons(self, offers: Sequence[Offer]) -> list[Offer]:
        buttons = [offer for offer in offers if offer.pick in self.picker.offered]
        if self.quick and self.asked:
            label, tip = self.words("table.wait"), self.words("table.wait_help")
            buttons.insert(0, Offer(_WAIT, label, (pygame.K_w,), tip=tip))
        if self.picker.selection:
            buttons.append(Offer(_CANCEL, "", tip=self.words("table.cancel")))
        return buttons

    def _draw_button(self, canvas: Canvas, rect: Rect, offer: Offer) -> None:
        own: dict[Pick, Callable[[], object]] = {_WAIT: self.wait, _CANCEL: self.cancel}
        button(
            canvas,
            offer.pick,
            rect,
            offer.label,
            own.get(offer.pick) or partial(self.press, offer.pick),
            "primary" if offer.primary and not self.quick else "plain",
            icon="close" if offer.pick == _CANCEL else None,
            tip=offer.tip,
            keys=offer.keys,
            size=theme.SMALL,
            wanted=offer.pick not in own,
        )


def _button_width(canvas: Canvas, label: str, height: float) -> float:
    least = theme.PHONE_TARGET if canvas.portrait else height
    most = 110 if canvas.portrait else 170
    return max(least, min(most, canvas.text_width(label, theme.SMALL, "bold") + 26))


def _stretched(widths: Sequence[float], stretchy: Sequence[bool], room: float) -> list[float]:
    """Widths that fill a row: the stretchy ones share what the others leave."""
    fixed = sum(w for w, stretches in zip(widths, stretchy, strict=True) if not stretches)
    if not any(stretchy):
        return [room]
    k = (room - fixed - _GAP * (len(widths) - 1)) / (sum(widths) - fixed)
    return [w * k if stretches else w for w, stretches in zip(widths, stretchy, strict=True)]
