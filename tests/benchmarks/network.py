"""What a live table costs: `python -m tests.benchmarks.network [PART ...]` prints JSON.

The host is one process and the guests share another, over TLS on loopback, with every step synced
to disk and copied to each guest before it is sent. A move is timed from `Link.send` until
`Link.poll` has given every player the new position. It reads `/proc`, so it needs Linux. Saves go
to the temporary folder, which should not be a tmpfs.
"""

import json
import os
import random
import statistics
import sys
import tempfile
import time
from asyncio.sslproto import SSLProtocol
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

from lantable_net.discovery.browser import Browser
from lantable_net.protocol.messages import Answer, Leave, Ready, Sit, Start
from lantable_rules import Rng
from lantable_rules.games.cheers.actions import Discard
from tests.net.real_tables import BIND, Party, step
from tests.party.processes import Computer, eventually

WARM_UP, MOVES = 500, 3000
HOST_SECONDS = 900


def serve(players):
    """Hosts Cheers, and deals again whenever a game ends."""
    with Party() as party:
        table, host = party.host()
        host.link.send(Sit(False))
        host.until(lambda it: not it.room.seats)
        print(f"Address: {table.addresses[0]}\nCode: {table.code}")
        deadline, started = time.monotonic() + HOST_SECONDS, None
        while time.monotonic() < deadline:
            host.read(1)
            host.notices.clear()
            room = host.room
            full = len(room.seats) == players and not room.obstacle
            if full and room.phase in ("lobby", "over") and started != room.games_played:
                started = room.games_played
                host.link.send(Start())


class Table:
    """A host in another process, and its players in this one."""

    def __init__(self, process, party, players):
        self.process = process
        self.address = process.expect(r"Address: (\S+)")[1]
        self.party = party
        self.players = [party.join(self.address, f"Guest {n}").joined() for n in range(players)]
        self.watchers = []
        for player in self.players:
            player.link.send(Ready(True))
        self.settle()

    def settle(self):
        """Waits until every player is at the same open question."""
        first = self.players[0].until(lambda it: it.position and not it.position.outcome)
        for client in (*self.players, *self.watchers):
            client.until(lambda it: it.position and _moment(it) == _moment(first))
            client.notices.clear()

    def move(self, choose):
        """Milliseconds until all the players have decoded the move."""
        actor = next(player for player in self.players if player.position.options)
        position, before = actor.position, _moment(actor)
        answer = Answer(position.number, position.step, choose(position, actor.events))
        began = time.perf_counter()
        actor.link.send(answer)
        for player in reversed(self.players):
            player.until(lambda it: _moment(it) > before)
        took = (time.perf_counter() - began) * 1000
        self.settle()
        return took

    @property
    def game_number(self):
        return self.players[0].position.number

    def memory(self, field="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return round(int(status.split(f"{field}:")[1].split()[0]) / 1024, 1)

    def cpu_ms(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    def timed(self, moves, choose):
        before = self.cpu_ms()
        times = sorted(self.move(choose) for _ in range(moves))
        return {
            "p50_ms": round(times[moves // 2], 3),
            "p99_ms": round(times[int(moves * 0.99)], 3),
            "host_cpu_ms_per_move": round((self.cpu_ms() - before) / moves, 3),
        }


def _moment(client):
    return client.position.number, client.position.step


@contextmanager
def machines():
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, LANTABLE_HOME=f"{folder}/guests"),
        closing(Computer(Path(folder))) as computer,
        Party() as party,
    ):
        yield computer, party


@contextmanager
def cheers_table(players=6):
    with machines() as (computer, party):
        command = (sys.executable, "-m", "tests.benchmarks.network", "--serve", players)
        table = Table(computer.start(*command), party, players)
        assert len(table.players[0].room.holders) == players, "every guest keeps a copy"
        yield table


def headless(computer, game, players):
    options = ("--game", game, "--players", players, "--bind", BIND, "--pace", 0)
    return computer.lantable("host", "--headless", *options)


def at_random():
    rng = random.Random(1)
    return lambda position, events: rng.choice(position.options)


def sensibly():
    rng = Rng(bytes(32))
    return lambda position, events: position.game.bots["normal"](position.view, events, rng)


def move():
    with cheers_table() as table:
        table.timed(WARM_UP, at_random())
        return {"moves": MOVES, **table.timed(MOVES, at_random())}


def traffic():
    """Bytes that reach a guest's socket, TLS and heartbeats included, deals and records not."""
    sizes, arrived, read = [], [], SSLProtocol.buffer_updated

    def counted(protocol, size):
        arrived.append(size)
        read(protocol, size)

    with cheers_table() as table, mock.patch.object(SSLProtocol, "buffer_updated", counted):
        choose = at_random()
        for _ in range(1000):
            arrived.clear()
            number = table.game_number
            table.move(choose)
            if table.game_number == number:
                sizes.append(sum(arrived) / len(table.players))
    return {"bytes_per_move_per_guest": round(statistics.mean(sizes))}


def headless_memory():
    """The real command's peak, up to the last move of a game of Daters."""
    with machines() as (computer, party):
        table = Table(headless(computer, "daters", 9), party, 9)
        while not table.players[0].position.outcome:
            peak = table.memory("VmHWM")
            step(table.players)
        return {"guests": 9, "peak_rss_mib": peak}


def discovery():
    """From opening a new list until it shows a host that is already running."""
    with machines() as (computer, _):
        code = headless(computer, "cheers", 4).expect(r"Code: (\S+)")[1]
        times = []
        for _ in range(21):
            began = time.perf_counter()
            with closing(Browser(BIND)) as browser:
                eventually(lambda: code in (it.code for it in browser.tables()), pause=0.001)
                times.append(time.perf_counter() - began)
        # The first may have waited for the host to start advertising.
        return {"p50_s": round(statistics.median(times[1:]), 3), "max_s": round(max(times[1:]), 3)}


def discard(position, events):
    """A game in which everyone discards cannot end, and all its moves cost the same."""
    return Discard() if Discard() in position.options else position.options[0]


def long_game():
    """The first and the last tenth of 1,500 moves."""
    with cheers_table() as table:
        table.timed(WARM_UP, at_random())
        number, choose = table.game_number, at_random()
        for _ in range(MOVES):
            if table.game_number == number:
                table.move(choose)
        tenths = [table.timed(150, discard) for _ in range(10)]
        return {"steps": table.players[0].position.step, "first": tenths[0], "last": tenths[-1]}


def spectators():
    """They share the players' process, so the host's own cost is the figure to read."""
    figures = {}
    with cheers_table() as table:
        table.timed(100, discard)
        for count in (0, 30, 60, 90):
            while len(table.watchers) < count:
                name = f"Fan {len(table.watchers)}"
                table.watchers.append(table.party.join(table.address, name, spectator=True))
                table.watchers[-1].joined()
            table.settle()
            figures[count] = table.timed(100, discard) | {"host_rss_mib": table.memory()}
    return figures


def many_games():
    """The host's memory, and the longest game so far. A spectator comes and goes in every game."""
    figures, choose, longest = {}, sensibly(), 0
    with cheers_table(4) as table:
        for number in range(1, 1001):
            with Party() as visit:
                visit.join(table.address, "Fan", spectator=True).joined().link.send(Leave())
            for moves in range(MOVES):
                if table.game_number > number:
                    longest = max(longest, moves)
                    break
                table.move(choose)
            if number in (20, 100, 200, 400, 600, 800, 1000):
                figures[number] = {"host_rss_mib": table.memory(), "longest_game": longest}
    return figures


PARTS = (move, traffic, headless_memory, discovery, long_game, spectators, many_games)


def measure(names=()):
    figures = {part.__name__: part() for part in PARTS if not names or part.__name__ in names}
    return figures | {"load1": round(os.getloadavg()[0], 2)}


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(int(sys.argv[2]))
    elif set(sys.argv[1:]) - {part.__name__ for part in PARTS}:
        sys.exit(f"The parts are: {', '.join(part.__name__ for part in PARTS)}")
    else:
        print(json.dumps(measure(sys.argv[1:]), indent=2))
