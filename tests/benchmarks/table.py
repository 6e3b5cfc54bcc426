"""What a move costs from one guest's answer until every guest has decoded it, with no I/O.

python -m tests.benchmarks.table
"""

import gc
import json
import os
import tracemalloc
from collections import deque
from statistics import median
from time import process_time_ns

from lantable_net.guest.guest import Guest
from lantable_net.host.host import Host
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Opened, Origin, Received, Send
from lantable_net.protocol.link import Position
from lantable_rules import Rng, seed_from


class Bench:
    def __init__(self, game, players, spectators=0):
        self.host = Host.new(game, "Bench", entropy=os.urandom)
        self.guests, self.positions, self.bytes_sent, self.now = [], {}, 0, 0.0
        self.host_ns = 0
        for number in range(players + spectators):
            self.guests.append(Guest("", entropy=os.urandom, spectator=number >= players))
            self.host.handle(Opened(number, origin=Origin.REMOTE if number else Origin.HOSTING), 0)
            self.feed(number, Opened(number))
            self.feed(number, m.Ready(True))

    def feed(self, number, signal):
        self.now += 0.1
        queue = deque([(number, signal)])
        while queue:
            number, signal = queue.popleft()
            for output in self.guests[number].handle(signal, self.now):
                if isinstance(output, Position):
                    self.positions[number] = output
                elif isinstance(output, Send):
                    started = process_time_ns()
                    replies = self.host.handle(Received(number, output.data), self.now)
                    self.host_ns += process_time_ns() - started
                    for reply in replies:
                        if isinstance(reply, Send):
                            self.bytes_sent += len(reply.data)
                            queue.append((reply.connection, Received(reply.connection, reply.data)))

    def moves(self, count, choose):
        """Yields each move's microseconds in all and on the host, and its bytes for each guest."""
        for _ in range(count):
            if self.host.match is None or self.host.match.pending is None:
                self.feed(0, m.Start())
            asked = [(seat, self.positions[seat]) for seat in self.host.match.pending.seats]
            answers = [(seat, m.Answer(p.number, p.step, choose(p))) for seat, p in asked]
            started, self.bytes_sent, self.host_ns = process_time_ns(), 0, 0
            for seat, answer in answers:
                self.feed(seat, answer)
            if self.host.match.pending is not None:
                elapsed = process_time_ns() - started
                yield elapsed / 1000, self.host_ns / 1000, self.bytes_sent / len(self.guests)


def summary(moves):
    total, host, size = zip(*moves, strict=True)
    return {
        "p50_us": round(median(total)),
        "host_p50_us": round(median(host)),
        "bytes_per_guest": round(sum(size) / len(size)),
    }


def retained_kib(choose, games=200):
    """The host's and guests' growth between the 20th game and the last."""
    bench, marks = Bench("cheers", 4), []
    tracemalloc.start()
    for game in range(1, games + 1):
        bench.feed(0, m.Start())
        while bench.host.match.pending:
            deque(bench.moves(1, choose), maxlen=0)
        if game in (20, games):
            bench.feed(0, m.Start())
            gc.collect()
            marks.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    return round((marks[1] - marks[0]) / 1024)


def measure():
    rng = Rng(seed_from("table benchmark"))

    def at_random(position):
        return rng.choice(position.options)

    def sensibly(position):
        return position.game.bots["normal"](position.view, (), rng)

    def stalling(position):
        """Throws the hand away, so that the game never ends."""
        return position.options[-1]

    young, old = Bench("cheers", 6), Bench("cheers", 6)
    deque(old.moves(1000, stalling), maxlen=0)
    # In turns, so that both meet the same machine.
    early, late = zip(
        *zip(young.moves(100, stalling), old.moves(100, stalling), strict=True), strict=True
    )
    return {
        "cheers_6_guests": summary(Bench("cheers", 6).moves(1500, at_random)),
        "cheers_6_guests_90_spectators": summary(Bench("cheers", 6, 90).moves(150, at_random)),
        "daters_9_guests": summary(Bench("daters", 9).moves(1000, at_random)),
        "cheers_moves_1_to_100": summary(early),
        "cheers_moves_1001_to_1100": summary(late),
        "growth_over_200_games_kib": retained_kib(sensibly),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
