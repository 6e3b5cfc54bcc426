"""The host's connections: who is on which, whether it is alive, and what is to go out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lantable_net.host.person import Person
from lantable_net.protocol import limits
from lantable_net.protocol.codec import Deframer, encode
from lantable_net.protocol.events import HangUp, HostOutput, Origin, Send
from lantable_net.protocol.messages import Goodbye, MemberId, Message
from lantable_net.protocol.versions import Abilities, for_first_release


@dataclass(slots=True, eq=False)
class Connection:
    id: int
    peer: str
    origin: Origin
    opened: float
    person: Person | None = None
    """Set by the handshake, like the next two."""
    run: int = 0
    abilities: Abilities = field(default_factory=Abilities)
    missed_heartbeats: int = 0
    asleep: bool = False
    """A phone whose page has gone. It shows as present, since a locked screen is no absence."""
    frames: Deframer = field(default_factory=lambda: Deframer(limits.GUEST_FRAME_BYTES))
    allowance: limits.Bucket = field(default_factory=lambda: limits.Bucket(limits.MESSAGE_RATE))


class Connections:
    def __init__(self) -> None:
        self.open: dict[int, Connection] = {}
        self.of_member: dict[MemberId, Connection] = {}
        self.outputs: list[HostOutput] = []
        self.first: list[HostOutput] = []
        """What goes out ahead of the other outputs: a welcome, and then copies of the save."""
        self.onlooker = Person(MemberId(0), "", 0)
        """Who is on an `Origin.ONLOOKER` connection."""
        self.offline = False
        """No other machine can reach this one."""

    def among(self, people: Iterable[Person]) -> list[Person]:
        return [person for person in people if person.id in self.of_member]

    def hears(self, person: Person) -> bool:
        connection = self.of_member.get(person.id)
        return connection is not None and not connection.asleep

    def send(self, message: Message, *connections: Connection, first: bool = False) -> None:
        """Passes over any peer that would not understand it."""
        able = [each for each in connections if each.abilities.understands(message)]
        if not able:
            return
        data, older = encode(message), for_first_release(message)
        older_data = data if older is message else encode(older)
        sends = (Send(it.id, data if it.abilities.features else older_data) for it in able)
        (self.first if first else self.outputs).extend(sends)

    def tell(self, person: Person, message: Message) -> None:
        self.tell_each([person], message)

    def tell_each(self, people: Iterable[Person], message: Message) -> None:
        self.send(message, *(self.of_member[person.id] for person in self.among(people)))

    def tell_all(self, message: Message) -> None:
        self.send(message, *self.of_member.values())

    def forget(self, connection: Connection) -> None:
        self.open.pop(connection.id, None)
        if connection.person and self.of_member.get(connection.person.id) is connection:
            del self.of_member[connection.person.id]

    def hang_up(self, connection: Connection, goodbye: Goodbye | None) -> None:
        if connection.id in self.open:
            if goodbye is not None:
                self.send(goodbye, connection)
            self.outputs.append(HangUp(connection.id))
            self.forget(connection)
