"""What tests do with windows at a real table."""

import time

from lantable_client.screens.online.party import PartyScreen
from lantable_rules import Rng, seed_from
from tests.client.driver import Driver


def party(driver):
    return next(screen for screen in driver.app.screens if isinstance(screen, PartyScreen))


def room(driver):
    return party(driver).link.room


def play_out(*drivers, by_keyboard=False, steps=None):
    """Each window makes a normal bot's moves, by clicks or keys. Returns the kinds it answered."""
    kinds = set()

    def finished():
        for driver in drivers:
            table = party(driver).table
            if table.intro_open:
                (driver.press_by_keyboard if by_keyboard else driver.click)("seen")
            if (at := table.link.position) and table.picker.actions:
                rng = Rng(seed_from("moves", at.step))
                action = at.game.bots["normal"](at.view, tuple(table.link.log), rng)
                kinds.add(at.decision.kind)
                driver.play(table, action, driver.press_by_keyboard if by_keyboard else None)
        links = [party(driver).link for driver in drivers]
        if steps:
            return all(s.position and (s.position.step >= steps or s.finished) for s in links)
        return all(link.finished for link in links)

    drivers[0].until(finished, *drivers[1:], seconds=240)
    return kinds


def start(host, *guests, read=True):
    for guest in guests:
        guest.click("ready")
    while len(room(host).seats) < 3:
        seats = len(room(host).seats)
        host.click("add-bot")
        host.until(lambda seats=seats: len(room(host).seats) > seats)
    host.until_spot("start", *guests)
    host.click("start")
    host.until(lambda: all(party(d).link.position for d in (host, *guests)), *guests)
    if read:
        for driver in (host, *guests):
            if party(driver).table.intro_open:
                driver.click("seen")
        host.until(lambda: not any(room(d).reading for d in (host, *guests)), *guests)


def move(driver):
    """Answers from the link, whatever the window is showing. Returns whether it was asked."""
    link = party(driver).link
    if asked := bool(link.options):
        at = link.position
        link.answer(at.game.bots["normal"](at.view, tuple(link.log), Rng(seed_from(at.step))))
    return asked


def hurry(*drivers, until=None):
    """Plays on, to the end unless told otherwise, without laying out each step."""
    deadline = time.monotonic() + 120
    while not (until() if until else all(party(driver).link.finished for driver in drivers)):
        assert time.monotonic() < deadline
        for driver in drivers:
            party(driver).table.intro_open = False
            move(driver)
            driver.app.update(driver.app.now + 0.05)
        time.sleep(0.002)


def portrait(driver):
    return driver.app.pixels[0] < driver.app.pixels[1]


def in_drawer(driver, id):
    """Presses something that is in the side panel, or in portrait in the drawer."""
    if portrait(driver) and not party(driver).table.drawer_open:
        driver.click("drawer")
    driver.click(id)


def second_display(host):
    """Opens it from the host's menu, and returns a driver for that window."""
    host.click("menu", "party.second_display")
    tv = Driver()
    tv.app = host.app.second
    tv.resize((1280, 720))
    playing = party(host).link.position is not None
    tv.until(lambda: tv.top.link.position if playing else tv.top.link.room, host)
    return tv


def until_asked(driver, *others):
    def asked():
        if party(driver).link.options:
            return True
        for other in others:
            move(other)
        return False

    driver.until(asked, *others)
