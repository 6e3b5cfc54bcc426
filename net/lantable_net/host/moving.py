"""Moves a table to another laptop: by hand-over, or by giving way to a later host."""

from collections.abc import Mapping

from lantable_net.host.connections import Connection
from lantable_net.host.dealing import OpenDeal
from lantable_net.host.person import Person
from lantable_net.host.save_format import Keys, read_save, write_save
from lantable_net.host.state import TableState
from lantable_net.host.table import Table
from lantable_net.protocol import epochs
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Origin
from lantable_rules.game import AnyGame
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused, because

_DECLINED_SECONDS = 15


def moved_save(
    saved: bytes,
    games: Mapping[str, AnyGame],
    epoch: m.Epoch,
    key: tuple[m.Generation, bytes] | None = None,
    *,
    headless: bool = False,
) -> bytes:
    """The save with which the member that `epoch` names carries on. The old host is a guest in it.

    `key` is the one that opened it, and stays in use until the holders have a new one.
    """
    snapshot, record, keys = read_save(saved, games)
    state = snapshot.state
    heir = state.person(m.MemberId(epoch[1]))
    for person in state.people:
        # With nobody to decide it, a bot plays for the old host until they return.
        deserted = headless and person.host and person is not heir
        person.covered |= deserted and state.phase in ("dealing", "playing")
        person.host = person is heir and not headless
    state.unattended, state.spare, state.host_as_guest = headless, None, None
    if epoch != state.epoch:
        _begin_epoch(state, epoch, snapshot.dealing, record.match if record else None)
    return write_save(snapshot, record, Keys([key]) if key else keys)


def _begin_epoch(
    state: TableState, epoch: m.Epoch, dealing: OpenDeal | None, match: Match | None
) -> None:
    if dealing:
        step = epochs.REVEALING if dealing.revealing else epochs.COMMITTING
    else:
        step = match.step if match else epochs.BETWEEN_GAMES
    state.forks += (m.Fork(epoch, state.number, step),)


class Moving:
    """From the moment the save is sent, the table stands still, so that only one host plays on."""

    def __init__(self, table: Table) -> None:
        self.frozen = False
        self.goodbye: m.Goodbye | None = None
        """Set once the table has moved."""
        self._table = table
        self._declined: tuple[Reason, float] | None = None
        """The news that a hand-over was declined, and until when it is shown."""

    def receive(
        self, connection: Connection, person: Person, message: m.MoveMessage, now: float
    ) -> None:
        table, own = self._table, connection.origin in (Origin.HOSTING, Origin.ONLOOKER)
        match message:
            case m.OfferHosting(member) if own:
                self._offer(member)
            case m.StepDown(address, port) if own:
                self._move_to(address, port)
            case m.AcceptHosting(accept) if person.id == table.successor:
                if not accept:
                    self.call_off()
                    table.notice = because("net.hosting_declined", name=person.name)
                    self._declined = table.notice, now + _DECLINED_SECONDS
                elif not self.frozen:
                    self._send_save(connection, person)
            case m.NowHosting(port) if self.frozen and person.id == table.successor:
                self._move_to(connection.peer, port)
            case m.OfferHosting() | m.StepDown():
                raise Refused(because("net.host_only"))

    def lets_in(self, hello: m.Hello) -> bool:
        """A guest that has been to a later host, or has promised to go to one, is not ours."""
        table, person = self._table, self._table.state.with_token(hello.token)
        if hello.epoch > table.state.epoch:
            return False
        if not self.frozen:
            return True
        if person and person.id == table.successor:
            self.call_off()  # It has come back as a guest, so the save never reached it.
        return False

    def review(self, now: float) -> None:
        """A hand-over ends when its successor leaves the table."""
        if self._declined and self._declined[0] is self._table.notice and now >= self._declined[1]:
            self._table.notice = None
        successor, people = self._table.successor, self._table.state.people
        if successor and not any(each.id == successor and not each.gone for each in people):
            self.call_off()

    def call_off(self) -> None:
        table, frozen = self._table, self.frozen
        table.successor, self.frozen = None, False
        if frozen:
            epoch = epochs.called_off(table.state.epoch)
            _begin_epoch(table.state, epoch, table.open_deal, table.match)
            # What guests sent meanwhile was dropped, and they send it again when they rejoin.
            # With everyone gone for a moment, the clocks start over too.
            for connection in list(table.connections.of_member.values()):
                table.connections.hang_up(connection, None)

    def _offer(self, member: m.MemberId | None) -> None:
        table = self._table
        if member is not None:
            person = table.state.person(member)
            if not (table.identity and person.laptop and table.connections.among([person])):
                raise Refused(because("net.cannot_host", name=person.name))
            table.notice = None
        self.call_off()
        table.successor = member

    def _send_save(self, connection: Connection, person: Person) -> None:
        table, self.frozen = self._table, True
        epoch = epochs.handed_over(table.state.epoch, person.id)
        saved = moved_save(table.whole_save(), table.config.games, epoch)
        table.connections.send(m.Transfer(saved, epoch), connection)

    def _move_to(self, address: str, port: int) -> None:
        self.goodbye = m.Goodbye(because("net.host_away"), retry=True, moved=(address, port))
