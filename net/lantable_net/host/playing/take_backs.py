"""Which move a player may take back, and the table's vote on it."""

from collections.abc import Iterable, Set

from msgspec.structs import replace

from lantable_net.host.connections import Connections
from lantable_net.host.person import Person
from lantable_net.host.state import TableState
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_rules.game import Seat, heard
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused, because


def before_last_move(match: Match, seat: Seat, others: Set[int]) -> Match | None:
    """The position before this seat's last move, unless one of the other people has moved since."""
    for after in match.line_backwards():
        before = after.previous
        if before is None or not others.isdisjoint(after.answers):
            break
        # Alone among bots, a player's last move is the last in which they had a choice.
        if seat in after.answers and (others or len(before.legal(seat)) > 1):
            sealed = before.pending is not None and before.pending.sealed
            return None if sealed and others else before
    return None


def vote_on(match: Match, seat: Seat, target: Match, awaited: Iterable[Seat]) -> m.Vote:
    """The question of going back to `target`, with what has been disclosed since."""
    undone = [after for after in match.line() if after.step > target.step]
    events = heard((event for each in undone for event in each.events), None)
    seen = (*match.game.disclosed(events)[: limits.DISCLOSURES],)
    return m.Vote(seat, match.step, (*awaited,), seen, len(events))


class TakeBacks:
    """The open vote is `TableState.vote`, so that it is saved.

    While another person has a seat, nothing here depends on a secret.
    """

    def __init__(self, state: TableState, connections: Connections) -> None:
        self.deadline: float | None = None
        self._state = state
        self._connections = connections
        self._asked: set[tuple[Seat, int]] = set()
        self._consulted = self._in_person()
        """Who was playing when the open vote was last looked at."""

    def target(self, match: Match, seat: Seat) -> Match | None:
        # A bot may be standing in for someone now, but their earlier moves were their own.
        seats = enumerate(self._state.seats)
        others = {s for s, person in seats if person.is_human} - {seat}
        return before_last_move(match, seat, others)

    def ask(self, match: Match, seat: Seat, *, needs_consent: bool) -> None:
        state = self._state
        if not state.allows_take_backs:
            raise Refused(because("net.take_backs_off"))
        if state.vote is not None or (seat, match.step) in self._asked:
            raise Refused(because("net.take_back_asked"))
        if (target := self.target(match, seat)) is None:
            raise Refused(because("net.nothing_to_take_back"))
        self._consulted = self._in_person()
        awaited = sorted(self._consulted.keys() - {seat}) if needs_consent else ()
        self._asked.add((seat, match.step))
        state.vote = vote_on(match, seat, target, awaited)

    def vote(self, person: Person, agree: bool) -> None:
        vote, seat = self._state.vote, self._state.seat_of(person)
        if vote is None or seat not in (vote.seat, *vote.awaited):
            return
        if agree:
            self._state.vote = replace(vote, awaited=tuple(s for s in vote.awaited if s != seat))
        else:
            declined = because("net.take_back_declined", name=person.name)
            self._close(vote, None if seat == vote.seat else declined)

    def advance(self, match: Match, now: float) -> Match | None:
        """The position after the take-back, once everyone has agreed."""
        state, vote = self._state, self._state.vote
        if vote is None:
            return None
        self.deadline = self.deadline or now + limits.VOTE_SECONDS
        # Whoever has taken a seat since, or come back to one, has a say too.
        playing = self._in_person()
        arrived = {seat for seat, _ in playing.items() - self._consulted.items()}
        self._consulted = playing
        state.vote = vote = replace(vote, awaited=(*sorted({*vote.awaited, *arrived}),))
        target = self.target(match, vote.seat)
        if not state.allows_take_backs:
            self._close(vote, because("net.take_backs_off"))
        elif vote.seat in arrived:
            self._close(vote, None)
        elif target is None or vote.step != match.step:
            self._close(vote, because("net.nothing_to_take_back"))
        elif playing.keys().isdisjoint(vote.awaited):
            self._close(vote, None)
            return match.take_back(vote.seat, target.step)
        elif now >= self.deadline:
            self._asked.discard((vote.seat, vote.step))  # Nobody has said no.
            self._close(vote, because("net.take_back_unanswered"))
        return None

    def _close(self, vote: m.Vote, refusal: Reason | None) -> None:
        self._state.vote = self.deadline = None
        if refusal is not None:
            self._connections.tell(self._state.seats[vote.seat], m.Refusal(refusal))

    def _in_person(self) -> dict[Seat, m.MemberId]:
        """Those who have a vote. A bot always agrees."""
        seats = enumerate(self._state.seats)
        return {Seat(seat): person.id for seat, person in seats if person.plays_in_person}
