"""The hosting process that `phones.py` measures: nine seats of Daters, with or without a window.

It answers for every seat as a normal bot would, so that tables with and without phones play alike.
"""

import json
import os
import sys
import time
from pathlib import Path

from lantable_client.app.app import App, Launch
from lantable_client.app.settings import Settings
from lantable_client.app.window import Window, open_display
from lantable_client.decks.deck_file import load_deck
from lantable_client.screens import navigation
from lantable_client.web import phones_for
from lantable_net.protocol.messages import Answer, Ready, Seen, Start
from lantable_net.runtime.opening import host_table
from lantable_rules import Rng, seed_from
from lantable_rules.catalog import GAMES
from tests.party.processes import eventually

SHORT_DATERS = Path(__file__).parents[1] / "party" / "short_daters.toml"
BY_HAND = "Finger"
"""The name of a phone that makes its own moves."""
TIMED_SECONDS = 0.3
"""How long its page is watched after a tap."""


def memory_mib():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return round(pages * os.sysconf("SC_PAGESIZE") / 2**20, 1)


def seconds_queued():
    """How long this thread has been ready to run while the cores had other work."""
    return int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e9


class Table:
    def __init__(self, phones, *, window, deck=None):
        self.hosted = host_table(
            "daters", "Bench", player="Ann", bind="127.0.0.1", port=0, deck=deck
        )
        self.server = phones_for(self.hosted, phones > 0)
        self.others = [
            self.hosted.admit(
                os.urandom(32), "", "Zoe", password="", spectator=False, wake=int
            ).link
            for _ in range(8 - phones)
        ]
        self.polled = [*self.others, *([] if window else [self.hosted.link])]
        self.window, self.frames, self.rng = None, [], Rng(seed_from("bench"))
        self.answered = {}
        if window:
            self._open_window()
        print(self.server.url if self.server else "-", flush=True)
        eventually(lambda: self.wait(0.05) or len(self.links()) == 9)

    def _open_window(self):
        open_display()
        app = App(Launch("en", "127.0.0.1", 0, (1920, 1080)), Settings(muted=True), "en")
        app.push(navigation.hosting_screen(app, self.hosted))
        self.window = window = Window(app)
        began, queued = time.perf_counter(), seconds_queued()

        class Timed:
            """A frame is from when it was due until it is painted, less its wait for a core."""

            def tick(_, rate):
                nonlocal began, queued
                now = time.perf_counter()
                if window._main.moving:
                    self.frames.append((now - began - seconds_queued() + queued) * 1000)
                began = max(now, began + 1 / rate)
                queued = seconds_queued()
                time.sleep(began - now)

        window._clock = Timed()

    def links(self):
        phones = list(self.server._running.pages._phones.values()) if self.server else []
        links = self.hosted.link, *self.others, *(phone.link for phone in phones)
        return [link for link in links if link and link.me]

    def wait(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.window.frame() if self.window else time.sleep(min(seconds, 0.05))
            for link in self.polled:
                link.poll()

    def being_timed(self):
        """Another seat's move now would be taken for a late answer to the tap."""
        pages = list(self.server._running.pages._pages.values()) if self.server else []
        by_hand = (it for it in pages if it.phone.app.settings.name == BY_HAND)
        return any(time.monotonic() - it.touched_at < TIMED_SECONDS for it in by_hand)

    def step(self):
        if self.being_timed():
            return
        own = self.hosted.link
        links = [link for link in self.links() if link.me.name != BY_HAND]
        for link in links:
            at = link.position
            if not link.me.ready:
                link.send(Ready(True))
            elif at and at.seat in link.room.reading:
                link.send(Seen(at.number))
            elif at and at.options and not link.room.reading and self.answered.get(link) is not at:
                # Past the link's own state, which belongs to the phones' thread.
                action = at.game.bots["normal"](at.view, tuple(link.log), self.rng)
                link.raw.send(Answer(at.number, at.step, action))
                self.answered[link] = at
        if own.room.phase in ("lobby", "over") and not own.room.obstacle:
            own.send(Start())

    def put_introductions_away(self):
        phones = self.server._running.pages._phones.values() if self.server else []
        for app in [*(it.app for it in phones), *([self.window._app] if self.window else [])]:
            if (table := getattr(app.screens[-1], "table", None)) and table.intro_open:
                table.intro_open = False
                app.touch()

    def play(self, pace, until):
        while not until():
            self.step()
            self.wait(pace)
            self.put_introductions_away()


def frames(phones, seconds):
    table = Table(phones, window=True)
    table.play(0.5, lambda: (at := table.hosted.link.position) and at.step > 3)
    table.frames.clear()
    end = time.monotonic() + seconds
    table.play(0.5, lambda: time.monotonic() > end)
    return table.frames


def memory(phones, games):
    deck = load_deck(GAMES["daters"], SHORT_DATERS)
    table, after = Table(phones, window=False, deck=deck), []
    for game in range(games):
        table.play(0.01, lambda game=game: table.hosted.link.room.games_played > game)
        table.wait(0.5)
        after.append(memory_mib())
        print(f"{phones} phones, game {game + 1}: {after[-1]} MiB", file=sys.stderr)
    return after


def serve(phones, seconds):
    end = time.monotonic() + seconds
    Table(phones, window=False).play(0.4, lambda: time.monotonic() > end)


if __name__ == "__main__":
    job = {"frames": frames, "memory": memory, "serve": serve}[sys.argv[1]]
    print(json.dumps(job(*map(int, sys.argv[2:]))), flush=True)
    os._exit(0)
