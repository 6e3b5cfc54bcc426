"""The world with several hosts: each client is a laptop that does what the drivers would."""

from contextlib import suppress

from lantable_net.guest.takeover.candidacy import Inheritance
from lantable_net.guest.takeover.standby import Standby
from lantable_net.host.host import Host
from lantable_net.host.moving import moved_save
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Tick
from lantable_net.protocol.link import Status
from lantable_rules import Refused
from tests.net.world import NAMES, Client, Stranger, World

IDENTITY = b"the table's private key"
CALL_SECONDS = 0.5
PORT = 4000


class Laptop(Client):
    def __init__(self, world, name, *, holds=True, **options):
        self.address = f"192.0.2.{len(world.clients) + 1}"
        self.holds = holds
        """If not, it is a phone, which keeps no copy."""
        self.side = 0
        """Laptops reach one another only on the same side of a partition."""
        self.hosted = self.inherited = self.target = None
        self.disk = b""
        self.headless = self.watching = False
        self.moved_to = None
        super().__init__(world, name, **options)

    def launch(self):
        self.standby = Standby(self.world.entropy)
        laptop = self.holds and (self.headless or not self.hosted)
        self.options["standby"] = self.standby if laptop else None
        super().launch()

    def reaches(self, other):
        return self.guest is not None and other.guest is not None and self.side == other.side

    def connect(self):
        """To where the table last was, or else to any that is announced."""
        found = [it for it in self.world.clients if it.hosted and self.reaches(it)]
        if self.hosted or self.target not in found:
            self.target = self if self.hosted else found and self.world.random.choice(found)
        if self.target:
            hosting = self.target is self and not self.headless
            self.line = {"hosting": hosting, "peer": self.address, "host": self.target.hosted}
            super().connect()

    def kill(self):
        super().kill()
        self.hosted = self.inherited = self.moved_to = self.watching = None

    def switch_on(self):
        """Its player resumes the table if they have a save, and otherwise joins."""
        if self.disk:
            self._open_table()
        self.launch()

    def note(self, notice):
        super().note(notice)
        if isinstance(notice, m.Transfer):
            self.inherited = Inheritance(notice.save, notice.epoch)
        elif isinstance(notice, Status) and notice.moved:
            self.moved_to = self.world.at(notice.moved[0])

    def work(self):
        """One round of what a session, a membership and the watch for rivals do."""
        if self.guest is None or self.ended:
            return
        if self.moved_to:
            self._follow()
        if not (self.joined or self.hosted or self.inherited):
            self.inherited = self.standby.recover(self.world.now)
            for other in self.world.clients:
                if other is not self and other.standby.offering and self.reaches(other):
                    self.world.call(self, other)
        if self.inherited:
            self.take_on()
        if self.wire is None:
            self.connect()
        self.watching = bool(self.hosted) and (self.watching or self.hosted.may_have_rival)
        if self.watching:
            self._look_for_rivals()

    def take_on(self):
        (save, epoch, key, _), self.inherited = self.inherited, None
        try:
            self.disk = moved_save(save, self.world.games, epoch, key, headless=self.headless)
        except Refused as refused:
            self.standby.renounce(refused.reason)
            return
        self._open_table()
        if self.joined:
            self.feed(m.NowHosting(PORT))
        if not self.headless:
            if self.wire:
                self.world.carry(self.wire, None, to_host=True)
            self.wire = None
            self.launch()

    def feed(self, event):
        # What is still on its way to a session that has closed is for nobody.
        if not hasattr(event, "connection") or (self.wire and self.wire.number == event.connection):
            super().feed(event)

    def _open_table(self):
        world = self.world
        self.hosted = Host.resume(self.disk, entropy=world.entropy, games=world.games, pace=0.0)
        world.to_host(Tick(), self.hosted)

    def _follow(self):
        self.target, self.moved_to = self.moved_to, None
        if self.hosted and self.hosted._shut:
            self.hosted, self.disk = None, b""
            if not self.headless:
                self.launch()

    def _look_for_rivals(self):
        for other in self.world.clients:
            if other.hosted and self.reaches(other) and other.hosted.epoch > self.hosted.epoch:
                self.world.tell_table(self, m.StepDown(other.address, PORT))

    @property
    def takeover(self):
        return self.standby.status(self.world.now)

    def offer(self):
        with suppress(Refused):
            self.standby.offer(self.world.now)

    def agree(self, other):
        self.standby.agree(other.standby.member, self.world.now)


class Lan(World):
    """`host` is the one with the highest epoch."""

    laptop = Laptop

    @property
    def hosts(self):
        return [client.hosted for client in self.clients if client.hosted]

    @property
    def host(self):
        return max(self.hosts, key=lambda host: host.epoch, default=None)

    @host.setter
    def host(self, host):
        if host:
            first = self.add(NAMES[0])
            first.hosted = host
            first.launch()

    def open(self, game="tiny", **options):
        super().open(game, identity=IDENTITY, **options)
        self.clients[0].reconnect()
        return self

    def add(self, name=None, **options):
        self.clients.append(self.laptop(self, name or NAMES[len(self.clients)], **options))
        return self.clients[-1]

    def join(self, name=None, *, hosting=False, **options):
        if hosting:
            return self.clients[0]
        self.add(name, **options).reconnect()
        return self.clients[-1]

    def at(self, address):
        return next(client for client in self.clients if client.address == address)

    def write(self, save, host):
        (owner,) = (client for client in self.clients if client.hosted is host)
        owner.disk = save.data if save.replace_file else owner.disk + save.data

    def tell_table(self, laptop, message):
        """From the host's own machine, whether or not anybody plays there."""
        if laptop.headless:
            Stranger(self, host=laptop.hosted, own=True).hello().send(message)
        elif laptop.joined:
            laptop.feed(message)

    def split(self, *apart):
        """Cuts these laptops off from the rest. With none, it mends the network."""
        for client in self.clients:
            client.side = int(client in apart)
        for client in self.clients:
            if client.wire and client.target.side != client.side:
                client.vanish()

    def call(self, caller, candidate):
        if reply := caller.standby.answer(candidate.standby.greeting(self.now), self.now):
            candidate.standby.hear(reply, self.now)

    def work(self, seconds=CALL_SECONDS):
        for _ in range(round(seconds / CALL_SECONDS)):
            for client in self.clients:
                client.work()
            self.run(CALL_SECONDS)
