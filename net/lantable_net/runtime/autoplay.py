"""Plays a seat with no window."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from lantable_net.protocol.limits import paced
from lantable_net.protocol.link import Finished, Link, Notice, Position, SeatLink, Standing
from lantable_net.protocol.messages import Answer, Ready, Room, VoteTakeBack
from lantable_rules.reason import Refused, because

# Short enough for Ctrl+C to feel immediate on Windows, where a wait cannot be interrupted.
_POLL_SECONDS = 0.25
_RETRY_SECONDS = 0.25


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
    seat = SeatLink.of(link)
    player = _Player(seat, choose, pace)
    # The seat forgets its position in the lobby, and the last one is what we return.
    last, finished = seat.position, None
    saw_play = last is not None and last.outcome is None
    wait = 0.0
    while True:
        for notice in seat.poll(wait):
            if on_notice:
                on_notice(notice)
            if isinstance(notice, Position):
                last, saw_play = notice, saw_play or notice.outcome is None
            elif isinstance(notice, Finished):
                finished = notice.number
        # Someone who arrives after a game is shown its end, but came for the next one.
        took_part = saw_play or (last is not None and last.seat is not None)
        if last and last.outcome and last.number == finished and took_part:
            return last
        if seat.status.standing is Standing.ENDED:
            raise Refused(seat.status.reason or because("link.closed"))
        player.agree()
        wait = player.answer()


class _Player:
    def __init__(
        self, seat: SeatLink, choose: Callable[[Position, Sequence[Any]], Any], pace: float
    ) -> None:
        self._seat = seat
        self._choose = choose
        self._pace = pace
        self._agreed_in: Room | None = None
        self._chosen: Answer | None = None
        self._due: float | None = None
        """When the chosen answer is to go, or `None` if none is waiting."""

    def agree(self) -> None:
        """A bot is always ready, and always grants a take-back."""
        room, me, at = self._seat.room, self._seat.me, self._seat.position
        if room and room is not self._agreed_in:
            self._agreed_in = room
            if room.phase == "lobby" and me in room.seats and not me.ready:
                self._seat.send(Ready(True))
            elif room.vote and at and at.seat in room.vote.awaited:
                self._seat.send(VoteTakeBack(at.number, room.vote.step, agree=True))

    def answer(self) -> float:
        """Chooses an answer, and sends it when it is due. Returns how long to wait for news."""
        at, chosen = self._seat.position, self._chosen
        if at is None or not self._seat.options:
            self._due = None
            return _POLL_SECONDS
        again = chosen is not None and (chosen.game, chosen.step) == (at.number, at.step)
        if chosen is None or self._due is None or not again:
            asked = time.monotonic()
            action = self._choose(at, tuple(self._seat.log))
            if action not in at.options:
                raise Refused(because("link.not_an_option"))
            chosen = self._chosen = Answer(at.number, at.step, action)
            # A table that keeps refusing is not flooded.
            earliest = time.monotonic() + (_RETRY_SECONDS if again else 0)
            self._due = paced(asked, earliest, self._pace)
        if (left := self._due - time.monotonic()) > 0:
            return min(left, _POLL_SECONDS)
        self._due = None
        self._seat.send(chosen)
        return _POLL_SECONDS
