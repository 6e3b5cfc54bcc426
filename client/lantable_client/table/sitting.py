"""All that one guest knows of a table, gathered from its link."""

from collections import deque
from typing import Any

from lantable_net.protocol.link import Finished, Link, Notice, Position, Standing, Status
from lantable_net.protocol.messages import Answer, Member, Refusal, Room, Said

_CHAT_KEPT = 200


class Sitting:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.status = Status(Standing.CONNECTING)
        self.member: int | None = None
        self.room: Room | None = None
        self.position: Position | None = None
        self.log: list[Any] = []
        self.chat: deque[Said] = deque(maxlen=_CHAT_KEPT)
        self.finished: Finished | None = None
        self.deadline: float | None = None
        self._answered = False

    @property
    def me(self) -> Member | None:
        members = self.room.seats + self.room.spectators if self.room else ()
        return next((member for member in members if member.id == self.member), None)

    @property
    def hosting(self) -> bool:
        return self.me is not None and self.me.host

    @property
    def players(self) -> tuple[Member, ...]:
        return self.room.seats if self.room else ()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def options(self) -> tuple[Any, ...]:
        paused = self.room is not None and self.room.paused
        return self.position.options if self.position and not (self._answered or paused) else ()

    def answer(self, action: Any) -> None:
        if self.position:
            self._answered = True
            self.link.send(Answer(self.position.number, self.position.step, action))

    def update(self, now: float) -> list[Notice]:
        notices = self.link.poll()
        for notice in notices:
            match notice:
                case Status():
                    self._hear_status(notice)
                case Room():
                    self._hear_room(notice)
                case Position():
                    self._hear_position(notice, now)
                case Finished():
                    self.finished = notice
                case Said():
                    self.chat.append(notice)
                case Refusal():
                    self._answered = False
        return notices

    def _hear_status(self, status: Status) -> None:
        if status.standing is Standing.JOINED:
            self.member = status.member
        self.status = status

    def _hear_room(self, room: Room) -> None:
        before, self.room = self.room, room
        # After a long absence it may be another game, whose position has yet to arrive.
        moved_on = before and (before.game, len(before.seats)) != (room.game, len(room.seats))
        if moved_on or room.phase in ("lobby", "dealing"):
            self.position = None

    def _hear_position(self, position: Position, now: float) -> None:
        new_game = self.position is None or self.position.number != position.number
        if position.whole or new_game:
            self.log = []
        if self.finished and self.finished.number != position.number:
            self.finished = None
        self.log += position.events
        self.position, self._answered = position, False
        self.deadline = None if position.seconds_left is None else now + position.seconds_left
