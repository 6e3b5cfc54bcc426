"""A guest's part in the game itself: the deal, the positions, its answers and the final check."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from lantable_net import messages as m
from lantable_net.deal import terms_of
from lantable_net.link import Finished, Position
from lantable_net.lobby import configured
from lantable_net.memory import Memory
from lantable_net.packing import packer
from lantable_net.plain import Malformed
from lantable_net.project import unpacked
from lantable_net.recordfile import read_record
from lantable_net.vetting import check_position, require
from lantable_net.witness import Stake, Witness
from lantable_rules.game import AnyGame
from lantable_rules.reason import Reason, Refused, because


class Follower:
    """Each method may change `memory`, which must be saved before its reply is sent."""

    def __init__(
        self, memory: Memory, games: Mapping[str, AnyGame], entropy: Callable[[int], bytes]
    ) -> None:
        self.memory = memory
        self._games = games
        self._entropy = entropy
        self._room: m.Room | None = None
        self._seat: int | None = None
        self._position: Position | None = None
        self._in_step = False
        self._answered = False
        self._reported = 0

    @property
    def unsettled(self) -> int:
        witness = self.memory.witness
        return 0 if witness is None or witness.settled else witness.number

    @property
    def warning(self) -> Reason | None:
        """Ours, not the host's: it dealt again without showing the cards."""
        witness = self.memory.witness
        if witness is None or witness.settled or not witness.unshown:
            return None
        return because("net.redealt", n=witness.unshown)

    def rejoined(self) -> None:
        self._room, self._in_step = None, False

    def enter(self, room: m.Room, member: int) -> None:
        before, self._room = self._room, room
        if before is not None and before.phase != "lobby" and room.phase in ("playing", "over"):
            # What a window shows of the game must go on fitting the room.
            require((before.game, len(before.seats)) == (room.game, len(room.seats)))
        self._seat = next((i for i, each in enumerate(room.seats) if each.id == member), None)
        if self._seat is None or room.phase != "playing":
            self.memory.seated = self._seat is not None
        if self._position is not None and self._position.game.id != room.game:
            self._position, self._in_step = None, False

    def commit(self, frozen: m.Frozen) -> m.Commit:
        room, seat, witness = self._room, self._seat, self.memory.witness
        if room is None or seat is None or room.phase != "dealing":
            raise Malformed("a deal out of place")
        game, picks = self._games[room.game], [member.picks for member in room.seats]
        try:
            options = configured(game, picks, room.choices, room.deck, frozen.previous)
        except Refused as refused:
            raise Malformed(refused.reason.key) from None
        offer = (terms_of(game, options), seat, frozen.commitment)
        stake = witness.stake if witness and witness.number == frozen.game else None
        if stake is None or (stake.terms, stake.seat, stake.host_commitment) != offer:
            # Never the old value: the host may know it by now.
            stake = Stake(*offer, self._entropy(m.SECRET_BYTES))
            self._new_witness(frozen.game).stake = stake
        return m.Commit(frozen.game, stake.commitment)

    def reveal(self, committed: m.Committed) -> m.Reveal | None:
        witness, commitments = self.memory.witness, committed.commitments
        if witness is None or witness.stake is None or witness.number != committed.game:
            raise Malformed("commitments to no deal")
        stake = witness.stake
        require(self._room is not None and len(commitments) == len(self._room.seats) > stake.seat)
        if commitments[stake.seat] != stake.commitment:
            return None
        stake.commitments = stake.commitments or commitments
        return m.Reveal(committed.game, stake.value)

    def follow(self, update: m.Update) -> tuple[Position, m.Answer | None]:
        """The position, and an answer of ours that the host turns out not to have."""
        room, last, memory = self._room, self._position, self.memory
        if room is None:
            raise Malformed("a game before the room")
        position = unpacked(self._games[room.game], update)
        check_position(position, room, self._seat)
        steps_on = None
        if self._in_step and last is not None and last.number == update.game:
            steps_on = update.step - last.step
        if update.whole:
            require(steps_on in (None, 0, 1))
        else:
            require(steps_on == 1 and last is not None and last.seat == update.seat)
        self._position, self._in_step, self._answered = position, True, update.answered
        witness = memory.witness
        if witness is None or witness.number != update.game:
            witness = self._new_witness(update.game)
            # Somebody who first sees a game when it is over cannot have been asked to deal it.
            witness.founder = witness.founder and room.phase == "playing"
        witness.saw(update)
        if update.whole and steps_on == 1:
            witness.stayed(update.seat, update.step)
        self._note_deadline(position)
        if memory.answer is not None and not self._is_open(memory.answer):
            memory.answer = None
        return self._as_shown(position), None if update.answered else memory.answer

    def amend(self, news: m.Taken | m.Clock) -> Position:
        last = self._position
        if last is None or not self._in_step or (last.number, last.step) != (news.game, news.step):
            raise Malformed("news of another step")
        position = replace(last, events=(), whole=False)
        if isinstance(news, m.Taken):
            self._answered = True
        else:
            position = self._position = replace(position, seconds_left=news.seconds_left)
            self._note_deadline(position)
        return self._as_shown(position)

    def answer(self, request: m.Answer) -> m.Answer:
        """The answer as it travels. It is the host that judges it."""
        position, memory = self._position, self.memory
        if position is None:
            raise Refused(because("net.no_game"))
        if type(request.action) not in position.game.action_types:
            raise Refused(because("net.not_a_move"))
        if request.game not in m.COUNTS or request.step not in m.COUNTS:
            raise Refused(because("net.stale_answer"))
        actions = packer(position.game).actions
        answer = m.Answer(request.game, request.step, actions.pack_one(request.action))
        witness = memory.witness
        if witness is not None and position.seat is not None and witness.number == answer.game:
            witness.sent(position.seat, answer)
        if memory.answer is None and self._is_open(answer) and request.action in position.options:
            memory.answer = answer
        return answer

    def refused(self, step: int | None) -> None:
        """Unless the host holds our answer, the question is open again."""
        answer = self.memory.answer
        if answer is not None and answer.step == step and not self._answered:
            self.memory.answer = None

    def settle(self, recorded: m.Recorded) -> Finished | None:
        witness = self.memory.witness
        if witness is None or witness.number != recorded.game:
            raise Malformed("the record of another game")
        if self._reported == recorded.game:
            return None
        game = ""
        try:
            record = read_record(recorded.file, self._games)
            game = record.match.game.id
            verified, verdict = witness.verdict(record)
        except Refused as refused:
            verified, verdict = False, refused.reason
        self._reported, witness.settled = recorded.game, True
        return Finished(recorded.game, recorded.file, verified, verdict, game=game)

    def _new_witness(self, number: int) -> Witness:
        memory, key = self.memory, self._entropy(m.SECRET_BYTES)
        earlier = memory.witness or Witness(0, key)
        memory.witness = earlier.successor(number, key, founder=memory.seated)
        memory.answer, self._reported = None, 0
        return memory.witness

    def _is_open(self, answer: m.Answer) -> bool:
        position = self._position
        return position is not None and (position.number, position.step) == (
            answer.game,
            answer.step,
        )

    def _note_deadline(self, position: Position) -> None:
        if position.options and position.seconds_left is not None and self.memory.witness:
            self.memory.witness.timed(position.seat, position.step)

    def _as_shown(self, position: Position) -> Position:
        answered = self._answered or self.memory.answer is not None
        return replace(position, options=()) if answered and position.options else position
