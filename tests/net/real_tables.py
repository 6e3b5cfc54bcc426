"""Real links on loopback, with what each has been told."""

import time
from contextlib import ExitStack

from lantable_net.discovery.browser import Browser
from lantable_net.protocol.link import Finished, Position, Standing, Status
from lantable_net.protocol.messages import Answer, Ready, Room, Start
from lantable_net.runtime.join import join_table
from lantable_net.runtime.opening import host_table, resume_table
from lantable_rules import Rng
from tests.party.processes import PATIENCE

BIND = "127.0.0.1"


class Client:
    def __init__(self, link):
        self.link = link
        self.status = self.room = self.position = self.finished = None
        self.events = []
        self.notices = []
        self._rng = Rng(bytes(32))

    def read(self, timeout=0):
        for notice in self.link.poll(timeout):
            self.notices.append(notice)
            match notice:
                case Status():
                    self.status = notice
                case Room():
                    self.room = notice
                case Finished():
                    self.finished = notice
                case Position():
                    if notice.whole:
                        self.events = []
                    self.events += notice.events
                    self.position = notice

    def until(self, check):
        deadline = time.monotonic() + PATIENCE
        self.read()
        while not check(self):
            assert time.monotonic() < deadline, f"still waiting, after {self.notices[-4:]}"
            self.read(0.05)
        return self

    def standing(self, standing):
        return self.until(lambda it: it.status and it.status.standing is standing)

    def joined(self):
        self.until(lambda it: it.room or (it.status and it.status.reason))
        assert self.status.standing is Standing.JOINED, self.status
        return self

    def ended(self):
        """The key of the reason why."""
        return self.standing(Standing.ENDED).status.reason.key

    def rejoined(self):
        """Waits for the link to drop and then to be given the whole position again."""
        self.standing(Standing.RECONNECTING)
        self.position = None
        return self.until(lambda it: it.position)

    def move(self):
        position = self.position
        action = position.game.bots["normal"](position.view, self.events, self._rng)
        self.link.send(Answer(position.number, position.step, action))

    @property
    def names(self):
        return [member.name for member in self.room.seats]


def start(host, *guests):
    for guest in guests:
        guest.joined().link.send(Ready(True))
    host.until(
        lambda it: sum(m.ready and not m.level and not m.host for m in it.room.seats) == len(guests)
    )
    host.link.send(Start())
    for client in (host, *guests):
        client.until(lambda it: it.position)


def step(clients):
    """One decision at a table where every seat is among `clients`, until all have seen it."""
    before = clients[0].position.step
    for client in clients:
        if client.position.options:
            client.move()
    for client in clients:
        client.until(lambda it: it.position.step > before)


def play_out(clients):
    while not clients[0].position.outcome:
        step(clients)
    for client in clients:
        client.until(lambda it: it.finished)


class Party(ExitStack):
    """Opens tables, links and browsers on loopback, and closes them all."""

    def host(self, game="cheers", name="Kitchen", *, joined=True, **options):
        options = {"player": "Hana", "bind": BIND, "port": 0, "pace": 0} | options
        return self._hosted(host_table(game, name, **options), joined)

    def resume(self, path, *, joined=True, **options):
        return self._hosted(resume_table(path, bind=BIND, pace=0, **options), joined)

    def join(self, where, name, **options):
        if hasattr(where, "link"):
            where = where.addresses[0]
        link = join_table(where, name, bind=BIND, **options)
        self.callback(link.close)
        return Client(link)

    def browser(self):
        browser = Browser(BIND)
        self.callback(browser.close)
        return browser

    def game(self, guests=3, **options):
        """A table in play, and its clients with the host first."""
        table, host = self.host(**options)
        others = [self.join(table, f"Guest {n}").joined() for n in range(guests)]
        start(host, *others)
        return table, [host, *others]

    def _hosted(self, table, joined):
        self.callback(table.close)
        return table, Client(table.link).joined() if joined else None
