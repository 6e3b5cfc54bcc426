"""A `Phone` at a real host in memory, on a supplied clock."""

import hashlib

import msgspec

from lantable_client.web import inputs
from lantable_client.web.phone import Phone
from lantable_net.guest.seat_state import SeatState
from lantable_net.host.config import HostConfig
from lantable_net.host.host import Host
from lantable_net.protocol.events import Asleep
from lantable_net.protocol.link import SeatLink
from tests.net.world import NAMES
from tests.web.page import PageModel

TICK = 0.05


class _Seat:
    def __init__(self, client):
        self._client = client
        self._read = 0
        self.link = SeatLink(self)

    def send(self, request):
        self._client.feed(request)

    def poll(self, timeout=0):
        notices, self._read = self._client.notices[self._read :], len(self._client.notices)
        return notices

    def close(self):
        self._client.kill()

    def set_away(self, away):
        self._client.drop() if away else self._client.connect()

    def set_asleep(self, asleep):
        self._client.world.to_host(Asleep(self._client.wire.number, asleep))


class Handset:
    def __init__(self, world, number=0, size=(390, 664), languages=("en",), **memory):
        self.world, self.size = world, size
        self.sent = []
        """When it was sent which bytes."""
        hello = inputs.Hello(
            "", f"{number:064x}", size, list(languages), False, inputs.Memory(**memory)
        )
        self.phone = Phone(hello, f"10.0.0.{number}", self._admit, world.now, "Den")
        self.wake()

    def _admit(self, token, peer, name, **options):
        return _Seat(
            self.world.join(name, seat_state=SeatState(token).written(), peer=peer, **options)
        )

    def wake(self):
        self.page = PageModel()
        self.phone.arrive(self.size, "10.0.0.1")
        self.run()

    def sleep(self):
        self.phone.gone_since = self.world.now

    def show(self, *events):
        self.phone.update(self.world.now, events)
        if self.phone.gone_since is None and (frame := self.phone.frame()):
            self.sent.append((self.world.now, msgspec.json.encode(frame)))
            self.page.take(frame)

    def run(self, seconds=2 * TICK, tick=TICK):
        for _ in range(round(seconds / tick)):
            self.world.run(tick)
            self.show()

    def do(self, what, aim=None, **more):
        """After a moment's thought, as a person would."""
        self.run(0.6, 0.3)
        self.show(msgspec.convert({"do": what, **(aim or {}), **more}, inputs.Event))
        self.run()

    def tap(self, name):
        assert self.page.named(name), f"no {name!r} among {self.page.state['spots']}"
        self.do("tap", self.page.named(name))

    def enter(self, text):
        self.do("type", self.page.boxes[0], text=text)
        self.do("submit", self.page.boxes[0])


def seated(world, match, seat, **options):
    """A phone in that seat of a game under way, or watching, and a client in each other seat."""
    tokens = [hashlib.sha256(f"phone{n:064x}".encode()).digest() for n in range(match.seats)]
    config = HostConfig({match.game.id: match.game}, world.entropy, 0.0)
    world.serve(Host.at(match, NAMES[: match.seats], tokens, config))
    clients = {
        n: world.join(seat_state=SeatState(token).written())
        for n, token in enumerate(tokens)
        if n != seat
    }
    memory = {"joined": True, "watching": seat is None, "settings": {"name": "Zoe"}}
    return Handset(world, 99 if seat is None else seat, **memory, **options), clients
