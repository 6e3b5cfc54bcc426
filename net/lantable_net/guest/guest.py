"""A guest with no I/O: it joins, keeps the link alive, and comes back after a drop."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace

from msgspec import structs

from lantable_net.guest.game_tracker import GameTracker
from lantable_net.guest.seat_state import SeatState, SeatStateWriter, load_seat_state
from lantable_net.guest.takeover.standby import Standby
from lantable_net.guest.validation import (
    require,
    validated_custody,
    validated_reason,
    validated_room,
    validated_said,
)
from lantable_net.protocol import events, limits, versions
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import (
    HEADER_BYTES,
    Deframer,
    OtherProtocol,
    decode_to_guest,
    encode,
)
from lantable_net.protocol.link import Standing, Status
from lantable_net.protocol.serialization import Malformed
from lantable_net.protocol.text import clean_text, sendable
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame
from lantable_rules.reason import Reason, Refused, because

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())


class Guest:
    """Puts out its `SeatState` as a `Save`. An empty one means that it no longer holds a place."""

    def __init__(
        self,
        name: str,
        *,
        entropy: Callable[[int], bytes],
        spectator: bool = False,
        password: str = "",
        seat_state: bytes | None = None,
        games: Mapping[str, AnyGame] = GAMES,
        standby: Standby | None = None,
    ) -> None:
        """With a `standby`, this is a laptop that could take the table over."""
        self._standby = standby
        loaded = load_seat_state(seat_state) if seat_state else None
        self._tracker = GameTracker(loaded or SeatState(entropy(m.SECRET_BYTES)), games, entropy)
        self._writer = SeatStateWriter()
        self._has_place = loaded is not None
        self._games = games
        self._name = clean_text(name, limits.NAME_LENGTH)
        self._spectator = spectator
        self._password = sendable(password[: limits.PASSWORD_LENGTH + 1])
        self._run = int.from_bytes(entropy(4), "big") >> 1
        self._status = Status(Standing.CONNECTING)
        self._connection: int | None = None
        self._frames = Deframer(limits.HOST_FRAME_BYTES)
        self._welcome: m.Welcome | None = None
        self._opened = self._next_heartbeat = self._clock_read = 0.0
        self._missed_heartbeats = 0
        self._seconds_left: float | None = None
        self._heard: deque[int] = deque(maxlen=2 * limits.RECENT_CHAT)
        self._outputs: list[events.GuestOutput] = []
        self._accepted_hosting = False
        self._unsaved = False
        self._unsaved_views = False
        """These can wait for the next thing that we send, a heartbeat at the latest."""

    def next_deadline(self) -> float | None:
        return None if self._connection is None else self._next_heartbeat

    def handle(self, event: events.GuestInput, now: float) -> list[events.GuestOutput]:
        if self._status.standing is Standing.ENDED:
            return [events.HangUp(event.connection)] if isinstance(event, events.Opened) else []
        match event:
            case events.Received(connection, data):
                if connection == self._connection:
                    self._receive(data, now)
            case events.Tick():
                if self._connection is not None and now >= self._next_heartbeat:
                    self._heartbeat(now)
            case events.Opened(connection):
                self._greet(connection, now)
            case events.Closed(connection):
                if connection == self._connection:
                    self._connection = None
                    self._lose_link()
            case m.Leave():
                self._send(event)
                self._end(because("net.left"), released=True)
            case _:
                try:
                    self._request(event)
                except Refused as refused:
                    step = event.step if isinstance(event, m.Answer) else None
                    self._outputs.append(m.Refusal(refused.reason, step))
        self._save()
        outputs, self._outputs = self._outputs, []
        return outputs

    def _greet(self, connection: int, now: float) -> None:
        self._hang_up()
        self._connection, self._frames = connection, Deframer(limits.HOST_FRAME_BYTES)
        self._opened, self._next_heartbeat, self._missed_heartbeats = (
            now,
            now + limits.HEARTBEAT_SECONDS,
            0,
        )
        hello = m.Hello(
            m.PROTOCOL,
            self._tracker.seat_state.token,
            self._run,
            self._name,
            self._spectator,
            self._password,
            self._tracker.unsettled,
            versions.FEATURES,
            versions.versions_of(self._games),
            self._tracker.seen,
            laptop=self._standby is not None,
            epoch=self._standby.least_epoch(now) if self._standby else (0, 0),
        )
        self._send(hello)

    def _heartbeat(self, now: float) -> None:
        self._next_heartbeat = now + limits.HEARTBEAT_SECONDS
        self._missed_heartbeats += 1
        unwelcome = self._welcome is None and now - self._opened >= limits.HANDSHAKE_SECONDS
        if unwelcome or self._missed_heartbeats >= limits.MISSED_HEARTBEATS:
            self._lose_link()
        else:
            self._send(m.Heartbeat())

    def _request(self, request: m.Request | m.MoveMessage) -> None:
        if isinstance(request, m.Answer):
            request = self._tracker.answer(request)
            self._unsaved = True
            if self._welcome is None and self._tracker.seat_state.answer is request:
                return
        elif isinstance(request, m.AskTakeBack | m.VoteTakeBack) and request.step in m.COUNTS:
            self._tracker.consent(request)
            self._unsaved = True
        elif isinstance(request, m.AcceptHosting):
            self._accepted_hosting = request.accept
        elif isinstance(request, m.Say):
            request = m.Say(clean_text(request.text, limits.CHAT_LENGTH + 2))
        elif isinstance(request, m.Rename):
            request = m.Rename(clean_text(request.name, limits.NAME_LENGTH))
        elif isinstance(request, m.SetPassword):
            request = m.SetPassword(sendable(request.password))
        if self._welcome is None:
            raise Refused(because("net.not_connected"))
        if not versions.Abilities.of(self._welcome).understands(request):
            raise Refused(because("net.host_too_old"))
        self._send(request)

    def _receive(self, data: bytes, now: float) -> None:
        self._missed_heartbeats = 0
        self._frames.feed(data)
        try:
            while self._connection is not None:
                if (payload := self._frames.next_frame()) is None:
                    return
                self._dispatch(decode_to_guest(payload), now)
        except OtherProtocol as other:
            self._end(because("net.other_protocol", host=other.protocol, guest=m.PROTOCOL))
        except Refused as refused:
            self._end(refused.reason)
        except Malformed as error:
            log.warning("the host sent something malformed: %a", str(error)[:200])
            self._end(because("net.bad_host"))
        except Exception:
            # Data of the right types can still be nonsense that a game's own code trips over.
            log.exception("a message from the host could not be handled")
            self._end(because("net.bad_host"))

    def _dispatch(self, message: m.ToGuest, now: float) -> None:
        tracker, welcome, show = self._tracker, self._welcome, self._outputs.append
        standby = self._standby
        if standby and welcome:
            standby.heard_host(now)
        match message:
            case m.Update():
                position, answer = tracker.follow(message)
                self._seconds_left, self._clock_read = position.seconds_left, now
                self._unsaved |= message.whole
                self._unsaved_views = True
                show(position)
                if answer is not None:
                    self._send(answer)
            case m.Heartbeat():
                pass
            case m.Goodbye():
                if standby and not welcome:
                    standby.turned_away(message.epoch, now)
                self._part(message)
            case m.Welcome():
                require(welcome is None)
                self._welcome, self._has_place, self._unsaved = message, True, True
                if standby:
                    standby.joined(message, now)
                tracker.rejoined(message.forks)
                self._save()
                self._report(Status(Standing.JOINED, message.member))
            case _ if welcome is None:
                raise Malformed("no welcome")
            case m.Room():
                self._enter(validated_room(message, self._games))
            case m.DealOffer():
                commit = tracker.commit(message)
                self._unsaved = True
                self._send(commit)
            case m.Committed():
                if (reveal := tracker.reveal(message)) is not None:
                    self._unsaved = True
                    self._send(reveal)
            case m.AnswerHeld() | m.Clock():
                if isinstance(message, m.Clock):
                    self._seconds_left, self._clock_read = message.seconds_left, now
                    self._unsaved = True
                show(replace(tracker.amend(message), seconds_left=self._remaining(now)))
            case m.GameRecord():
                if (finished := tracker.settle(message)) is not None:
                    self._unsaved = True
                    show(finished)
                self._send(m.RecordAck(message.game))
            case m.Said():
                if message.id not in self._heard:
                    self._heard.append(message.id)
                    show(validated_said(message))
            case m.Custody() | m.Copy() if standby:
                if (holding := standby.held.keep(validated_custody(message))) is not None:
                    self._send(holding)
            case m.Transfer() if standby and self._accepted_hosting:
                standby.epoch = message.epoch
                show(message)
            case m.Reacted():
                show(message)
            case m.Refusal(reason, step):
                tracker.refused(step)
                show(m.Refusal(validated_reason(reason), step))

    def _enter(self, room: m.Room) -> None:
        tracker, member = self._tracker, self._status.member or m.MemberId(0)
        was_seated = tracker.seat_state.seated
        tracker.enter(room, member)
        self._unsaved |= tracker.seat_state.seated != was_seated
        self._accepted_hosting &= room.successor == member
        warning, rewound = tracker.warning or room.warning, tracker.rewound or room.rewound
        self._outputs.append(structs.replace(room, warning=warning, rewound=rewound))

    def _remaining(self, now: float) -> float | None:
        left = self._seconds_left
        return None if left is None else max(0.0, left - (now - self._clock_read))

    def _part(self, goodbye: m.Goodbye) -> None:
        reason = validated_reason(goodbye.reason)
        if goodbye.retry and self._has_place:
            if reason.key == "net.host_fault":
                # It may have been the cause, and would be again.
                self._tracker.seat_state.answer = None
            # A host that only turns a hello away, as during a hand-over, has not closed its table.
            turned_away = reason.key == "net.host_away" and not (self._welcome or goodbye.moved)
            self._lose_link(None if turned_away else reason, goodbye.moved)
        elif reason.key == "net.host_away":
            # It promises a way back, and we have no place to come back to.
            self._end(because("net.table_closed"))
        else:
            self._end(reason, released=goodbye.released)

    def _send(self, message: m.Message) -> None:
        if self._connection is not None:
            data = encode(message)
            if len(data) - HEADER_BYTES > limits.GUEST_FRAME_BYTES:
                raise Refused(because("net.too_large"))
            self._unsaved |= self._unsaved_views
            self._save()
            self._outputs.append(events.Send(self._connection, data))

    def _save(self) -> None:
        if self._unsaved and self._has_place:
            self._outputs.append(self._writer.save(self._tracker.seat_state))
            self._unsaved_views = False
        self._unsaved = False

    def _hang_up(self) -> None:
        if self._connection is not None:
            self._outputs.append(events.HangUp(self._connection))
        self._connection = self._welcome = None

    def _lose_link(self, reason: Reason | None = None, moved: m.Place | None = None) -> None:
        self._unsaved |= self._unsaved_views  # Nothing more will be sent for them to wait for.
        self._save()
        self._hang_up()
        member = self._status.member
        if member is not None and (reason or self._status.standing is Standing.JOINED):
            self._report(Status(Standing.RECONNECTING, member, reason=reason, moved=moved))

    def _end(self, reason: Reason, *, released: bool = False) -> None:
        self._save()
        if released and self._has_place:
            self._has_place = False
            self._outputs.append(events.Save(b"", replace_file=True))
        self._hang_up()
        self._report(Status(Standing.ENDED, self._status.member, reason=reason))

    def _report(self, status: Status) -> None:
        self._status = status
        self._outputs.append(status)
