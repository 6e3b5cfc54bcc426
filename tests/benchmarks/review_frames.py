"""A playing replay's frame times with no review, with its process, and with a thread instead."""

import json
import os
import threading
import time
from statistics import fmean

from tests.benchmarks.window import FRAME, quantile

SECONDS = 5


def in_a_thread(job):
    from lantable_net.record.game_record import read_record
    from lantable_rules.review.reviewer import reviewing

    def run():
        for _ in reviewing(read_record(job.record).match):
            if not job.wanted_by:
                return

    threading.Thread(target=run, daemon=True).start()


def frame_times(record):
    from lantable_client.screens.navigation import open_record
    from tests.client.driver import Driver

    driver, times = Driver("en", (1920, 1080)), []
    open_record(driver.app, record)
    driver.paint()
    driver.click("play")
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        began = time.perf_counter()
        driver.tick(FRAME * 4)
        driver.paint()
        times.append((time.perf_counter() - began) * 1000)
        time.sleep(max(0, FRAME - times[-1] / 1000))
    assert driver.top.request.working
    driver.app.quit()
    return {"mean_ms": round(fmean(times), 1), "p95_ms": round(quantile(times, 0.95), 1)}


def measure():
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    from lantable_client.screens.review import work
    from lantable_net.record.game_record import write_record
    from lantable_rules.catalog import GAMES
    from tests.client.driver import NAMES
    from tests.client.gallery import by_normal_bots

    game, figures = GAMES["daters"], {}
    record = write_record(by_normal_bots(game, game.options(9), 1), NAMES)
    ways = {"none": lambda job: None, "process": work.start, "thread": in_a_thread}
    for name, work.start in ways.items():
        figures[name] = frame_times(record)
    return figures


if __name__ == "__main__":
    print(json.dumps(measure()))
