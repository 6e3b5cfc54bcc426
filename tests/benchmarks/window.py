"""The window's speed under Xvfb: a busy frame, an idle table, and launch."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
FRAME = 1 / 60
LAUNCHES = 9
IDLE_SECONDS = 10

EMPTY_WINDOW = """
import pygame
pygame.display.init()
window = pygame.Window("", (1280, 720))
window.get_surface()
window.flip()
print(flush=True)
"""

MENU = """
import os, sys
from lantable_client.cli import main
from lantable_client.app.window import Window
frame = Window.frame
def first_frame(window):
    frame(window)
    assert window._app.scene.spot("menu.host")
    print(flush=True)
    os._exit(0)
Window.frame = first_frame
main(["--bind", "127.0.0.1", "--size", "1280x720"])
"""


def quantile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


def bare_blit_ms():
    import pygame

    screen, background = pygame.Surface((1920, 1080)), pygame.Surface((1920, 1080))
    card = pygame.Surface((150, 210), pygame.SRCALPHA)
    pygame.draw.rect(card, "ivory", card.get_rect(), border_radius=12)
    times = []
    for _ in range(600):
        began = time.perf_counter()
        screen.blit(background, (0, 0))
        for index in range(80):
            screen.blit(card, (index % 12 * 155, index // 12 * 140))
        times.append((time.perf_counter() - began) * 1000)
    return times


def frames():
    """Every animated frame of a whole nine-seat game, from cold caches, layout included."""
    from lantable_rules.catalog import GAMES
    from tests.client.driver import Driver
    from tests.client.gallery import by_normal_bots

    game = GAMES["daters"]
    history = by_normal_bots(game, game.options(9, zodiac="on"), 1).history()
    driver = Driver("en", (1920, 1080))
    table = driver.seat(history[0], 0)
    driver.settle()
    driver.paint()
    steps = []
    for match in history[1:]:
        table.link.raw.show(match)
        steps.append(times := [])
        while not times or driver.app.now < table.animator.until:
            began = time.perf_counter()
            driver.tick(FRAME)
            driver.paint()
            times.append((time.perf_counter() - began) * 1000)
    every, bare = [ms for times in steps for ms in times], bare_blit_ms()
    busiest = max(steps, key=sum)
    return {
        "frames": len(every),
        "frame_p50_ms": round(quantile(every, 0.5), 2),
        "frame_p99_ms": round(quantile(every, 0.99), 2),
        "frame_worst_ms": round(max(every), 2),
        "busiest_step_p99_ms": round(quantile(busiest, 0.99), 2),
        "bare_blit_p50_ms": round(quantile(bare, 0.5), 2),
        "bare_blit_p99_ms": round(quantile(bare, 0.99), 2),
    }


def idle():
    """A hosted table with bots, waiting for its person, in a real window."""
    from lantable_client.app.app import App, Launch
    from lantable_client.app.settings import Settings
    from lantable_client.app.window import Window, open_display
    from lantable_client.screens import navigation
    from lantable_net.protocol.messages import Start

    open_display()
    app = App(Launch("en", "127.0.0.1", 0, (1920, 1080)), Settings(muted=True), "en")
    navigation.host(app, "cheers", port=0, bots=("normal",) * 5)
    window = Window(app)
    app.screens[-1].link.send(Start())

    def run(seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            window.frame()

    run(5)
    assert app.screens[-1].table.picker.actions
    paints, paint = [], window._painter.paint
    window._painter.paint = lambda *args: paints.append(1) or paint(*args)
    began = time.process_time()
    run(IDLE_SECONDS)
    spent = time.process_time() - began
    app.quit()
    return {"idle_redraws": len(paints), "idle_cpu_percent": round(100 * spent / IDLE_SECONDS, 2)}


def seconds_to_first_line(program):
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        return time.perf_counter() - began


def launch():
    pairs = [tuple(map(seconds_to_first_line, (MENU, EMPTY_WINDOW))) for _ in range(LAUNCHES)]
    menu, empty = map(statistics.median, zip(*pairs, strict=True))
    return {"launch_s": round(menu, 3), "empty_window_s": round(empty, 3)}


@contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
    ):
        try:
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
            os.environ |= {
                "DISPLAY": f":{int(server.stdout.readline())}",
                "SDL_VIDEODRIVER": "x11",
                "SDL_FRAMEBUFFER_ACCELERATION": "0",
                "PYGAME_HIDE_SUPPORT_PROMPT": "1",
                "LANTABLE_HOME": home,
            }
            yield
        finally:
            if pygame := sys.modules.get("pygame"):
                pygame.quit()
            server.terminate()


def measure():
    with virtual_display():
        return launch() | frames() | idle()


if __name__ == "__main__":
    print(json.dumps(measure()))
