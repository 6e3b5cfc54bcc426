"""The host's connections: who is on which, whether it is alive, and what is to go out."""

from dataclasses import dataclass, field

from lantable_net.host.state import Person
from lantable_net.protocol import limits
from lantable_net.protocol.codec import Deframer, encode
from lantable_net.protocol.events import HangUp, HostOutput, Send
from lantable_net.protocol.limits import Bucket
from lantable_net.protocol.messages import Goodbye, Message


@dataclass(slots=True, eq=False)
class Connection:
    connection: int
    peer: str
    hosting: bool
    own: bool
    """In this process, so it is trusted and never times out."""
    opened: float
    person: Person | None = None
    """Set by the handshake."""
    run: int = 0
    missed_heartbeats: int = 0
    frames: Deframer = field(default_factory=lambda: Deframer(limits.GUEST_FRAME_BYTES))
    allowance: Bucket = field(default_factory=lambda: Bucket(limits.MESSAGE_RATE))


class Connections:
    def __init__(self) -> None:
        self.open: dict[int, Connection] = {}
        self.of_member: dict[int, Connection] = {}
        self.outputs: list[HostOutput] = []

    def send(self, line: Connection, message: Message) -> None:
        self.outputs.append(Send(line.connection, encode(message)))

    def tell(self, person: Person, message: Message) -> None:
        if (line := self.of_member.get(person.id)) is not None:
            self.send(line, message)

    def tell_each(self, people: list[Person], message: Message) -> None:
        """Encodes the message once."""
        data = encode(message)
        lines = self.of_member
        self.outputs += [Send(lines[p.id].connection, data) for p in people if p.id in lines]

    def forget(self, line: Connection) -> None:
        self.open.pop(line.connection, None)
        if line.person is not None and self.of_member.get(line.person.id) is line:
            del self.of_member[line.person.id]

    def hang_up(self, line: Connection, goodbye: Goodbye | None) -> None:
        if line.connection in self.open:
            if goodbye is not None:
                self.send(line, goodbye)
            self.outputs.append(HangUp(line.connection))
            self.forget(line)
