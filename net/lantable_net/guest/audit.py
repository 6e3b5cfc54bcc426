"""What a guest saw and did in a game, kept so that it can check the record at the end."""

from enum import IntEnum
from hashlib import blake2b
from struct import Struct as Layout

from msgspec import Struct, field

from lantable_net.protocol.commit_reveal import commitment, terms_of
from lantable_net.protocol.epochs import COMMITTING
from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.messages import (
    NO_GAME,
    Answer,
    CheckedGame,
    CheckedSeat,
    Count,
    GameNumber,
    Packed,
    Secret,
    Update,
)
from lantable_net.protocol.projection import update_for
from lantable_net.protocol.serialization import Malformed, dumps
from lantable_net.record.game_record import RecordFile, verify
from lantable_rules.game import Seat, Tempo
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused, because

_DIGEST_BYTES = 8
_OBSERVATION = Layout(f">BbI{_DIGEST_BYTES}s")
_SPECTATOR = -1


class _Kind(IntEnum):
    SAW_STEP = 0
    SAW_WHOLE = 1
    SENT = 2
    TIMED = 3
    STAYED = 4
    RESTARTED = 5
    AGREED = 6


_SAW = (_Kind.SAW_STEP, _Kind.SAW_WHOLE)


class Contribution(Struct):
    """Our part in a deal."""

    terms: Secret
    seat: CheckedSeat
    host_commitment: Secret
    value: Secret
    commitments: tuple[Secret | None, ...] | None = None
    """As they stood when we revealed."""

    @property
    def commitment(self) -> bytes:
        return commitment(self.terms, self.seat, self.value)


class Audit(Struct):
    number: CheckedGame
    key: Secret
    """Never sent. The host cannot search for a collision, so short digests are enough."""
    seated_at_deal: bool = field(default=False, name="founder")
    """We had a seat when the cards were dealt, so our value belongs in the seed."""
    contribution: Contribution | None = field(default=None, name="stake")
    abandoned: Count = 0
    """Deals just before this one that were shown and never finished."""
    unshown: Count = 0
    """Deals just before this one that we revealed for and never saw."""
    settled: bool = False
    observations: bytearray = field(default_factory=bytearray, name="marks")
    rewinds: Count = 0
    """How often the table moved to a host that lacked something which we had seen."""

    def __post_init__(self) -> None:
        if len(self.observations) % _OBSERVATION.size:
            raise ValueError("part of an observation")

    def successor(self, number: GameNumber, key: bytes, *, seated_at_deal: bool) -> "Audit":
        following = Audit(number, key, seated_at_deal)
        if not self.settled:
            revealed = self.contribution is not None and self.contribution.commitments is not None
            shown = any(kind in _SAW for kind, *_ in _OBSERVATION.iter_unpack(self.observations))
            following.abandoned = self.abandoned + (revealed and shown)
            following.unshown = self.unshown + (revealed and not shown)
            following.rewinds = self.rewinds
            following._allow_for_rewinds()
        return following

    def rewind(self, game: GameNumber, step: int) -> bool:
        """Forgets what came after that step, at a host that has given way. Says if any of it had.

        A dishonest host could pretend to have moved, so the verdict always tells of it.
        """
        if self.number < game:
            return False
        contribution, last = self.contribution, self.last_step
        lost = last is not None and (self.number, last) > (game, step)
        if contribution and (game, step) <= (self.number, COMMITTING):
            lost |= contribution.commitments is not None
            contribution.commitments = None
        notes = _OBSERVATION.iter_unpack(self.observations)
        kept = (each for each in notes if (self.number, each[2]) <= (game, step))
        self.observations = bytearray().join(_OBSERVATION.pack(*each) for each in kept)
        if self.number > game:
            self.number, self.contribution = NO_GAME, None
        self.rewinds += lost
        self.settled &= not lost
        self._allow_for_rewinds()
        return lost

    def _allow_for_rewinds(self) -> None:
        """What we forgot may count after all, if we have come back to the host that saw it."""
        if self.rewinds:
            self._observe(_Kind.RESTARTED, None, 0, b"")

    def saw(self, update: Update) -> None:
        kind = _Kind.SAW_WHOLE if update.whole else _Kind.SAW_STEP
        self._observe(kind, update.seat, update.step, self._view_digest(update))

    def sent(self, seat: Seat, answer: Answer) -> None:
        self._observe(_Kind.SENT, seat, answer.step, self._digest(answer.action))

    def agreed(self, seat: Seat, step: int) -> None:
        """We asked for a take-back at this step, or voted for one."""
        self._observe(_Kind.AGREED, seat, step, b"")

    @property
    def last_step(self) -> int | None:
        seen = _OBSERVATION.iter_unpack(self.observations)
        return max((step for kind, _, step, _ in seen if kind in _SAW), default=None)

    def timed(self, seat: Seat | None, step: int) -> None:
        """A deadline ran while we were asked."""
        self._observe(_Kind.TIMED, seat, step, b"")

    def stayed(self, seat: Seat | None, step: int) -> None:
        """We were there for this step, although it came with the whole log as after a rejoin."""
        self._observe(_Kind.STAYED, seat, step, b"")

    def restarted(self, later_observations: bytes) -> None:
        """After a restart. A power cut or a full disk may have taken any later ones."""
        if len(later_observations) % _OBSERVATION.size:
            raise Malformed("part of an observation")
        self.observations += later_observations
        self._observe(_Kind.RESTARTED, None, 0, b"")

    def verdict(self, record: RecordFile) -> tuple[bool, Reason]:
        sound, reason = verify(record)
        if not sound:
            return False, reason
        if record.match.outcome is None:
            return False, because("net.unfinished_record")
        shuffled_by_players = record.deal is not None and any(record.deal.values)
        if not shuffled_by_players and not self.seated_at_deal:
            return False, reason
        history = record.match.history()
        try:
            self._check_contribution(record)
            stood_in, forgotten = self._check_answers(record, history)
            self._check_views(history)
        except Refused as refused:
            return False, refused.reason
        if self.unshown:
            return False, because("net.redealt", n=self.unshown)
        withheld = record.deal.withheld() if record.deal else 0
        return True, self._assurance(withheld, stood_in, forgotten)

    def _assurance(self, withheld: int, stood_in: int, forgotten: int) -> Reason:
        if self.rewinds:
            return because("net.verified_rewound")
        notes = [
            because("net.verified_abandoned", n=self.abandoned),
            because("net.verified_withheld", n=withheld),
            because("net.verified_stood_in", n=stood_in),
            because("net.verified_forgotten", n=forgotten),
        ]
        notes = [note for note in notes if note.args["n"]]
        if len(notes) > 1:
            unseen = stood_in + forgotten
            counts = {"abandoned": self.abandoned, "withheld": withheld, "stood_in": unseen}
            return because("net.verified_with_notes", **counts)
        if notes:
            return notes[0]
        return because("net.verified" if self.seated_at_deal else "net.verified_as_seen")

    def _check_contribution(self, record: RecordFile) -> None:
        contribution, deal, match = self.contribution, record.deal, record.match
        if not self.seated_at_deal:
            return
        if contribution is None or contribution.commitments is None or deal is None:
            raise Refused(because("net.left_out"))
        if contribution.terms != terms_of(match.game, match.options):
            raise Refused(because("net.other_terms"))
        agreed = (contribution.host_commitment, contribution.commitments)
        if (deal.host_commitment, tuple(deal.commitments)) != agreed:
            raise Refused(because("net.other_commitments"))
        if deal.values[contribution.seat] != contribution.value:
            raise Refused(because("net.left_out"))
        if any(
            seat not in (contribution.seat, _SPECTATOR)
            for _, seat, _, _ in _OBSERVATION.iter_unpack(self.observations)
        ):
            raise Refused(because("net.other_terms"))

    def _check_answers(self, record: RecordFile, history: list[Match]) -> tuple[int, int]:
        """Returns how many real choices were made for us, and how many we have no note of."""
        observations = set(_OBSERVATION.iter_unpack(self.observations))
        seated = [(step, seat) for _, seat, step, _ in observations if seat != _SPECTATOR]
        if self.contribution is not None:
            seated.append((0, self.contribution.seat))
        if not seated:
            return 0, 0
        since, seat = min(seated)
        steps = {(kind, step) for kind, by, step, _ in observations if by == seat}
        game, stood_in, forgotten = record.match.game, 0, 0
        blanks = self._blanks(len(history))
        for before, after in zip(history[since:], history[since + 1 :], strict=False):
            here = not steps.isdisjoint({(_Kind.SAW_STEP, after.step), (_Kind.STAYED, after.step)})
            consented = (_Kind.AGREED, before.step) in steps or before.step in blanks
            if after.took_back and here and not consented:
                raise Refused(because("net.forced_take_back", step=after.step))
            if seat not in after.answers:
                continue
            step, action = before.step, after.answers[seat]
            if seat not in record.stood_in[step]:
                digest = self._digest(game_codec(game).actions.pack_one(action))
                honest = (_Kind.SENT, seat, step, digest) in observations
                if not honest and step in blanks and (_Kind.SENT, step) not in steps:
                    honest, forgotten = True, forgotten + 1
            elif len(before.legal(seat)) == 1:
                continue
            else:
                silent = (_Kind.TIMED, step) in steps and action == game.fallback(before.view(seat))
                honest = silent or not here
                # In a quick question, silence is how a player passes.
                stood_in += not (silent and game.tempo(before.view(None)) is Tempo.QUICK)
            if not honest:
                raise Refused(because("net.forged_move", step=after.step))
        return stood_in, forgotten

    def _blanks(self, end: int) -> set[int]:
        """The steps from the last that we saw before each restart to the first one after it."""
        blanks: set[int] = set()
        last, restarted = 0, False
        for kind, _, step, _ in _OBSERVATION.iter_unpack(self.observations):
            if kind in _SAW:
                # The host may hold an answer to this very step, from before the restart.
                blanks.update(range(last, min(step + 1, end)) if restarted else ())
                last, restarted = step, False
            restarted |= kind == _Kind.RESTARTED
        return blanks.union(range(last, end) if restarted else ())

    def _check_views(self, history: list[Match]) -> None:
        for kind, seat, step, digest in _OBSERVATION.iter_unpack(self.observations):
            if kind not in _SAW:
                continue
            if step < len(history) and seat < history[0].seats:
                watcher = None if seat == _SPECTATOR else seat
                owed = update_for(
                    history[step], watcher, self.number, whole=kind == _Kind.SAW_WHOLE
                )
                if self._view_digest(owed) == digest:
                    continue
            raise Refused(
                because("net.other_view", step=step) if step else because("net.other_deal")
            )

    def _observe(self, kind: _Kind, seat: Seat | None, step: int, digest: bytes) -> None:
        self.observations += _OBSERVATION.pack(
            kind, _SPECTATOR if seat is None else seat, step, digest
        )

    def _view_digest(self, update: Update) -> bytes:
        shown = (update.view, update.events, update.options, update.decision, update.outcome)
        return self._digest(shown)

    def _digest(self, value: Packed) -> bytes:
        return blake2b(dumps(value), digest_size=_DIGEST_BYTES, key=self.key).digest()
