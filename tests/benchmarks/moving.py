"""What outliving the host costs: `python -m tests.benchmarks.moving [PART ...]` prints JSON.

Each part compares two sides, and takes them in turn so that the machine's load falls on both alike.
Tables and moves are those of the `network` benchmark: Cheers with six guests, over TLS on loopback.
"""

import json
import os
import random
import statistics
import sys
import time
from unittest import mock

from lantable_net.host.state import TableState
from lantable_net.protocol import limits
from lantable_net.protocol.link import Standing
from lantable_net.protocol.messages import Sit
from lantable_net.runtime.join import connect
from lantable_net.runtime.session import Applicant
from tests.benchmarks.network import Table, at_random, discard, machines, serve
from tests.net.real_tables import BIND, Client, Party, start, step
from tests.party.processes import eventually

GUESTS = 6
WARM_UP, MOVES = 100, 1000
USUAL_LENGTH = 150
ROUNDS = 9
LOST_AFTER_SECONDS = 2.0
"""In place of 15. It is long enough for guests to be redialling at their slowest."""


def table(computer, party, copies):
    command = sys.executable, "-m", "tests.benchmarks.moving", "--serve", copies
    opened = Table(computer.start(*command), party, GUESTS)
    assert len(opened.players[0].room.holders) == (GUESTS if copies == "copies" else 0)
    return opened


def in_turn(tables, moves, choose):
    before = {name: it.cpu_ms() for name, it in tables.items()}
    times = [[it.move(choose) for it in tables.values()] for _ in range(moves)]
    figures = {
        name: {
            "p50_ms": round(statistics.median(own), 3),
            "host_cpu_ms_per_move": round((it.cpu_ms() - before[name]) / moves, 3),
        }
        for (name, it), own in zip(tables.items(), zip(*times, strict=True), strict=True)
    }
    base, other = figures.values()
    return figures | {"ratio": {key: round(other[key] / base[key], 2) for key in base}}


def move():
    with machines() as (computer, party):
        tables = {name: table(computer, party, name) for name in ("plain", "copies")}
        in_turn(tables, WARM_UP, at_random())
        return in_turn(tables, MOVES, at_random())


def long_game():
    """One table plays the first tenth of a game while another plays the last."""
    with machines() as (computer, party):
        tables = {name: table(computer, party, "copies") for name in ("first", "last")}
        in_turn(tables, 20, discard)
        tables["last"].timed(9 * USUAL_LENGTH, discard)
        return in_turn(tables, USUAL_LENGTH, discard)


def everyone(guests, check):
    """A laptop changes sides only while it is read, so all of them are."""

    def holds():
        for guest in guests:
            guest.read()
        return all(map(check, guests))

    eventually(holds, pause=0.001)


def seconds_to_carry_on(by_takeover, pause):
    with Party() as party:
        hosted, host = party.host()
        host.link.send(Sit(False))
        host.until(lambda it: not it.room.seats)
        guests = []
        for n in range(GUESTS):
            guests.append(Client(connect(hosted.addresses[0], Applicant(f"G{n}"), BIND, pace=0)))
            party.callback(guests[-1].joined().link.close)
        start(host, *guests)
        for _ in range(10):
            step(guests)
        hosted.close()
        everyone(guests, lambda it: it.status.takeover)
        heir, *helpers, last = guests[: guests[0].status.takeover.needed]
        if by_takeover:
            heir.link.offer()
            everyone(guests, lambda it: it.status.takeover.offered_by)
            for helper in helpers:
                helper.link.agree(heir.status.member)
            everyone([heir], lambda it: len(it.status.takeover.agreed) > len(helpers))
        time.sleep(pause)
        for guest in guests:
            guest.position = None
        began = time.perf_counter()
        if by_takeover:
            last.link.agree(heir.status.member)
        else:
            party.resume(hosted.path, joined=False)
        everyone(guests, lambda it: it.position and it.status.standing is Standing.JOINED)
        return time.perf_counter() - began


def takeover():
    """Each starts at a random moment of the guests' redialling."""
    rng = random.Random(1)
    with machines(), mock.patch.object(limits, "TAKEOVER_SECONDS", LOST_AFTER_SECONDS):
        pauses = [rng.random() for _ in range(ROUNDS)]
        rounds = [[seconds_to_carry_on(side, it) for side in (False, True)] for it in pauses]
    resume, consent = (statistics.median(side) for side in zip(*rounds, strict=True))
    return {
        "resume_p50_s": round(resume, 3),
        "last_consent_p50_s": round(consent, 3),
        "ratio": round(consent / resume, 2),
    }


PARTS = {part.__name__: part for part in (move, takeover, long_game)}

if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        if sys.argv[2] == "plain":
            TableState.holders = []
        serve(GUESTS)
    elif set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    else:
        figures = {name: PARTS[name]() for name in sys.argv[1:] or PARTS}
        print(json.dumps(figures | {"load1": round(os.getloadavg()[0], 2)}, indent=2))
