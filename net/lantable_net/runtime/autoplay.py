"""Plays a seat with no window."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from lantable_net.protocol.limits import paced
from lantable_net.protocol.link import Finished, Link, Notice, Position, Standing, Status
from lantable_net.protocol.messages import Answer, Ready, Refusal, Room
from lantable_rules.reason import Refused, because

# Short enough for Ctrl+C to feel immediate on Windows, where a wait cannot be interrupted.
_POLL_SECONDS = 0.25


def play_seat(
    link: Link,
    choose: Callable[[Position, Sequence[Any]], Any],
    *,
    pace: float = 0.0,
    on_notice: Callable[[Notice], None] | None = None,
) -> Position:
    """Readies up, plays one game and returns its final position.

    `choose` gets the position and all that the seat has heard in this game, and returns one of
    `position.options`. Each answer goes a whole number of `pace`s after its question. Raises
    `Refused` if `choose` returns an illegal move, or if the link ends before the game does. The
    link stays open.
    """
    seat = _Seat(link, pace)
    while True:
        for notice in link.poll(seat.patience()):
            if on_notice:
                on_notice(notice)
            seat.take(notice)
        if final := seat.final():
            return final
        if seat.status.standing is Standing.ENDED:
            raise Refused(seat.status.reason or because("link.closed"))
        seat.answer(choose)


class _Seat:
    def __init__(self, link: Link, pace: float) -> None:
        self.status = Status(Standing.CONNECTING)
        self._position: Position | None = None
        self._finished: int | None = None
        self._saw_play = False
        self._link = link
        self._pace = pace
        self._events: list[Any] = []
        self._asked: tuple[int, int] | None = None
        self._due: float | None = None
        self._chosen: Answer | None = None

    def patience(self) -> float:
        if self._due is None:
            return _POLL_SECONDS
        return min(max(self._due - time.monotonic(), 0), _POLL_SECONDS)

    def final(self) -> Position | None:
        position = self._position
        if position and position.outcome and self._finished == position.number:
            # Someone who arrives after a game is shown its end, but came for the next one.
            return position if self._saw_play or position.seat is not None else None
        return None

    def take(self, notice: Notice) -> None:
        match notice:
            case Status():
                self.status = notice
            case Room():
                self._enter(notice)
            case Finished():
                self._finished = notice.number
            case Refusal():
                # The table may have been paused: its next word makes us try again.
                self._asked = None
            case Position():
                self._see(notice)

    def _see(self, position: Position) -> None:
        if position.whole or not self._position or self._position.number != position.number:
            self._events, self._asked = [], None
        self._events += position.events
        self._position = position
        self._saw_play |= position.outcome is None
        self._consider(position)

    def _consider(self, position: Position) -> None:
        question = position.number, position.step
        if not position.options:
            self._due = None
        elif question != self._asked:
            self._asked, self._due = question, time.monotonic()
            self._chosen = None

    def _enter(self, room: Room) -> None:
        if room.phase == "lobby":
            if any(it.id == self.status.member and not it.ready for it in room.seats):
                self._link.send(Ready(True))
        elif self._position and not room.paused:
            self._consider(self._position)

    def answer(self, choose: Callable[[Position, Sequence[Any]], Any]) -> None:
        position = self._position
        if position is None or self._due is None:
            return
        if self._chosen is None:
            action = choose(position, tuple(self._events))
            if action not in position.options:
                raise Refused(because("link.not_an_option"))
            self._chosen = Answer(position.number, position.step, action)
            self._due = paced(self._due, time.monotonic(), self._pace)
        if time.monotonic() >= self._due:
            self._due = None
            self._link.send(self._chosen)
