"""`lantable simulate`: games between bots on every core."""

import json
import multiprocessing
import os
import signal
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing

from lantable_client.cli.table_flags import chosen_table
from lantable_client.cli.tally import as_text, tally
from lantable_client.cli.terminal import Mistake, progress_line, say
from lantable_client.decks.balance import Result, Series

_MOST_JOBS_ON_WINDOWS = 61


def simulate(args: Namespace) -> int:
    table = chosen_table(args)
    if len(args.levels) > table.players:
        raise Mistake(f"--levels names {len(args.levels)} levels for {table.players} seats.")
    levels = tuple(args.levels[seat % len(args.levels)] for seat in range(table.players))
    series = Series(table.game.id, table.options(), args.seed, levels)
    with closing(_results(series, args.games, args.jobs or _cores())) as results:
        figures = tally(_with_progress(results, args.games), levels)
    report = {"game": series.game, "players": table.players, "seed": args.seed, **figures}
    say(*(json.dumps(report, indent=2).splitlines() if args.json else as_text(report)))
    return 0


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _results(series: Series, games: int, jobs: int) -> Generator[Result, None, None]:
    """In the games' order, however many processes play them."""
    jobs = min(jobs, games, _MOST_JOBS_ON_WINDOWS if sys.platform == "win32" else jobs)
    if jobs == 1:
        yield from map(series.play, range(games))
        return
    # Batches are small enough to keep every core busy to the end, and the progress moving.
    batch = max(1, min(games // (jobs * 50), 100))
    others = multiprocessing.active_children()
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker) as pool:
        try:
            # Workers inherit this, so a Ctrl-C while they start up is ours alone to handle.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            for _ in range(jobs):
                pool.submit(os.getpid)
            signal.signal(signal.SIGINT, handler)
            starts = range(0, games, batch)
            futures = [pool.submit(_play, series, range(games)[n : n + batch]) for n in starts]
            futures.reverse()
            while futures:
                yield from futures.pop().result()
        except BrokenProcessPool:
            raise Mistake("A worker process was stopped. Try again with fewer --jobs.") from None
        except BaseException:
            # Leaving the pool would otherwise wait for every game that is queued.
            for worker in multiprocessing.active_children():
                if worker not in others:
                    worker.terminate()
            raise


def _play(series: Series, numbers: range) -> list[Result]:
    return [series.play(number) for number in numbers]


def _prepare_worker() -> None:
    """Makes a worker leave Ctrl-C to its parent, and never outlive it."""

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _with_progress(results: Iterable[Result], games: int) -> Iterator[Result]:
    started = shown = time.monotonic()
    with progress_line() as show:
        show(f"0 of {games} games")
        for done, result in enumerate(results, 1):
            if (now := time.monotonic()) - shown > 0.1:
                left, shown = (now - started) / done * (games - done), now
                show(f"{done} of {games} games, {left:.0f} s left")
            yield result
