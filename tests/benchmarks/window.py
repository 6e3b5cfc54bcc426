"""The window's speed under Xvfb: the frames of whole games, an idle table, and launch."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

FRAME = 1 / 60
LAUNCHES = 9
IDLE_SECONDS = 10
TABLES = {
    "daters": ("daters", 9, "en", {"zodiac": "on"}),
    "daters_chinese": ("daters", 9, "zh-Hant", {"zodiac": "on"}),
    "cheers": ("cheers", 6, "en", {}),
    "cheers_chinese": ("cheers", 6, "zh-Hans", {}),
}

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


def bare_blit_ms(clock):
    import pygame

    screen, background = pygame.Surface((1920, 1080)), pygame.Surface((1920, 1080))
    card = pygame.Surface((150, 210), pygame.SRCALPHA)
    pygame.draw.rect(card, "ivory", card.get_rect(), border_radius=12)
    times = []
    for _ in range(300):
        began = clock()
        screen.blit(background, (0, 0))
        for index in range(80):
            screen.blit(card, (index % 12 * 155, index // 12 * 140))
        times.append((clock() - began) * 1000)
    return times


class Unflipped:
    """A window whose frames stay off the screen, as the bare blit's do."""

    def __init__(self, window):
        self._window = window

    def __getattr__(self, name):
        return getattr(self._window, name)

    def flip(self):
        pass


def frames(game_id, seats, language, settings, clock=time.perf_counter):
    """A guest's real window through a whole game, from the lobby to the result.

    The time of day is supplied. Frames are paced only while art is on its way, which gives its
    threads the time that they would really have.
    """
    from lantable_client.app.app import App, Launch
    from lantable_client.app.settings import Settings
    from lantable_client.app.window import Window, open_display
    from lantable_client.screens.navigation import party_screen
    from lantable_client.table.scripted_link import ScriptedLink
    from lantable_net.protocol.projection import position_for
    from lantable_rules.catalog import GAMES
    from tests.client.driver import NAMES
    from tests.client.gallery import by_normal_bots

    game = GAMES[game_id]
    deal, *steps = by_normal_bots(game, game.options(seats, **settings), 1).history()
    open_display()
    app = App(Launch(language, "127.0.0.1", 0, (1920, 1080)), Settings(), language)
    link = ScriptedLink(game_id, NAMES[:seats])
    app.push(party := party_screen(app, link))
    window = Window(app)
    pane = window._main
    pane.window = Unflipped(pane.window)
    times, art_waits = defaultdict(list), []

    def until_still(kind):
        lively, waited = True, 0
        while lively:
            began = clock()
            lively = window.advance(app.now + FRAME)
            seconds = clock() - began
            kind = "result" if party._result.showing else kind
            times[kind if lively else "still"].append(seconds * 1000)
            if not pane._painter.finished:
                waited += 1
                time.sleep(max(0, FRAME - seconds))
            elif waited:
                art_waits.append(waited if kind == "play" else 0)
                waited = 0

    until_still("lobby")
    link.show(position_for(deal, 0, whole=True))
    until_still("deal")
    assert party.table.intro_open
    party.table.back()  # Closes the sheet that says who you are.
    app.touch()
    until_still("deal")
    bare = bare_blit_ms(clock)
    for match in steps:
        link.show(position_for(match, 0))
        until_still("play")
    while not times["result"]:
        until_still("play")
    bare += bare_blit_ms(clock)
    app.quit()
    return {
        "frames": len(times["play"]),
        "frame_p50_ms": round(quantile(times["play"], 0.5), 2),
        "frame_p99_ms": round(quantile(times["play"], 0.99), 2),
        "worst_ms": {kind: round(max(each), 2) for kind, each in times.items()},
        "art_most_frames_late": max(art_waits),
        "bare_blit_p50_ms": round(quantile(bare, 0.5), 2),
        "bare_blit_p99_ms": round(quantile(bare, 0.99), 2),
    }


def from_cold(*game):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(frames, *game).result()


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

    table = app.screens[-1].table
    for _ in range(60):
        run(1)
        if table.intro_open:
            table.back()
            app.touch()
        elif table.picker.actions and not table.link.position.window:
            break
    run(5)
    assert table.picker.actions
    paints, paint = [], window._main._painter.paint
    window._main._painter.paint = lambda *args: paints.append(1) or paint(*args)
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
                "SDL_AUDIODRIVER": "dummy",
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
        return launch() | {name: from_cold(*table) for name, table in TABLES.items()} | idle()


if __name__ == "__main__":
    print(json.dumps(measure()))
