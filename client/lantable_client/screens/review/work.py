"""Works a record's review out in another process, once for all who ask in this one.

A thread would share the interpreter's lock with the window and the host, and slow both.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from lantable_net.record.game_record import read_record
from lantable_rules.review.results import Progress, Review
from lantable_rules.review.reviewer import reviewing

_FINISHED_KEPT = 4
_POLL_SECONDS = 0.1
_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    record: bytes
    progress: Progress = Progress(0, None)  # noqa: RUF009 - a tuple
    failed: bool = False
    wanted_by: int = 1


_jobs: dict[bytes, Job] = {}
_lock = threading.Lock()
"""Phones ask from a thread of their own."""


class ReviewRequest:
    """One screen's use of a review. What it shows changes only in `update`."""

    def __init__(self, record: bytes) -> None:
        with _lock:
            if job := _jobs.get(record):
                job.wanted_by += 1
            else:
                job = _jobs[record] = Job(record)
                start(job)
        self.record = record
        self._job: Job | None = job
        self.progress, self.failed = job.progress, job.failed

    @property
    def review(self) -> Review | None:
        return self.progress.review

    @property
    def working(self) -> bool:
        return self.progress.share < 1 and not self.failed

    def update(self) -> bool:
        job = self._job
        if job is None or (job.progress is self.progress and job.failed == self.failed):
            return False
        self.progress, self.failed = job.progress, job.failed
        return True

    def close(self) -> None:
        """Work that nobody wants stops. A few finished reviews are kept, to open at once."""
        job, self._job = self._job, None
        if job is None:
            return
        with _lock:
            job.wanted_by -= 1
            unwanted = [each for each in _jobs.values() if not each.wanted_by]
            kept = [each for each in unwanted if each.progress.share == 1][-_FINISHED_KEPT:]
            for each in unwanted:
                if each not in kept:
                    del _jobs[each.record]


def start(job: Job) -> None:
    """Even starting a process takes several frames, so a thread sees to it.

    It is no daemon: a process that is left half started prints a traceback.
    """
    threading.Thread(target=_follow, args=(job,), name="review", daemon=False).start()


def _follow(job: Job) -> None:
    try:
        with closing(_reports(job)) as reports:
            for progress in reports:
                job.progress = progress._replace(review=progress.review or job.progress.review)
    except Exception:
        log.exception("the review failed")
        job.failed = True


def _reports(job: Job) -> Generator[Progress, None, None]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(job.record, theirs), daemon=True)
    with ours:
        with theirs:
            worker.start()
        try:
            while job.wanted_by and job.progress.share < 1 and threading.main_thread().is_alive():
                if ours.poll(_POLL_SECONDS):
                    report = ours.recv()
                    if not isinstance(report, Progress):
                        raise RuntimeError(report)
                    yield report
                elif not (worker.is_alive() or ours.poll()):
                    # On Windows the pipe stays open if the worker died before it took its end.
                    raise RuntimeError("the worker has gone")
        finally:
            worker.terminate()
            worker.join()


def _work(data: bytes, pipe: Any) -> None:
    """Reports each new percent, with the review only if that has changed; or a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _lower_priority()
    percent, sent = 0, None
    # Sending fails once the window has gone, so this never outlives it for long.
    with suppress(OSError):
        try:
            record = read_record(data)
            for share, review in reviewing(record.match, record.stood_in):
                if int(100 * share) != percent or review is not sent:
                    pipe.send(Progress(share, None if review is sent else review))
                    percent, sent = int(100 * share), review
        except Exception:
            pipe.send(traceback.format_exc())


def _lower_priority() -> None:
    """On a busy laptop, a live game comes first."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(_NICENESS)
