"""A guest's part in the game itself: the deal, the positions, its answers and the final check."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from lantable_net.guest.audit import Audit, Contribution
from lantable_net.guest.seat_state import SeatState
from lantable_net.guest.validation import check_position, require
from lantable_net.protocol import messages as m
from lantable_net.protocol.commit_reveal import terms_of
from lantable_net.protocol.epochs import parting
from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.link import Finished, Position
from lantable_net.protocol.messages import NO_GAME, GameNumber, MemberId
from lantable_net.protocol.projection import position_from
from lantable_net.protocol.serialization import Malformed
from lantable_net.protocol.settings import configured
from lantable_net.record.game_record import read_record
from lantable_rules.game import AnyGame, Seat
from lantable_rules.reason import Reason, Refused, because


class GameTracker:
    """Each method may change `seat_state`, which must be saved before its reply is sent."""

    def __init__(
        self, seat_state: SeatState, games: Mapping[str, AnyGame], entropy: Callable[[int], bytes]
    ) -> None:
        self.seat_state = seat_state
        audit = seat_state.audit
        self.rewound = bool(audit and audit.rewinds and not audit.settled)
        """This game's host lacks something that we saw at an earlier one."""
        self._games = games
        self._entropy = entropy
        self._room: m.Room | None = None
        self._seat: Seat | None = None
        self._position: Position | None = None
        self._in_step = False
        self._answered = False
        self._reported = 0

    @property
    def unsettled(self) -> GameNumber:
        audit = self.seat_state.audit
        return NO_GAME if audit is None or audit.settled else audit.number

    @property
    def seen(self) -> tuple[GameNumber, int] | None:
        audit = self.seat_state.audit
        return None if audit is None or (step := audit.last_step) is None else (audit.number, step)

    @property
    def warning(self) -> Reason | None:
        """Ours, not the host's: it dealt again without showing the cards."""
        audit = self.seat_state.audit
        if audit is None or audit.settled or not audit.unshown:
            return None
        return because("net.redealt", n=audit.unshown)

    def rejoined(self, forks: tuple[m.Fork, ...]) -> None:
        self._room, self._in_step, seat_state = None, False, self.seat_state
        shared, seat_state.forks = parting(seat_state.forks, forks), forks
        if shared and (audit := seat_state.audit):
            if audit.rewind(*shared):
                self.rewound, self._reported = True, 0
                self._position = seat_state.answer = None
            # Whatever game this host is playing, we have no note of its deal.
            seat_state.seated &= audit.number != NO_GAME

    def enter(self, room: m.Room, member: MemberId) -> None:
        before, self._room = self._room, room
        if before is not None and before.phase != "lobby" and room.phase in ("playing", "over"):
            # What a window shows of the game must go on fitting the room.
            require((before.game, len(before.seats)) == (room.game, len(room.seats)))
        if before is not None and before.phase != room.phase in ("lobby", "dealing"):
            self.rewound = False
        self._seat = next((Seat(i) for i, each in enumerate(room.seats) if each.id == member), None)
        if self._seat is None or room.phase != "playing":
            self.seat_state.seated = self._seat is not None
        if self._position is not None and self._position.game is not self._game(room):
            self._position, self._in_step = None, False

    def commit(self, offer: m.DealOffer) -> m.Commit:
        room, seat, audit = self._room, self._seat, self.seat_state.audit
        if room is None or seat is None or room.phase != "dealing":
            raise Malformed("a deal out of place")
        game, picks = self._game(room), [member.picks for member in room.seats]
        try:
            options = configured(game, picks, room.choices, room.deck, offer.previous)
        except Refused as refused:
            raise Malformed(refused.reason.key) from None
        bound_to = (terms_of(game, options), seat, offer.commitment)
        contribution = audit.contribution if audit and audit.number == offer.game else None
        if (
            contribution is None
            or (contribution.terms, contribution.seat, contribution.host_commitment) != bound_to
        ):
            # Never the old value: the host may know it by now.
            contribution = Contribution(*bound_to, self._entropy(m.SECRET_BYTES))
            self._new_audit(offer.game).contribution = contribution
        return m.Commit(offer.game, contribution.commitment)

    def reveal(self, committed: m.Committed) -> m.Reveal | None:
        audit, commitments = self.seat_state.audit, committed.commitments
        if audit is None or audit.contribution is None or audit.number != committed.game:
            raise Malformed("commitments to no deal")
        contribution = audit.contribution
        require(
            self._room is not None and len(commitments) == len(self._room.seats) > contribution.seat
        )
        if commitments[contribution.seat] != contribution.commitment:
            return None
        contribution.commitments = contribution.commitments or commitments
        return m.Reveal(committed.game, contribution.value)

    def follow(self, update: m.Update) -> tuple[Position, m.Answer | None]:
        """The position, and an answer of ours that the host turns out not to have."""
        room, last, seat_state = self._room, self._position, self.seat_state
        if room is None:
            raise Malformed("a game before the room")
        position = position_from(self._game(room), update)
        check_position(position, room, self._seat)
        steps_on = None
        if self._in_step and last is not None and last.number == update.game:
            steps_on = update.step - last.step
        if update.whole:
            require(steps_on in (None, 0, 1))
        else:
            require(steps_on == 1 and last is not None and last.seat == update.seat)
        self._position, self._in_step, self._answered = position, True, update.answered
        audit = seat_state.audit
        if audit is None or audit.number != update.game:
            audit = self._new_audit(update.game)
            # Somebody who first sees a game when it is over cannot have been asked to deal it.
            audit.seated_at_deal = audit.seated_at_deal and room.phase == "playing"
        audit.saw(update)
        if update.whole and steps_on == 1:
            audit.stayed(update.seat, update.step)
        self._note_deadline(position)
        if seat_state.answer is not None and not self._is_open(seat_state.answer):
            seat_state.answer = None
        return self._as_shown(position), None if update.answered else seat_state.answer

    def amend(self, news: m.AnswerHeld | m.Clock) -> Position:
        last = self._position
        if last is None or not self._in_step or (last.number, last.step) != (news.game, news.step):
            raise Malformed("news of another step")
        position = replace(last, events=(), whole=False, take_backs=(), played_for_you=False)
        if isinstance(news, m.AnswerHeld):
            self._answered = True
        else:
            position = self._position = replace(
                position, seconds_left=news.seconds_left, window=news.window
            )
            self._note_deadline(position)
        return self._as_shown(position)

    def answer(self, request: m.Answer) -> m.Answer:
        """The answer as it travels. It is the host that judges it."""
        position, seat_state = self._position, self.seat_state
        if position is None:
            raise Refused(because("net.no_game"))
        if type(request.action) not in position.game.action_types:
            raise Refused(because("net.not_a_move"))
        if request.game not in m.COUNTS or request.step not in m.COUNTS:
            raise Refused(because("net.stale_answer"))
        actions = game_codec(position.game).actions
        answer = m.Answer(request.game, request.step, actions.pack_one(request.action))
        audit = seat_state.audit
        if audit is not None and position.seat is not None and audit.number == answer.game:
            audit.sent(position.seat, answer)
        if (
            seat_state.answer is None
            and self._is_open(answer)
            and request.action in position.options
        ):
            seat_state.answer = answer
        return answer

    def consent(self, request: m.AskTakeBack | m.VoteTakeBack) -> None:
        audit, agrees = self.seat_state.audit, getattr(request, "agree", True)
        if audit and self._seat is not None and agrees and request.game == audit.number:
            audit.agreed(self._seat, request.step)

    def refused(self, step: int | None) -> None:
        """Unless the host holds our answer, the question is open again."""
        answer = self.seat_state.answer
        if answer is not None and answer.step == step and not self._answered:
            self.seat_state.answer = None

    def settle(self, message: m.GameRecord) -> Finished | None:
        audit = self.seat_state.audit
        if audit is None or audit.number != message.game:
            raise Malformed("the record of another game")
        if self._reported == message.game:
            return None
        game = ""
        try:
            record = read_record(message.file, self._games)
            game = record.match.game.id
            verified, verdict = audit.verdict(record)
        except Refused as refused:
            verified, verdict = False, refused.reason
        self._reported, audit.settled = message.game, True
        return Finished(message.game, message.file, verified, verdict, game=game)

    def _game(self, room: m.Room) -> AnyGame:
        return self._games[room.game].at_version(room.rules_version)

    def _new_audit(self, number: GameNumber) -> Audit:
        seat_state, key = self.seat_state, self._entropy(m.SECRET_BYTES)
        earlier = seat_state.audit or Audit(NO_GAME, key)
        seat_state.audit = earlier.successor(number, key, seated_at_deal=seat_state.seated)
        seat_state.answer, self._reported = None, 0
        return seat_state.audit

    def _is_open(self, answer: m.Answer) -> bool:
        position = self._position
        return position is not None and (position.number, position.step) == (
            answer.game,
            answer.step,
        )

    def _note_deadline(self, position: Position) -> None:
        if position.options and position.seconds_left is not None and self.seat_state.audit:
            self.seat_state.audit.timed(position.seat, position.step)

    def _as_shown(self, position: Position) -> Position:
        answered = self._answered or self.seat_state.answer is not None
        return replace(position, options=()) if answered and position.options else position
