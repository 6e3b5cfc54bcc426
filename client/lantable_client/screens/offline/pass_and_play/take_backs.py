"""A take-back among people at one laptop, who agree to it with one press."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lantable_net.host.playing.take_backs import before_last_move, vote_on
from lantable_net.protocol.link import Link, Notice
from lantable_net.protocol.messages import AskTakeBack, Request, Vote
from lantable_rules.game import Seat
from lantable_rules.match import Match


@dataclass
class ConsentFirst:
    """A host with no network grants a take-back at once, so the request stops here."""

    link: Link
    ask: Callable[[], object]

    def send(self, request: Request) -> None:
        if isinstance(request, AskTakeBack):
            self.ask()
        else:
            self.link.send(request)

    def poll(self, timeout: float = 0) -> list[Notice]:
        return self.link.poll(timeout)

    def close(self) -> None:
        self.link.close()


def vote_among(people: Sequence[Seat], match: Match, seat: Seat) -> Vote | None:
    """What a host on the network would ask them."""
    others = [other for other in people if other != seat]
    target = before_last_move(match, seat, set(others))
    return None if target is None else vote_on(match, seat, target, others)
