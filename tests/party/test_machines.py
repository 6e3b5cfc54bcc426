"""Real commands on machines that are full, read-only, asleep or gone.

`LANTABLE_SLEEP=30 pytest tests/party/test_machines.py` is the long run.
"""

import os
import signal
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from lantable_net.protocol.link import Standing
from tests.net.real_tables import Party
from tests.party.laptop import Laptop, play
from tests.party.needs import needs
from tests.party.processes import Computer, eventually
from tests.party.test_crashes import LOCAL, open_table

SLEEP = float(os.environ.get("LANTABLE_SLEEP", "6"))


def bot(computer, address, *more):
    return computer.lantable("join", address, "--bot", "normal", "--pace", 0, *LOCAL, *more)


@pytest.mark.parametrize(
    ("spoil", "warning"),
    [
        ("cat /dev/zero > $0/filler", "disk is full"),
        ("mount -o remount,ro $0", "be written"),
    ],
    ids=["full", "read-only"],
)
def test_a_game_is_played_on_a_disk_that_takes_nothing(tmp_path, spoil, warning):
    needs("root")
    home = tmp_path / "home"
    home.mkdir(exist_ok=True)
    script = f'mount -t tmpfs -o size=64k tmpfs $0 || exit; {spoil} 2>/dev/null; exec "$@"'
    with closing(Computer(tmp_path, ("unshare", "--mount", "sh", "-c", script, home))) as computer:
        host, address = open_table(computer, "--bots", 3)
        for output in (bot(computer, address).finish(), host.finish()):
            assert warning in output
            assert "The record could not be saved" in output
            assert output.splitlines()[-1].startswith("Winners: ")


def moved_to_the_end(guest):
    guest.read()
    if guest.position.options:
        guest.move()
        guest.position = replace(guest.position, options=())
    return guest.finished is not None


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_no_turn_is_lost_while_the_host_and_a_guest_sleep(computer):
    host, address = open_table(computer, "--timer", 5)
    sleeper = bot(computer, address)
    with Party() as party:
        guests = [party.join(address, f"Guest {n}") for n in range(3)]
        for guest in guests:
            guest.until(lambda it: it.position)
        guests[0].until(lambda it: it.room.seats[it.position.decision.seats[0]].name[0] == "G")
        before = guests[0].position.step
        for process in (host, sleeper):
            os.kill(process.pid, signal.SIGSTOP)
        time.sleep(SLEEP)
        for guest in guests:
            guest.standing(Standing.RECONNECTING).position = None
        os.kill(host.pid, signal.SIGCONT)
        assert {guest.until(lambda it: it.position).position.step for guest in guests} == {before}
        os.kill(sleeper.pid, signal.SIGCONT)
        eventually(lambda: sum(map(moved_to_the_end, guests)) == 3, pause=0.002)
        assert "Deal verified" in sleeper.finish()
        assert "Winners:" in host.finish()


def test_a_bot_gives_up_on_a_table_that_stays_away(computer):
    host, address = open_table(computer)
    guest = bot(computer, address, "--wait", 1)
    guest.expect("Joined")
    host.kill()
    assert "did not come back" in guest.finish(code=1)


def test_a_killed_window_resumes_its_game(computer):
    needs("Xvfb")
    options = ("--lang", "en", "--pace", "0", *LOCAL)
    with Laptop(computer, "host", "--game", "cheers", "--bots", "3", *options) as laptop:
        laptop.click("'start'")
        play([laptop], lambda sight: sight.get("progress", [0, 0])[1] >= 1)
        seen = laptop.sight["progress"][:2]
        laptop.process.kill()
        laptop.open("resume", *options)
        assert laptop.until(lambda sight: sight.get("progress"))[:2] >= seen
        play([laptop], lambda sight: sight["progress"][1] > seen[1] or sight.get("winners"))
