"""Chromium on a machine of the LAN, as phones that are played by touch alone.

A page tells a test nothing but what it tells a player: its text, and which spots are wanted.
"""

import random
import shlex
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.party.laptop import SCREENSHOTS
from tests.party.needs import needs
from tests.party.processes import PATIENCE, eventually

SHORT_DATERS = Path(__file__).with_name("short_daters.toml")
_THINKING = 0.2
_HINT_SECONDS = 2
_HINT_BUTTON = 'button[aria-label$="(H)"], button[aria-label$="（H）"]'
SPOTS = """selector => [...document.querySelectorAll(selector)].map(spot => {
    const {x, y, width, height} = spot.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    return document.elementFromPoint(...at) === spot && [spot.getAttribute("aria-label"), ...at];
}).filter(Boolean)"""


@contextmanager
def chromium(machine=None):
    """With no machine, the caller must be inside a network namespace already."""
    needs("chromium")
    program = shutil.which("chromium")
    if machine:
        script = machine.home.with_name("chromium")
        inside = shlex.join(("ip", "netns", "exec", machine.namespace, program))
        script.write_text(f'#!/bin/sh\nexec {inside} "$@"\n', encoding="utf-8")
        script.chmod(0o755)
        program = script
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        try:
            yield browser
        finally:
            browser.close()


class Browsing:
    """One browser profile with one tab: a phone, or with `touch=False` a laptop.

    Cards fly only with `motion`, since painting that with no GPU is most of a browser's work.
    """

    def __init__(
        self, browser, size=(390, 664), locale="en-GB", *, touch=True, motion=False, **options
    ):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            locale=locale,
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.errors = []
        self.hints_followed = 0
        self._choices = random.Random(0)
        self._tapped = [], 0
        self.page = self.new_tab()
        self.devtools = self.context.new_cdp_session(self.page)

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda it: "Security Policy" in it.text and self.errors.append(it.text))
        return page

    @property
    def text(self):
        assert self.errors == []
        return self.page.evaluate("document.body.innerText").replace("\n", " ")

    def until(self, check):
        return eventually(check, explain=lambda: f"{self.text}\n{self.spots()}", pause=0.05)

    def sees(self, text):
        self.until(lambda: text in self.text)

    def spots(self, selector="#spots > *"):
        """The name and middle of each that a finger can reach."""
        return self.page.evaluate(SPOTS, selector)

    def tap(self, name, until):
        """Again if need be, since a control that has only just appeared ignores a press."""

        def done():
            for _, *at in [spot for spot in self.spots() if spot[0].startswith(name)][:1]:
                self.page.touchscreen.tap(*at)
            return any(until() or self.page.wait_for_timeout(50) for _ in range(60))

        self.until(done)

    def join(self, url, name):
        self.page.goto(url)
        self.page.locator("input").first.tap()
        self.page.keyboard.insert_text(name)
        self.page.keyboard.press("Enter")

    def tap_wanted(self, selector="button.wanted"):
        """Any of them. It stays with one that still is, which the first tap only previewed."""
        last, when = self._tapped
        if time.monotonic() - when > _THINKING and (wanted := self.spots(selector)):
            again = [spot for spot in wanted if spot[1:] == last[1:]]
            spot = self._choices.choice(again * len(wanted) + wanted)
            self.page.touchscreen.tap(*spot[1:])
            self._tapped = spot, time.monotonic()

    def follow_hint(self):
        """Asks for one where there is a choice, and taps what it rings, which has the focus.

        Taps at random would make a game of Daters several times as long.
        """
        if (waited := time.monotonic() - self._tapped[1]) < _THINKING:
            return
        if len(wanted := self.spots("button.wanted")) < 2:
            spots = wanted
        elif not (spots := self.spots(_HINT_BUTTON)):
            spots = self.spots("button.wanted:focus")
            self.hints_followed += bool(spots)
            if not spots and waited > _HINT_SECONDS:
                # A slow browser gives the focus to what was tapped after the hint has taken it.
                spots = [self._choices.choice(wanted)]
        for spot in spots:
            self.page.touchscreen.tap(*spot[1:])
            self._tapped = spot, time.monotonic()

    def screenshot(self, name):
        SCREENSHOTS.mkdir(exist_ok=True)
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")
