"""The real window and the frame loop."""

import os
import sys
import time

import pygame

from lantable_client.app.app import App
from lantable_client.render.paint import Painter
from lantable_client.render.shapes import svg
from lantable_client.ui import theme
from lantable_rules.reason import Refused, because

_MOVING_RATE = 60
_IDLE_RATE = 30
_ATTENTIVE_SECONDS = 0.5
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def open_display() -> None:
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "0")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    clues = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(map(os.environ.get, clues)):
        raise Refused(because("ui.no_display"))  # Before Wayland's library complains of its own.
    if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
        # X11 takes the changed patches as they are; going through OpenGL sends the whole frame.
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
    if sys.platform != "win32":
        return pygame.event.get()
    # Dragging a window blocks inside the pump. Only `wait` lets the host's thread run meanwhile.
    first = pygame.event.wait(1)
    return [first, *pygame.event.get(pump=False)] if first.type != pygame.NOEVENT else []


class Window:
    def __init__(self, app: App) -> None:
        self._app = app
        size = app.launch.size or _first_size()
        self._window = pygame.Window("Lantable", size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = (360, 400)
        self._window.set_icon(svg("common/icon", (128, 128)))
        self._painter = Painter(hurried=True)
        self._clock = pygame.Clock()
        self._fullscreen = False
        self._typing_at: pygame.Rect | None = None
        self._painted: object = None
        self._attentive_until = 0.0
        self._moving = False
        pygame.key.set_repeat(400, 35)
        pygame.key.stop_text_input()

    def frame(self) -> None:
        app, now = self._app, time.monotonic()
        events = _events()
        if app.settings.fullscreen != self._fullscreen:
            self._fullscreen = app.settings.fullscreen
            self._window.set_fullscreen(True) if self._fullscreen else self._window.set_windowed()
        surface = self._window.get_surface()
        if surface.size != app.pixels:
            app.pixels = surface.size
            app.touch()
        app.update(now)
        for event in events:
            self._handle(event, surface.width / self._window.size[0])
        if not app.screens:
            return
        # One more frame is due when motion ends, to show things at rest.
        moved, self._moving = self._moving, now < app.scene.moving_until
        if (
            self._painter.sharpened()
            or events
            or moved
            or self._moving
            or app.scene is not self._painted
        ):
            self._painted = app.scene
            if self._painter.paint(surface, app.frame(), app.scale):
                self._window.flip()
            self._place_input_method(app.scale * self._window.size[0] / surface.width)
        if events:
            self._attentive_until = now + _ATTENTIVE_SECONDS
        self._clock.tick(
            _MOVING_RATE if self._moving or now < self._attentive_until else _IDLE_RATE
        )

    def _handle(self, event: pygame.Event, density: float) -> None:
        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._painter.forget_frame()
        elif event.type == pygame.WINDOWCLOSE:
            return  # SDL follows it with QUIT.
        elif hasattr(event, "pos"):
            # On a HiDPI Mac the mouse is in points and the surface in pixels.
            event.pos = event.pos[0] * density, event.pos[1] * density
        self._app.handle(event)

    def _place_input_method(self, scale: float) -> None:
        """On only while a field has the focus, or it would swallow the table's shortcuts."""
        spot = self._app.scene.spot(self._app.input.focus)
        at = pygame.Rect([side * scale for side in spot.rect]) if spot and spot.editor else None
        if at == self._typing_at:
            return
        self._typing_at = at
        if at:
            pygame.key.set_text_input_rect(at)
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()
