"""Opens the window for each command that has one. Importing this loads pygame."""

import logging
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from lantable_client.app.app import App, Launch
from lantable_client.app.settings import load_settings
from lantable_client.app.window import Window, open_display
from lantable_client.i18n import system_language
from lantable_client.render.paint import Painter
from lantable_client.screens.dialogs.error import ErrorScreen
from lantable_client.screens.dialogs.keys import KeysScreen
from lantable_client.screens.dialogs.preferences import PreferencesScreen
from lantable_client.screens.menu.main_menu import MenuScreen
from lantable_client.screens.online.invitation import PhoneLaunch, Phones
from lantable_client.web import phones_for
from lantable_rules.match import Match
from lantable_rules.reason import Refused, because

if TYPE_CHECKING:
    from lantable_net.runtime.hosted_table import HostedTable

log = logging.getLogger(__name__)


def open_window(args: Namespace, begin: Callable[[App], object] = lambda app: None) -> int:
    """Runs the window until it closes. `begin` may open a screen over the menu."""
    _run(_flags(args), begin)
    return 0


def resume(args: Namespace, path: Path) -> int:
    def begin(app: App) -> None:
        app.push(menu := MenuScreen(app))
        menu.resume(path)

    _run(_flags(args), begin, over_menu=False)
    return 0


def debug(args: Namespace, match: Match, names: Sequence[str] | None) -> None:
    from lantable_client.screens.offline.debug.screen import DebugScreen

    def begin(app: App) -> DebugScreen:
        numbered = [app.words("party.player_number", number=n + 1) for n in range(match.seats)]
        return DebugScreen(app, match, names or numbered)

    if args.screenshot:
        app = _app(_flags(args))
        app.push(begin(app).table)
        _save_screenshot(app, args.screenshot)
    else:
        _run(_flags(args), lambda app: app.push(begin(app)), over_menu=False)


def _flags(args: Namespace) -> Launch:
    def serve(table: "HostedTable", asked: bool) -> Phones | None:
        return phones_for(table, asked or args.phones, https=args.https)

    return PhoneLaunch(args.lang, args.bind, args.pace, args.size, phones_for=serve)


def _save_screenshot(app: App, screenshot: Path) -> None:
    app.frame()  # Starts any animation, so that it can run out.
    app.now += 60
    surface = pygame.Surface(app.pixels)
    Painter().paint(surface, app.frame(), app.scale)
    try:
        with screenshot.open("wb") as file:
            pygame.image.save(surface, file, "png")
    except OSError as error:
        why = because("ui.screenshot_unsaved", path=str(screenshot), why=error.strerror or "")
        raise Refused(why) from error


def _app(launch: Launch) -> App:
    settings, notice = load_settings()
    locales = pygame.system.get_pref_locales()
    preferred = (f"{locale['language']}_{locale['country'] or ''}" for locale in locales)
    app = App(launch, settings, launch.lang or settings.language or system_language(preferred))
    if notice:
        app.flash(notice)
    return app


def _run(launch: Launch, begin: Callable[[App], object], *, over_menu: bool = True) -> None:
    open_display()
    app = _app(launch)
    app.shortcuts = {pygame.K_F1: KeysScreen, pygame.K_F2: PreferencesScreen}
    try:
        if over_menu:
            app.push(MenuScreen(app))
        begin(app)
        window = Window(app)
        while app.screens:
            try:
                window.frame()
            except Exception:
                if any(isinstance(screen, ErrorScreen) for screen in app.screens):
                    raise
                log.exception("the window failed")
                app.screens = [ErrorScreen(app, app.screens)]
                app.touch()
    finally:
        app.quit()
        pygame.quit()
