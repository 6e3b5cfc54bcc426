"""The review's process: one for a record, and none that nobody wants."""

import multiprocessing
import subprocess
import sys
import time

import pytest

from lantable_client.screens.review import work
from lantable_client.screens.review.work import ReviewRequest, start
from lantable_net.record.game_record import write_record
from lantable_rules.review.results import Progress
from lantable_rules.review.reviewer import review
from tests.client.driver import NAMES
from tests.client.positions import games_at


def record(steps):
    return write_record(games_at("cheers", 4)[0].history()[steps], NAMES[:4])


def until(check):
    deadline = time.monotonic() + 120
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


@pytest.fixture
def workers(monkeypatch):
    """Reviews really run. Gives the processes that they have."""
    monkeypatch.setattr(work, "start", start)
    before = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - before


def finished(order):
    until(lambda: order.update() and not order.working)
    return order


def test_the_process_finds_what_the_engine_does(workers):
    assert finished(ReviewRequest(record(2))).review == review(
        games_at("cheers", 4)[0].history()[2]
    )
    until(lambda: not workers())


def test_it_stops_when_the_last_screen_lets_go(workers):
    first, second = ReviewRequest(record(-1)), ReviewRequest(record(-1))
    (worker,) = until(workers)
    first.close()
    first.close()
    assert second._job.wanted_by == 1
    second.close()
    until(lambda: not workers())
    assert worker.exitcode != 0


def test_a_fault_in_the_process_is_logged_with_its_cause(workers, caplog):
    assert finished(ReviewRequest(b"a shopping list")).failed
    assert "Refused" in caplog.text


def test_a_process_that_is_killed_is_a_failure_and_not_a_wait(workers):
    order = ReviewRequest(record(-1))
    until(workers).pop().kill()
    assert finished(order).failed


def test_finished_reviews_are_kept_but_not_for_ever_and_others_start_again(reviews):
    ReviewRequest(record(0)).close()
    for steps in range(6):
        order = ReviewRequest(record(steps))
        reviews[-1].progress = Progress(1, None)
        order.close()
    assert len(reviews) == 7
    assert not ReviewRequest(record(5)).working and ReviewRequest(record(0)).working


LEAVES_AT_ONCE = """
import sys, threading, time
from multiprocessing import util
from lantable_client.screens.review.work import ReviewRequest

def slowly(path, args, fds, spawn=util.spawnv_passfds):
    pid = spawn(path, args, fds)
    if "--multiprocessing-fork" in args:
        spawned.set()
        time.sleep(0.3)
    return pid

spawned, util.spawnv_passfds = threading.Event(), slowly
ReviewRequest(sys.stdin.buffer.read())
spawned.wait()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="slows the POSIX way of starting a process")
def test_an_app_that_exits_while_the_process_starts_prints_nothing():
    command = [sys.executable, "-c", LEAVES_AT_ONCE]
    ran = subprocess.run(command, input=record(-1), capture_output=True, timeout=120, check=False)
    assert (ran.returncode, ran.stderr) == (0, b"")
