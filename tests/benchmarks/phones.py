"""Eight phones at a nine-seat game of Daters: `python -m tests.benchmarks.phones [PART ...]`.

It needs root, since it runs in a network namespace of its own, and Chromium and Xvfb.
"""

import json
import os
import random
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from tests.benchmarks.phone_host import BY_HAND, TIMED_SECONDS
from tests.benchmarks.window import quantile, virtual_display
from tests.net.world import World
from tests.party.phones import Browsing, chromium
from tests.web.browser import HttpPage
from tests.web.handset import Handset

TAPS = 150
FRAME_SECONDS = 15
ROUNDS = 2
GAMES = 20
_INSIDE = "LANTABLE_OWN_NETWORK"

# From a finger's lifting until the last change that follows it has been painted.
STOPWATCH = """target => {
    window.painted = [];
    addEventListener("pointerup", event => (window.tapped = event.timeStamp), true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() =>
        painted.push(performance.now() - window.tapped)
    ))).observe(document.querySelector(target), {childList: true});
}"""
ECHO_PAGE = b"""<meta name=viewport content="width=device-width">
<button style="width:100%;height:600px"></button><script>
onpointerup = async () => document.querySelector("button").textContent =
    await (await fetch("/", {method: "POST"})).text() + Math.random()</script>"""


class Echo(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self, body=ECHO_PAGE):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.do_GET(b"echo")

    def log_message(self, *_):
        pass


@contextmanager
def hosting(job, phones, amount, *, pages=None):
    """The hosting process and its link, with that many pages reading their streams."""

    def read(page):
        with suppress(OSError, AssertionError, ValueError):
            while True:
                if b'"ping"' in (line := page._stream.readline()):
                    page.send()
                elif not line:
                    page.open()  # As a page does when a busy machine has made it miss its pings.

    command = sys.executable, "-m", "tests.benchmarks.phone_host", job, str(phones), str(amount)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            url = host.stdout.readline().strip()
            for number in range(phones if pages is None else pages):
                page = HttpPage(url).join(f"Phone {number}")
                threading.Thread(target=read, args=(page,), daemon=True).start()
            yield host, url
        finally:
            host.kill()


def figures_of(job, phones, amount):
    with hosting(job, phones, amount) as (host, _):
        return json.loads(host.stdout.readline())


def tap():
    """Taps on the table and on the echo page take turns, so that both meet the same load."""

    def timed(page, at):
        page.evaluate("painted.length = 0")
        page.touchscreen.tap(*at)
        time.sleep(TIMED_SECONDS)
        return [ms for ms in page.evaluate("painted") if ms > 0][-1:]

    echo_server = ThreadingHTTPServer(("127.0.0.1", 0), Echo)
    threading.Thread(target=echo_server.serve_forever, daemon=True).start()
    ours, bare, choices = [], [], random.Random(0)
    with hosting("serve", 8, 900, pages=7) as (host, url), chromium() as browser:
        phone, echo = Browsing(browser, motion=True), Browsing(browser)
        phone.join(url, BY_HAND)
        echo.page.goto(f"http://127.0.0.1:{echo_server.server_port}/")
        phone.page.evaluate(STOPWATCH, "#scene")
        echo.page.evaluate(STOPWATCH, "button")
        while len(ours) < TAPS and host.poll() is None:
            if wanted := phone.spots("button.wanted"):
                ours += timed(phone.page, choices.choice(wanted)[1:])
                bare += timed(echo.page, (100, 100))
            time.sleep(0.1)
    return {
        f"{name}_p{percent}_ms": round(quantile(times, percent / 100), 1)
        for name, times in (("tap", ours), ("echo", bare))
        for percent in (50, 95)
    }


def step_bytes():
    """Every seat but the host's is a phone, played by taps, on a supplied clock."""
    world, choices = World().open("daters", bots=["normal"], start_at=9), random.Random(0)
    handsets = [Handset(world, number) for number in range(8)]
    for number, handset in enumerate(handsets):
        handset.enter(f"Phone {number}")
    steps, step = [], None
    while len(steps) < 8 * 100 and not (world.host.match and world.host.match.outcome):
        for handset in handsets:
            handset.run(0.05)
            if handset.page.wanted:
                handset.do("tap", choices.choice(handset.page.wanted))
            if world.host.match and step != (step := world.host.match.step):
                for each in handsets:
                    each.show()
                    # With the event stream's and the chunk's framing.
                    steps.append(sum(len(data) + 14 for _, data in each.sent))
                    each.sent.clear()
    return {"step_bytes_p50": median(steps), "step_bytes_p95": quantile(steps, 0.95)}


def first_load():
    loads = {}
    with hosting("serve", 8, 120, pages=1) as (_, url), chromium() as browser:
        for locale in ("en", "zh-TW", "zh-CN"):
            phone = Browsing(browser, locale=locale)
            # Counted by the kernel: both directions, with TCP's headers.
            before = _loopback_bytes()
            phone.join(url, BY_HAND)
            phone.sees("Phone 0")
            loads[f"first_load_{locale}_kb"] = round((_loopback_bytes() - before) / 1000)
            phone.context.close()
    return loads


def _loopback_bytes():
    devices = Path("/proc/net/dev").read_text().splitlines()
    return next(int(line.split()[1]) for line in devices if line.strip().startswith("lo:"))


def window():
    times = {0: [], 8: []}
    for _ in range(ROUNDS):
        for phones, frames in times.items():
            frames += figures_of("frames", phones, FRAME_SECONDS)
    without, among = (quantile(frames, 0.99) for frames in times.values())
    return {
        "frame_p99_no_phones_ms": round(without, 1),
        "frame_p99_eight_phones_ms": round(among, 1),
        "frame_p99_ratio": round(among / without, 2),
    }


def memory():
    one, eight = figures_of("memory", 1, 2), figures_of("memory", 8, GAMES)
    return {
        "memory_one_phone_mib": one[-1],
        "memory_each_further_phone_mib": round((eight[1] - one[1]) / 7, 1),
        "memory_after_each_game_mib": eight,
    }


PARTS = {part.__name__: part for part in (tap, step_bytes, first_load, window, memory)}

if __name__ == "__main__":
    if _INSIDE not in os.environ:
        os.environ[_INSIDE] = "1"
        again = sys.executable, "-m", "tests.benchmarks.phones", *sys.argv[1:]
        inside = "sh", "-c", 'ip link set lo up && exec "$@"', "-"
        # Outside the namespace, or the display would take a number that another one has.
        with virtual_display():
            sys.exit(subprocess.call(("unshare", "--net", *inside, *again)))
    figures = {}
    for name in sys.argv[1:] or PARTS:
        figures |= PARTS[name]()
    print(json.dumps(figures))
