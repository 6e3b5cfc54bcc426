"""A stack of screens and what they share. It owns no window and no clock."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import msgspec
import pygame

from lantable_client.app.audio import SoundPlayer
from lantable_client.app.settings import Settings, save_settings
from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.input import Input
from lantable_client.ui.nodes import Node
from lantable_client.ui.scene import Scene, Spot
from lantable_client.ui.widgets import floating
from lantable_rules.reason import Reason

T = TypeVar("T")
Keys = tuple[tuple[str, str], ...]
"""What is printed on each key, and the catalog key for what it does."""

USUAL_PACE = 1.2
_FLASH_SECONDS = 3.5
CALL_DELAY = 0.35
"""Lets the sound of the move before it finish."""


@dataclass(frozen=True)
class Launch:
    """The flags that every command with a window takes."""

    lang: str | None = None
    bind: str | None = None
    pace: float | None = None
    size: tuple[int, int] | None = None


class Screen:
    floats = False
    """Drawn over the screen below instead of in its place."""
    zoomed = False
    """As large as the window allows, for reading across a room."""

    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def game(self) -> str | None:
        """The id of the game that it shows, if any."""
        return None

    @property
    def covered(self) -> bool:
        """Another screen is open over it."""
        return self in self.app.screens[:-1]

    @property
    def hides_question(self) -> bool:
        """Something of its own, which `back` closes, lies over what it calls its player for."""
        return False

    @property
    def deadline(self) -> float | None:
        """When the time runs out for what it calls its player for."""
        return None

    def update(self) -> bool:
        """Called every frame, even when covered. Returns whether it now looks different."""
        return False

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def back(self) -> None:
        """Esc or a right click."""
        self.dismiss()

    def dismiss(self) -> None:
        self.app.remove(self)

    def listed_keys(self, of_play: Keys) -> Keys:
        """What F1 lists for a screen that shows a game, given the keys that play it."""
        return of_play

    def drop_file(self, path: str) -> None:
        """A file was dropped on the window."""

    def confirm_quit(self) -> bool:
        """Returns True if it has asked the player first, instead of letting the window close."""
        return False

    def close(self) -> None:
        """It has left the stack: let go of links and threads."""


class App:
    def __init__(
        self, launch: Launch, settings: Settings, language: str, *, remote: bool = False
    ) -> None:
        self.launch = launch
        self.remote = remote
        """Shown on a phone: it has no files, fullscreen or key list, and saves no settings."""
        self.settings = settings
        self.words = Words(language)
        self.pixels = launch.size or theme.ROOMY_WINDOW
        self.now = 0.0
        self.screens: list[Screen] = []
        self.input = Input(lambda: self.now, self._command_for)
        self.sound_player = SoundPlayer()
        self.shortcuts: dict[int, Callable[[App], Screen]] = {}
        """Keys that open a screen from anywhere."""
        self.second: App | None = None
        """What the second window shows, while there is one."""
        self._is_second = False
        self._scene: Scene | None = None
        self._flash: tuple[str, float] | None = None
        self._calls: dict[Screen, str] = {}
        self._quit_question: tuple[Screen, Screen] | None = None
        """Who asked when the window was last closed, and the dialog."""
        self._cues: list[tuple[float, str]] = []
        self._worker = ThreadPoolExecutor(1, "thinking")

    @property
    def pace(self) -> float:
        return USUAL_PACE if self.launch.pace is None else self.launch.pace

    @property
    def scale(self) -> float:
        zoomed = any(screen.zoomed for screen in self.visible())
        return theme.scale_for(self.pixels, self.settings.large_text or zoomed)

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.touch()

    def remove(self, screen: Screen) -> None:
        """Takes away the screen and whatever lies over it. The app ends with its last screen."""
        while screen in self.screens:
            self._calls.pop(self.screens[-1], None)
            self.screens.pop().close()
        self.touch()

    def quit(self) -> None:
        if self.screens:
            self.remove(self.screens[0])
        if self.second:
            self.second.quit()
        self._worker.shutdown(wait=False, cancel_futures=True)

    def open_second_window(self, make_screen: Callable[[App], Screen]) -> App:
        """A silent window with an app of its own, on another display if there is one.

        It takes the place of any earlier one, and closes by itself, by its `quit` or with this app.
        """
        if self.second:
            self.second.quit()
        settings = msgspec.structs.replace(self.settings, muted=True, fullscreen=False)
        second = App(self.launch, settings, self.words.language)
        second.now, second._is_second = self.now, True
        second.push(make_screen(second))
        self.second = second
        return second

    def touch(self) -> None:
        """Something that a screen draws has changed."""
        self._scene = None

    def change(self, **changes: Any) -> None:
        """Changes settings, and says so if they cannot be saved."""
        if trouble := self.remember(**changes):
            self.flash(trouble)

    def remember(self, **changes: Any) -> Reason | None:
        """Changes settings and saves them. Returns why it could not."""
        self.settings = msgspec.structs.replace(self.settings, **changes)
        if "language" in changes:
            self.words, self._flash = Words(changes["language"]), None
            if self.second:
                self.second.change(language=changes["language"])
        self.touch()
        return None if self.remote or self._is_second else save_settings(self.settings)

    def flash(self, message: str | Reason) -> None:
        """A banner for a few seconds."""
        text = message if isinstance(message, str) else self.words.reason(message)
        self._flash = text, self.now + _FLASH_SECONDS + len(text.encode()) / 40
        self.touch()

    def end_flash(self) -> None:
        self._flash = None
        self.touch()

    def call_player(self, screen: Screen, key: str = "ui.call") -> None:
        """A screen on the stack wants its player, until `release_player`. `key` says what for.

        It sounds once, and a banner leads there from whatever covers it. Calling again with the
        same key does nothing, so release first to announce a new question.
        """
        if self._calls.get(screen) != key:
            self._calls[screen] = key
            self.sound("your-turn", CALL_DELAY)
            self.touch()

    def release_player(self, screen: Screen) -> None:
        if self._calls.pop(screen, None):
            self.touch()

    @property
    def calling(self) -> str | None:
        """What the player is wanted for, if anything."""
        return self.words(self._calls[self._caller]) if self._caller else None

    @property
    def _caller(self) -> Screen | None:
        """The topmost, because going to one further down would throw its question away."""
        return next((screen for screen in reversed(self.screens) if screen in self._calls), None)

    @property
    def title(self) -> str:
        """For the window, or the browser's tab."""
        return f"● {self.calling} – Lantable" if self.calling else "Lantable"

    def sound(self, name: str, delay: float = 0) -> None:
        self._cues.append((self.now + delay, name))

    def think(self, work: Callable[[], T]) -> Future[T]:
        """Runs slow work, such as a bot's, away from the window's thread."""
        return self._worker.submit(work)

    def handle(self, event: pygame.Event) -> None:
        if not self.screens:
            return
        if event.type == pygame.QUIT:
            if self.input.closes(self.scene):
                self._ask_or_quit()
        elif event.type == pygame.DROPFILE:
            self.input.stop_typing()
            self.screens[-1].drop_file(event.file)
            self.touch()
        elif event.type == pygame.AUDIODEVICEREMOVED:
            self.sound_player.lose_device()
        elif self.input.handle(event, self.scene, self.scale):
            self.touch()

    def _ask_or_quit(self) -> None:
        """Closing the window again, with the question in sight, answers it."""
        if self._quit_question and self._quit_question[1] in self.screens[-1:]:
            self.quit_past(self._quit_question[0])
        elif asker := next((it for it in self.screens[::-1] if it.confirm_quit()), None):
            self._quit_question = asker, self.screens[-1]
        else:
            self.quit()

    def quit_past(self, screen: Screen) -> None:
        """The player has agreed to lose this screen. One below it may still have a question."""
        self.remove(screen)
        self._ask_or_quit()

    def _command_for(self, key: int) -> Callable[[], object] | None:
        if key == pygame.K_ESCAPE:
            return self.screens[-1].back
        if key == pygame.K_F11:
            return partial(self.change, fullscreen=not self.settings.fullscreen)
        return partial(self._open_once, self.shortcuts[key]) if key in self.shortcuts else None

    def _open_once(self, make_screen: Callable[[App], Screen]) -> None:
        screen = make_screen(self)
        if not any(type(other) is type(screen) for other in self.screens):
            self.push(screen)

    def tap(self, id: Hashable) -> None:
        """A finger's tap on a spot. This and the next six are how a phone's page gives input."""
        self._by_finger(id, lambda spot: self.input.tap(spot, self.scene))

    def hold(self, id: Hashable, down: bool) -> None:
        """A long press begins or ends: it shows a tip, or a secret, and presses nothing."""
        self.input.hold(self.scene.spot(id) if down else None)
        self.touch()

    def set_text(self, id: Hashable, text: str) -> None:
        self._by_finger(id, lambda spot: self.input.set_text(spot, text))

    def submit(self, id: Hashable) -> None:
        self._by_finger(id, lambda spot: self.input.submit(spot, self.scene))

    def scroll(self, id: Hashable, steps: int) -> None:
        """Positive is downwards. A finger drags `Spot.scroll_step` for each step."""
        self._by_finger(id, lambda spot: self.input.scroll(spot, self.scene, steps))

    def slide(self, id: Hashable, share: float) -> None:
        self._by_finger(id, lambda spot: self.input.slide(spot, share))

    def back(self) -> None:
        if self.screens:
            self.input.back(self.scene)
            self.touch()

    def _by_finger(self, id: Hashable, act: Callable[[Spot], object]) -> None:
        if self.screens and (spot := self.scene.spot(id)):
            act(spot)
            self.touch()

    def update(self, now: float) -> None:
        self.now = now
        if self.input.update():
            self.touch()
        if self.second and not self.second.screens:
            self.second.quit()
            self.second = None
            self.touch()
        for screen in list(self.screens):
            if screen in self.screens and screen.update():
                self.touch()
        if self._flash and now >= self._flash[1]:
            self.end_flash()
        due = dict.fromkeys(name for time, name in self._cues if time <= now)
        self._cues = [cue for cue in self._cues if cue[0] > now]
        if not self.settings.muted and self.settings.volume:
            for name in due:
                self.sound_player.play(name, self.settings.volume / 10)

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            pointer = self.input.pointer
            scene = self._lay_out()
            self.input.settle(scene)
            # The new layout may have put something else under the pointer.
            self._scene = scene if self.input.pointer == pointer else self._lay_out()
            self.input.guard.see(self._scene, self.input.focus)
        return self._scene

    def frame(self) -> list[Node]:
        """All there is to paint now: the scene, and what floats over it."""
        return self.scene.at(self.now) + self.overlay()

    def overlay(self) -> list[Node]:
        """What floats over the scene and cannot be pressed: the focus ring, a tip, a notice."""
        scene, canvas = self.scene, self._canvas()
        spot = scene.spot(canvas.pointer.over)
        # A hint's own ring shows the focus while it is there, and has a bulb that must be seen.
        if spot and self.input.by_keyboard and spot.id != self.input.pointed:
            floating.focus_ring(canvas, spot.rect)
        if self._flash:
            floating.banner(canvas, self._flash[0], scene, scene.spot(self.input.pointed))
        if self.input.dragged:
            size = self.input.dragged.size
            k = 90 / size[1]
            canvas.sprite(Rect.around(self.input.mouse, size[0] * k, 90), self.input.dragged, 220)
        elif spot and spot.tip:
            floating.tooltip(canvas, spot.rect, spot.tip, scene)
        return canvas.scene.at(self.now)

    def visible(self) -> list[Screen]:
        solid = [index for index, screen in enumerate(self.screens) if not screen.floats]
        return self.screens[solid[-1] if solid else 0 :]

    def _canvas(self) -> Canvas:
        scale = self.scale
        text_scale = theme.LARGE_TEXT if self.settings.large_text else 1
        size = self.pixels[0] / scale, self.pixels[1] / scale
        return Canvas(size, self.words, self.input.pointer, text_scale, portrait=size[0] < size[1])

    def _lay_out(self) -> Scene:
        canvas = self._canvas()
        for screen in self.visible():
            if screen.floats:
                canvas.veil()
            screen.draw(canvas)
        canvas.scene.pinned, canvas.scene.anchors = len(canvas.scene.nodes), canvas.anchors
        if box := self.input.floating_box(canvas.scene):
            floating.text_box(canvas, box, self.input.stop_typing)
        in_the_way = box and canvas.portrait
        if (caller := self._caller) and (caller.covered or caller.hides_question or in_the_way):
            go = partial(self._go_to, caller)
            floating.call(canvas, self.words(self._calls[caller]), go, caller.deadline)
        return canvas.scene

    def _go_to(self, caller: Screen) -> None:
        self.input.stop_typing()
        hidden = caller.hides_question
        if caller.covered:
            self.remove(self.screens[self.screens.index(caller) + 1])
        if hidden:
            caller.back()
