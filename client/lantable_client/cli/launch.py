"""Opens the window for each command that has one, and runs it until it closes."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from lantable_client.app.app import App, Launch
from lantable_client.app.settings import load_settings
from lantable_client.app.window import Window, open_display
from lantable_client.i18n import system_language
from lantable_client.render.paint import Painter
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.error import ErrorScreen
from lantable_client.screens.dialogs.keys import KeysScreen
from lantable_client.screens.dialogs.preferences import PreferencesScreen
from lantable_client.screens.menu.main_menu import MenuScreen
from lantable_net.record.game_record import read_record
from lantable_net.storage.files import read_file
from lantable_rules.match import Match
from lantable_rules.reason import Refused, because

if TYPE_CHECKING:
    from lantable_net.discovery.browser import FoundTable

__all__ = ["Launch", "debug", "host", "join", "menu", "replay", "resume"]

log = logging.getLogger(__name__)


def menu(launch: Launch) -> None:
    _run(launch, lambda app: None)


def host(
    launch: Launch,
    game: str,
    *,
    table: str | None,
    name: str | None,
    players: int | None,
    **options: Any,
) -> None:
    _run(
        launch,
        lambda app: navigation.host(app, game, table or "", name, start_at=players, **options),
    )


def join(
    launch: Launch, where: str | FoundTable, *, name: str | None, password: str, spectator: bool
) -> None:
    _run(launch, lambda app: navigation.join(app, where, name, password, spectator))


def resume(launch: Launch, path: Path) -> None:
    _run(launch, lambda app: navigation.resume(app, path))


def replay(launch: Launch, path: Path) -> None:
    read_record(read_file(path))  # A bad file is the thing to report, even with no display.
    _run(launch, lambda app: navigation.replay(app, path))


def debug(
    launch: Launch, match: Match, names: Sequence[str] | None, *, screenshot: Path | None
) -> None:
    from lantable_client.screens.offline.debug.screen import DebugScreen

    def begin(app: App) -> DebugScreen:
        numbered = [app.words("party.player_number", number=n + 1) for n in range(match.seats)]
        return DebugScreen(app, match, names or numbered)

    if screenshot is None:
        _run(launch, lambda app: app.push(begin(app)), over_menu=False)
        return
    app = _app(launch)
    app.push(begin(app).table)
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
