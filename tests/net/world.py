"""A real host and real guests, joined in memory on a supplied clock and fed fragments."""

import heapq
import random
from dataclasses import dataclass
from functools import partial
from itertools import count

from lantable_net.guest.guest import Guest
from lantable_net.guest.seat_state import SeatState
from lantable_net.host.config import HostConfig
from lantable_net.host.host import Host
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import Deframer, decode_to_guest, encode
from lantable_net.protocol.events import (
    Closed,
    HangUp,
    Opened,
    Origin,
    Received,
    Save,
    Send,
    Shutdown,
    Think,
    Thought,
    Tick,
)
from lantable_net.protocol.link import Finished, Position, Standing, Status
from lantable_net.protocol.versions import FEATURES
from lantable_rules.catalog import GAMES
from tests.rules import tiny

ALL_GAMES = {**GAMES, "tiny": tiny.GAME}
NAMES = ("Ann", "Ben", "Cai", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jun")


@dataclass(eq=False)
class Wire:
    number: int
    end: "Client | Stranger"
    host: Host
    dead: bool = False
    """Half open: nothing gets through and neither side is told."""
    free_at: tuple[float, float] = (0.0, 0.0)


class World:
    checks_rooms = True
    """It takes a quarter of the time."""

    def __init__(self, seed=0, *, games=ALL_GAMES, fragments=True):
        self.random = random.Random(seed)
        self.entropy = random.Random(f"entropy {seed}").randbytes
        self.games = games
        self.fragments = fragments
        self.now = 0.0
        self.host = None
        self.disk = b""
        self.saves = []
        self.listing = None
        self.clients = []
        self.wires = {}
        self.latency = lambda: 0.0
        self.thinking = lambda: 0.0
        self.tamper = None
        """Stands between the host and the wire. It changes a message, or loses it with `None`."""
        self._queue = []
        self._order = count()

    def open(self, game="tiny", **options):
        options.setdefault("pace", 0.0)
        return self.serve(
            Host.new(game, "Attic", entropy=self.entropy, games=self.games, **options)
        )

    def serve(self, host):
        self.host = host
        self.to_host(Tick())
        return self

    @property
    def hosts(self):
        return [self.host] if self.host else []

    def seat_at(self, match, identity=b"", laptop=dict):
        """A client for each seat of a game in progress, and then a spectator."""
        names = NAMES[: match.seats]
        tokens = [self.entropy(32) for _ in names]
        config = HostConfig({match.game.id: match.game}, self.entropy, 0.0)
        self.serve(Host.at(match, names, tokens, config, identity))
        seats = [self.join(seat_state=SeatState(token).written(), **laptop()) for token in tokens]
        return [*seats, self.join("TV", spectator=True, **laptop())]

    def crash(self):
        self.host = None
        for wire in self.wires.values():
            wire.dead = True

    def shut_down(self):
        self.to_host(Shutdown())
        self.run()
        self.host = None

    def resume(self, pace=0.0):
        self.serve(Host.resume(self.disk, entropy=self.entropy, games=self.games, pace=pace))

    def join(self, name=None, **options):
        client = Client(self, NAMES[len(self.clients) % 10] if name is None else name, **options)
        self.clients.append(client)
        client.connect()
        self.run()
        return client

    def gather(self, players):
        """The hosting player and that many less one guests, all ready."""
        clients = [self.join(hosting=True), *(self.join() for _ in range(players - 1))]
        for client in clients[1:]:
            client.ask(m.Ready(True))
        return clients

    def begin(self, players):
        clients = self.gather(players)
        assert clients[0].ask(m.Start()) is None
        return clients

    def asked(self):
        return [c for c in self.clients if c.joined and c.position and c.position.options]

    def play(self, steps=100_000):
        """Answers for everyone at random, until that many steps are made or the game ends."""
        goal, patience = self.host.match.step + steps, self.now + 2_000
        while self.host.match.pending and self.host.match.step < goal:
            assert self.now < patience, "the table is stuck"
            if asked := self.asked():
                assert asked[0].answer() is None
            else:
                self.run(0.5)

    def play_until(self, wanted):
        while not wanted():
            assert self.host.match.pending, "the game ended first"
            self.play(1)

    def later(self, delay, action):
        heapq.heappush(self._queue, (self.now + delay, next(self._order), action))

    def run(self, seconds=0.0):
        until = self.now + seconds
        while True:
            if self._queue and self._queue[0][0] <= self.now:
                heapq.heappop(self._queue)[2]()
                continue
            alarms = [(c.guest.next_deadline(), c.feed) for c in self.clients if c.guest]
            alarms += [(it.next_deadline(), partial(self.to_host, host=it)) for it in self.hosts]
            times = [time for time, _ in alarms if time is not None]
            soonest = min([*times, self._queue[0][0] if self._queue else float("inf")])
            if soonest > until:
                self.now = until
                return
            self.now = max(self.now, soonest)
            for time, feed in alarms:
                if time is not None and time <= self.now:
                    feed(Tick())

    def dial(self, end, *, hosting=False, own=False, peer="127.0.0.1", host=None):
        origin = Origin.HOSTING if hosting else Origin.ONLOOKER if own else Origin.REMOTE
        wire = Wire(next(self._order), end, host or self.host)
        self.wires[wire.number] = wire
        self.to_host(Opened(wire.number, peer, origin), wire.host)
        return wire

    def carry(self, wire, data, *, to_host):
        """`None` is a hang-up. Each direction keeps its order, as TCP does."""
        arrival = max(self.now + self.latency(), wire.free_at[to_host])
        wire.free_at = (wire.free_at[0], arrival) if to_host else (arrival, wire.free_at[1])
        pieces = [data]
        if data and self.fragments:
            cut = self.random.randrange(len(data))
            pieces = [data[:cut], data[cut:]] if cut else pieces
        for piece in pieces:
            event = Closed(wire.number) if piece is None else Received(wire.number, piece)
            entry = (arrival, next(self._order), lambda s=event: self._deliver(wire, s, to_host))
            heapq.heappush(self._queue, entry)

    def _deliver(self, wire, event, to_host):
        if wire.dead:
            return
        if not to_host:
            wire.end.feed(event)
        elif wire.host in self.hosts:
            self.to_host(event, wire.host)

    def to_host(self, event, host=None):
        host = host or self.host
        outputs = host.handle(event, self.now)
        assert not any(isinstance(output, Save) for output in outputs[1:]), "Save comes first"
        if self.checks_rooms and not host._shut:
            assert host._table._published[1] == host.room, "a change was not published"
        for output in outputs:
            if isinstance(output, Save):
                self.write(output, host)
            elif isinstance(output, Send):
                self._send(self.wires[output.connection], output.data)
            elif isinstance(output, HangUp):
                self.carry(self.wires.pop(output.connection), None, to_host=False)
            elif isinstance(output, Think):
                self.later(self.thinking(), lambda think=output: self._think(host, think))
            else:
                self.listing = output

    def write(self, save, host):
        self.saves.append(save)
        self.disk = save.data if save.replace_file else self.disk + save.data

    def _send(self, wire, data):
        if self.tamper:
            message = self.tamper(wire.end, decode_to_guest(data[4:]))
            if message is None:
                return
            data = encode(message)
        wire.end.sent.append((self.now, data))
        self.carry(wire, data, to_host=False)

    def cheat(self, tamper):
        self.tamper = tamper

    def _think(self, host, think):
        try:
            action = think.work()
        except ZeroDivisionError:
            action = None
        if host in self.hosts:
            self.to_host(Thought(think.ticket, action), host)


class Client:
    """A guest with what a window would keep."""

    def __init__(self, world, name, *, seat_state=None, **options):
        self.world, self.name = world, name
        self.line = {key: options.pop(key) for key in ("hosting", "own", "peer") if key in options}
        self.seat_state, self.options = seat_state, options
        self.sent = []
        """When the host sent us what."""
        self.said = []
        self.notices, self.records, self.log = [], [], []
        self.wire = None
        self.launch()

    def launch(self):
        options = {"games": self.world.games, "entropy": self.world.entropy, **self.options}
        self.guest = Guest(self.name, seat_state=self.seat_state, **options)
        self.status, self.room, self.position = Status(Standing.CONNECTING), None, None

    def connect(self):
        self.wire = self.world.dial(self, **self.line)
        self.feed(Opened(self.wire.number))

    def reconnect(self):
        self.connect()
        self.world.run()

    def restart(self):
        self.kill()
        self.launch()
        self.reconnect()

    def kill(self):
        self.vanish()
        self.guest = self.wire = None

    def vanish(self):
        if self.wire:
            self.wire.dead = True

    def drop(self):
        """Both sides learn of it at once."""
        wire = self.wire
        self.vanish()
        self.feed(Closed(wire.number))
        if wire.host in self.world.hosts:
            self.world.to_host(Closed(wire.number), wire.host)
        self.wire = None

    def feed(self, event):
        if self.guest is None:
            return
        if isinstance(event, Closed) and self.wire and self.wire.number == event.connection:
            self.wire = None
        for output in self.guest.handle(event, self.world.now):
            if isinstance(output, Save):
                self.seat_state = (
                    output.data if output.replace_file else self.seat_state + output.data
                )
            elif not isinstance(output, Send | HangUp):
                self.note(output)
            elif self.wire and output.connection == self.wire.number:
                self._transmit(output)

    def _transmit(self, output):
        if isinstance(output, Send):
            self.said.append(output.data)
            self.world.carry(self.wire, output.data, to_host=True)
        else:
            self.world.carry(self.wire, None, to_host=True)
            self.wire = None

    def note(self, notice):
        self.notices.append(notice)
        if isinstance(notice, Status):
            self.status = notice
        elif isinstance(notice, m.Room):
            self.room = notice
        elif isinstance(notice, Finished):
            self.records.append(notice)
        elif isinstance(notice, Position):
            self.position = notice
            self.log = [*notice.events] if notice.whole else [*self.log, *notice.events]

    def ask(self, request):
        """Makes a request, and returns the key of its refusal if it is refused."""
        before = len(self.notices)
        self.feed(request)
        self.world.run()
        refusals = [n for n in self.notices[before:] if isinstance(n, m.Refusal)]
        return refusals[0].reason.key if refusals else None

    def move(self, action=None):
        position = self.position
        action = action or self.world.random.choice(position.options)
        return m.Answer(position.number, position.step, action)

    def answer(self, action=None):
        return self.ask(self.move(action))

    def heard(self, kind):
        return [notice for notice in self.notices if isinstance(notice, kind)]

    def transcript(self):
        return [(time, decode_to_guest(data[4:])) for time, data in self.sent]

    @property
    def id(self):
        return self.status.member

    @property
    def seat(self):
        return self.position.seat

    @property
    def joined(self):
        return self.guest is not None and self.status.standing is Standing.JOINED

    @property
    def ended(self):
        return self.status.reason.key if self.status.standing is Standing.ENDED else None

    @property
    def verdict(self):
        return self.records[-1].verified, self.records[-1].verdict.key


class Stranger:
    """The far end of a connection that sends whatever a test likes."""

    def __init__(self, world, peer="127.0.0.1", **line):
        self.world, self.sent, self.messages, self.closed = world, [], [], False
        self._frames = Deframer(limits.HOST_FRAME_BYTES)
        self.wire = world.dial(self, peer=peer, **line)
        world.run()

    def hello(self, **fields):
        fields.setdefault("features", FEATURES)
        fields.setdefault("versions", {"tiny": (1,), "cheers": (1,), "daters": (1,)})
        return self.send(m.Hello(m.PROTOCOL, self.world.entropy(32), 1, "Zoe", **fields))

    def send(self, data):
        self.world.carry(self.wire, data if isinstance(data, bytes) else encode(data), to_host=True)
        self.world.run()
        return self

    def feed(self, event):
        if isinstance(event, Closed):
            self.closed = True
            return
        self._frames.feed(event.data)
        while (payload := self._frames.next_frame()) is not None:
            self.messages.append(decode_to_guest(payload))

    @property
    def goodbye(self):
        return self.messages[-1].reason.key if self.closed else None
