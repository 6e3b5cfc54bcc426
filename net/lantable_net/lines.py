"""The host's connections: who is on which, whether it is alive, and what is to go out."""

from dataclasses import dataclass, field

from lantable_net import limits
from lantable_net.codec import encode
from lantable_net.framing import Deframer
from lantable_net.lobby import Person
from lantable_net.messages import Goodbye, Message
from lantable_net.rate import Bucket
from lantable_net.signals import HangUp, HostOutput, Send


@dataclass(slots=True, eq=False)
class Line:
    connection: int
    peer: str
    hosting: bool
    own: bool
    """In this process, so it is trusted and never times out."""
    opened: float
    person: Person | None = None
    """Set by the handshake."""
    run: int = 0
    silent_beats: int = 0
    frames: Deframer = field(default_factory=lambda: Deframer(limits.GUEST_FRAME_BYTES))
    allowance: Bucket = field(default_factory=lambda: Bucket(limits.MESSAGE_RATE))


class Lines:
    def __init__(self) -> None:
        self.open: dict[int, Line] = {}
        self.of_member: dict[int, Line] = {}
        self.outputs: list[HostOutput] = []

    def send(self, line: Line, message: Message) -> None:
        self.outputs.append(Send(line.connection, encode(message)))

    def tell(self, person: Person, message: Message) -> None:
        if (line := self.of_member.get(person.id)) is not None:
            self.send(line, message)

    def tell_each(self, people: list[Person], message: Message) -> None:
        """Encodes the message once."""
        data = encode(message)
        lines = self.of_member
        self.outputs += [Send(lines[p.id].connection, data) for p in people if p.id in lines]

    def forget(self, line: Line) -> None:
        self.open.pop(line.connection, None)
        if line.person is not None and self.of_member.get(line.person.id) is line:
            del self.of_member[line.person.id]

    def hang_up(self, line: Line, goodbye: Goodbye | None) -> None:
        if line.connection in self.open:
            if goodbye is not None:
                self.send(line, goodbye)
            self.outputs.append(HangUp(line.connection))
            self.forget(line)
