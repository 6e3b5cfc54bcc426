"""Saves a picture of every screen: `python -m tests.client.gallery FOLDER [LANGUAGE] [WxH]`."""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pygame

from lantable_client.screens.dialogs.error import ErrorScreen
from lantable_client.screens.menu.main_menu import MenuScreen
from lantable_client.screens.offline.debug.inspector import TABS
from lantable_client.screens.offline.debug.screen import MODES, DebugScreen
from lantable_client.screens.offline.lesson import LessonScreen
from lantable_client.table.look import look_for
from lantable_client.table.scripted_link import ScriptedLink
from lantable_client.table.sheets.book import BookScreen
from lantable_rules import Match, Rng, seed_from
from lantable_rules.catalog import GAMES
from tests.client.driver import NAMES, Driver
from tests.client.screens.tour import tour


def by_normal_bots(game, options, seed):
    match, rng = Match.start(game, options, seed_from(seed)), Rng(seed_from("gallery"))
    while decision := match.pending:
        bot = game.bots["normal"]
        match = match.play({s: bot(match.view(s), match.log(s), rng) for s in decision.seats})
    return match


class Gallery:
    def __init__(self, folder, language, size):
        self._folder, self._language, self._size = folder, language, size
        self._count = 0

    def window(self, name=NAMES[0]):
        driver = Driver(self._language, self._size, name=name)
        driver.app.push(MenuScreen(driver.app))
        driver.tick()
        return driver

    def shoot(self, driver, name, settle=True):
        driver.send(pygame.MOUSEMOTION, pos=(0, 0))
        if settle:
            driver.settle()
        self._count += 1
        driver.screenshot(self._folder / f"{self._count:02}-{name}.png")

    def menus(self):
        driver = self.window()
        for name, *clicks in (
            ("menu",),
            ("host", "menu.host"),
            ("settings", "menu.settings"),
            ("keys", "menu.settings", "keys"),
            ("replays", "menu.replays"),
            ("files", "menu.replays", "open"),
            ("gathering", "menu.pass_and_play", ("game", "daters"), ("count", 9)),
            ("cover", "menu.pass_and_play", ("game", "cheers"), "start"),
        ):
            driver.click(*clicks)
            self.shoot(driver, name)
            while len(driver.app.screens) > 1:
                driver.top.dismiss()
        driver.app.screens = [ErrorScreen(driver.app, driver.app.screens)]
        driver.app.touch()
        self.shoot(driver, "trouble")
        driver.app.quit()

    def party(self, game):
        for name, driver in tour(self.window, game, NAMES):
            self.shoot(driver, f"{game.id}-{name}", settle=name != "connecting")

    def tables(self, game):
        second = game.table_settings[1]
        options = game.options(game.players[-1], **{second.key: second.values[-1]})
        history, driver = (
            by_normal_bots(game, options, 3).history(),
            Driver(self._language, self._size),
        )
        for kind, match in {match.pending.kind: match for match in history[:-1]}.items():
            table = driver.seat(match, match.pending.seats[0])
            driver.click(*max(table.picker.actions, key=len)[:-1][:1])
            self.shoot(driver, f"{game.id}-{kind}")
            if match.pending.sealed:
                quick = replace(table.link.position, window="quick", seconds_left=3)
                ScriptedLink.show(table.link.raw, quick)
                driver.tick()
                self.shoot(driver, f"{game.id}-{kind}-quick", settle=False)
        driver.click("hint")
        driver.until(lambda: table.guide)
        self.shoot(driver, f"{game.id}-hint")
        driver.app.push(
            DebugScreen(driver.app, history[len(history) // 2], NAMES[: game.players[-1]])
        )
        for tab, mode in zip(TABS, (*MODES, MODES[0]), strict=True):
            driver.click(("tab", tab), ("mode", mode))
            self.shoot(driver, f"{game.id}-debug-{tab}-{mode}")

    def learning(self, game):
        driver = Driver(self._language, self._size)
        driver.app.push(lesson := LessonScreen(driver.app, game.id, lambda: None))
        while lesson.lesson.learner not in lesson.beat.answers:
            driver.click("next")
        self.shoot(driver, f"{game.id}-lesson")
        driver.app.push(BookScreen(driver.app, game.id))
        for number in range(len(look_for(game.id).book)):
            driver.click(("page", number))
            self.shoot(driver, f"{game.id}-book-{number + 1}")


def main(folder, language="en", size="1024x640"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"LANTABLE_HOME": home, "SDL_VIDEODRIVER": "dummy"}
        gallery = Gallery(Path(folder), language, tuple(map(int, size.split("x"))))
        for game in GAMES.values():
            gallery.party(game)
            gallery.tables(game)
            gallery.learning(game)
        gallery.menus()


if __name__ == "__main__":
    main(*sys.argv[1:])
