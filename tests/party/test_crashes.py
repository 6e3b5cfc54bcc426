"""`kill -9` of real hosts and guests, on loopback.

`LANTABLE_KILLS=100 pytest tests/party/test_crashes.py` is the long run.
"""

import os
import random

from lantable_net.protocol.link import Standing
from tests.net.real_tables import BIND, Party, step

KILLS = int(os.environ.get("LANTABLE_KILLS", "3"))
LOCAL = ("--bind", BIND)


def open_table(computer, *more):
    host = computer.lantable(
        "host", "--game", "cheers", "--players", "4", "--headless", "--pace", "0", *LOCAL, *more
    )
    return host, host.expect(r"Address: (\S+)")[1]


def kill_after_a_move(host, guests, rng):
    """Kills the host the moment one guest has seen a move, unless the game ends first."""
    for _ in range(rng.randrange(3)):
        if not guests[0].position.outcome:
            step(guests)
    if guests[0].position.outcome:
        return False
    before = guests[0].position.step
    for guest in guests:
        if guest.position.options:
            guest.move()
    if rng.choice(guests).until(lambda it: it.position.step > before).position.outcome:
        return False
    host.kill()
    return True


def test_killing_the_host_loses_no_move_that_a_guest_saw(computer):
    rng, kills = random.Random(1), 0
    for _ in range(KILLS + 10):
        with Party() as party:
            host, address = open_table(computer)
            guests = [party.join(address, f"Guest {n}") for n in range(4)]
            for guest in guests:
                guest.until(lambda it: it.position)
            while kills < KILLS and kill_after_a_move(host, guests, rng):
                kills += 1
                seen = [it.standing(Standing.RECONNECTING).position for it in guests]
                logs = [it.events for it in guests]
                for guest in guests:
                    guest.position = None
                host = computer.lantable("resume", "--headless", "--pace", "0", *LOCAL)
                for guest, was, log in zip(guests, seen, logs, strict=True):
                    now = guest.until(lambda it: it.position).position
                    assert (now.step, now.seat) == (max(it.step for it in seen), was.seat)
                    assert guest.events[: len(log)] == log
                    assert now.step > was.step or now.view == was.view
            while not guests[0].position.outcome:
                step(guests)
            assert all(it.until(lambda it: it.finished).finished.verified for it in guests)
            assert "Winners:" in host.finish()
        if kills == KILLS:
            break
    assert kills == KILLS
    assert "no saved table" in computer.lantable("resume", "--headless", *LOCAL).finish(code=1)


def test_a_killed_guest_gets_its_seat_back(computer):
    host, address = open_table(computer, "--bots", "2")

    def join(name, pace):
        return computer.lantable(
            "join", address, "--name", name, "--bot", "normal", "--pace", pace, *LOCAL
        )

    steady, doomed = join("Steady", "0"), join("Doomed", "60")
    doomed.expect("The game is on")
    doomed.kill()
    host.expect("Doomed is away")
    again = join("Doomed", "0")
    assert len({it.finish().splitlines()[-1] for it in (host, steady, again)}) == 1
    assert "Doomed is back" in host.output
    assert "A bot is playing" not in host.output
