"""The real window and the frame loop."""

from __future__ import annotations

import logging
import os
import sys
import time
from contextlib import suppress
from math import dist

import pygame

from lantable_client.app import garbage
from lantable_client.app.app import App
from lantable_client.app.window_priority import WINDOW_PRIORITY, BetweenFrames
from lantable_client.render.paint import Painter
from lantable_client.render.shapes import svg
from lantable_client.ui import keys, theme
from lantable_client.ui.scene import Spot
from lantable_rules.reason import Refused, because

_MOVING_RATE = 60
_IDLE_RATE = 30
_ATTENTIVE_SECONDS = 0.5
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_ART_THREADS = BetweenFrames(2, "art")
"""Two, so that a backdrop does not keep the cards waiting."""

log = logging.getLogger(__name__)


def open_display() -> None:
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "0")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Each window answers its own close button; otherwise the last one's would count twice.
    os.environ["SDL_QUIT_ON_LAST_WINDOW_CLOSE"] = "0"
    clues = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(map(os.environ.get, clues)):
        raise Refused(because("ui.no_display"))  # Before Wayland's library complains of its own.
    if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
        # X11 takes the frame from shared memory; going through OpenGL would copy it once more.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise Refused(because("ui.no_display")) from error
    # With no display SDL falls back to a driver that shows nothing, and would wait for ever.
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise Refused(because("ui.no_display"))


def _first_size() -> tuple[int, int]:
    desktop = pygame.display.get_desktop_sizes()[0]
    w, h = theme.ROOMY_WINDOW
    k = min(desktop[0] * 0.9 / w, desktop[1] * 0.85 / h)
    k = max(1, k * 0.9) if k > 1 else k
    least = theme.SMALLEST_WINDOW
    return min(desktop[0], max(least[0], int(w * k))), min(desktop[1], max(least[1], int(h * k)))


def _events() -> list[pygame.Event]:
    if sys.platform not in ("win32", "darwin"):
        return pygame.event.get()
    # There the pump blocks while a window is dragged or resized. Only `wait` lets the host's
    # thread run meanwhile.
    first = pygame.event.wait(1)
    return [first, *pygame.event.get(pump=False)] if first.type != pygame.NOEVENT else []


def _move_to_other_display(window: pygame.Window, away_from: pygame.Window) -> None:
    """pygame does not say where displays are, but it can centre a window on each in turn."""

    def centre(of: pygame.Window) -> tuple[float, float]:
        return of.position[0] + of.size[0] / 2, of.position[1] + of.size[1] / 2

    def centre_on(display: int) -> float:
        window.position = (pygame.WINDOWPOS_CENTERED | display,) * 2
        return dist(centre(window), centre(away_from))

    centre_on(max(range(pygame.display.get_num_displays()), key=centre_on))


class Window:
    """The app's window, and its second one while it has one."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._main = _Pane(app)
        self._second: _Pane | None = None
        self._clock = pygame.Clock()
        self._attentive_until = 0.0
        pygame.key.set_repeat(400, 35)
        pygame.key.stop_text_input()
        garbage.postpone_collections()

    def frame(self) -> None:
        lively = self.advance(time.monotonic())
        self._clock.tick(_MOVING_RATE if lively else _IDLE_RATE)

    def advance(self, now: float) -> bool:
        """All of a frame but the wait for the next. Returns whether that should come soon."""
        events = _events()
        if events:
            self._attentive_until = now + _ATTENTIVE_SECONDS
        if second := self._follow_second():
            its = [event for event in events if second.owns(event)]
            events = [event for event in events if not second.owns(event)]
            try:
                with WINDOW_PRIORITY.frame():
                    second.frame(now, its)
            except Exception:
                log.exception("the second window failed")
                second.app.quit()
                self._app.flash(because("ui.second_window_failed"))
        with WINDOW_PRIORITY.frame():
            self._main.frame(now, events)
        if self._main.busy or (second and second.busy) or now < self._attentive_until:
            return True
        garbage.collect_if_due()
        return False

    def _follow_second(self) -> _Pane | None:
        app = self._app.second
        if self._second and self._second.app is not app:
            self._second.window.destroy()
            self._second = None
        if app and app.screens and not self._second:
            self._second = _Pane(app, hidden=True)
            if pygame.display.get_num_displays() > 1:
                _move_to_other_display(self._second.window, self._main.window)
                app.change(fullscreen=True)
            self._second.window.show()
        return self._second


class _Pane:
    """One of the system's windows, showing one app."""

    def __init__(self, app: App, *, hidden: bool = False) -> None:
        self.app = app
        size = app.launch.size or _first_size()
        self.window = pygame.Window(
            app.title, size, resizable=True, allow_high_dpi=True, hidden=hidden
        )
        self.window.minimum_size = (360, 400)
        self.window.set_icon(svg("common/icon", (128, 128)))
        self.busy = False
        """It has just painted, or is waiting for art."""
        self.moving = False
        self._painter = Painter(_ART_THREADS)
        self._fullscreen = False
        self._title = app.title
        self._flashing = False
        self._typing_at: pygame.Rect | None = None
        self._painted: object = None

    def owns(self, event: pygame.Event) -> bool:
        return getattr(event, "window", None) is self.window

    def frame(self, now: float, events: list[pygame.Event]) -> None:
        app, window = self.app, self.window
        if app.settings.fullscreen != self._fullscreen:
            self._fullscreen = app.settings.fullscreen
            window.set_fullscreen(True) if self._fullscreen else window.set_windowed()
        surface = window.get_surface()
        if surface.size != app.pixels:
            app.pixels = surface.size
            app.touch()
        # A slow frame must not turn a double click into two.
        app.input.guard.queued_since = app.now
        app.update(now)
        for event in events:
            self._handle(event, surface.width / window.size[0])
        if not app.screens:
            return
        self._ask_for_attention()
        # One more frame is due when motion ends, to show things at rest.
        moved, self.moving = self.moving, now < app.scene.moving_until
        changed = events or moved or self.moving or app.scene is not self._painted
        self.busy = bool(changed) or not self._painter.finished
        if changed or self._painter.art_arrived:
            self._painted = app.scene
            if self._painter.paint(surface, app.frame(), app.scale):
                window.flip()
            self._place_input_method(app.scale * window.size[0] / surface.width)

    def _handle(self, event: pygame.Event, density: float) -> None:
        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._painter.forget_frame()
        elif event.type == pygame.WINDOWCLOSE:
            event = pygame.Event(pygame.QUIT)
        elif hasattr(event, "pos"):
            # On a HiDPI Mac the mouse is in points and the surface in pixels.
            event.pos = event.pos[0] * density, event.pos[1] * density
        # Keys that were queued behind the press that entered a text box came with no text.
        too_early = event.type == pygame.KEYDOWN and not self._typing_at and self._box_in_use
        self.app.handle(event)
        if too_early and (text := keys.typed(event)):
            self.app.handle(pygame.Event(pygame.TEXTINPUT, text=text))

    @property
    def _box_in_use(self) -> Spot | None:
        if not self.app.screens:
            return None
        scene = self.app.scene  # First, because laying it out may give a text box the focus.
        spot = scene.spot(self.app.input.focus)
        return spot if spot and spot.editor else None

    def _ask_for_attention(self) -> None:
        if self.app.title != self._title:
            self.window.title = self._title = self.app.title
        flashing = bool(self.app.calling) and not self.window.focused
        if flashing != self._flashing:
            self._flashing = flashing
            with suppress(pygame.error):  # Not every desktop has a taskbar.
                self.window.flash(pygame.FLASH_UNTIL_FOCUSED if flashing else pygame.FLASH_CANCEL)

    def _place_input_method(self, scale: float) -> None:
        """On only while a field has the focus, or it would swallow the table's shortcuts."""
        spot = self._box_in_use
        at = pygame.Rect([side * scale for side in spot.rect]) if spot else None
        if at == self._typing_at:
            return
        self._typing_at = at
        if at:
            pygame.key.set_text_input_rect(at)
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()
