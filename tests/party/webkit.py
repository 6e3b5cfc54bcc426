"""Plays one game in WebKit, the iPhone's engine: `python -m tests.party.webkit URL SCREENSHOT`.

Its driver listens on loopback, so this runs as a process of its own inside the phone's machine.
"""

import random
import shutil
import sys
import time
from pathlib import Path

from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.party.phones import SPOTS
from tests.party.processes import eventually

GAME_SECONDS = 300


def play(browser, url):
    def text():
        return browser.execute_script("return document.body.innerText")

    def tap():
        if wanted := browser.execute_script(f"return ({SPOTS})('button.wanted')"):
            actions = ActionChains(browser, duration=0)
            _, x, y = choices.choice(wanted)
            actions.w3c_actions.pointer_action.move_to_location(int(x), int(y)).click()
            actions.perform()
            time.sleep(0.15)
        return "The table has closed" in text()

    choices = random.Random(0)
    browser.set_window_size(500, 900)
    browser.get(url)
    (name,) = eventually(lambda: browser.find_elements("tag name", "input"), explain=text)
    name.send_keys("Safari", Keys.ENTER)
    eventually(tap, GAME_SECONDS, text, pause=0.1)
    print(text())


def main(url, screenshot):
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    browser = WebKitGTK(options=options, service=WebKitGTKService(shutil.which("WebKitWebDriver")))
    try:
        play(browser, url)
    finally:
        browser.save_screenshot(screenshot)
        browser.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
