"""Turns keys into typing, moves of the focus and presses."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from lantable_client.ui import keys
from lantable_client.ui.focus import Focus
from lantable_client.ui.guard import Aim, Guard
from lantable_client.ui.scene import Scene, Spot, scroll_first

_PAGE = {pygame.K_PAGEUP: -6, pygame.K_PAGEDOWN: 6}
_ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


def _bound(key: int, scene: Scene, focus: Hashable) -> Spot | None:
    return next((spot for spot in reversed(scene.spots) if key in spot.keys), None)


class Keyboard:
    def __init__(
        self,
        focus: Focus,
        guard: Guard,
        command_for: Callable[[int], Callable[[], object] | None],
    ) -> None:
        """`command_for` knows the keys that work on any screen, Esc among them."""
        self._focus = focus
        self._guard = guard
        self._command_for = command_for
        self._down: int | None = None
        self.held: Hashable = None
        """The spot whose key is down."""

    def handle(self, event: pygame.Event, scene: Scene) -> bool:
        """Whether the event was the keyboard's."""
        editor = self._focus.editor
        if event.type == pygame.KEYDOWN:
            # A held key repeats for typing and moving, but must not press one thing after another.
            if keys.physical(event) != self._down and not self._type_or_move(
                *keys.meant(event), scene
            ):
                self._down, self.held = keys.physical(event), None
                self.press(*keys.meant(event), scene)
        elif event.type == pygame.KEYUP and keys.physical(event) == self._down:
            self.release()
        elif event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING) and editor:
            self._guard.forget()
            self._focus.typing = True
            if event.type == pygame.TEXTINPUT:
                editor.insert(event.text)
            else:
                editor.compose(event.text, event.start, event.length)
        else:
            return False
        return True

    def release(self) -> None:
        self._down = self.held = None

    def _type_or_move(self, key: int, mods: int, scene: Scene) -> bool:
        focus = self._focus
        if focus.editor and focus.editor.key(key, mods):
            pass
        elif not keys.is_plain(key, mods):
            return False
        elif key in _PAGE:
            scroll_first([*filter(None, [focus.spot]), *scene.spots[::-1]], _PAGE[key])
        elif key == pygame.K_TAB:
            focus.step(scene, -1 if mods & pygame.KMOD_SHIFT else 1)
        elif key in (pygame.K_LEFT, pygame.K_RIGHT) and focus.spot and focus.spot.slide:
            scroll_first([focus.spot], _ARROWS[key][0])
        elif key in _ARROWS:
            focus.steer(scene, _ARROWS[key])
        else:
            return False
        self._guard.forget()
        return True

    def press(self, key: int, mods: int, scene: Scene) -> None:
        focus = self._focus
        if not (keys.is_plain(key, mods) or (focus.editor and key in _ENTER)):
            return
        confirms = key in (*_ENTER, pygame.K_SPACE)
        aim: Aim = Scene.spot if confirms else partial(_bound, key)
        spot = None if confirms and not focus.shown else aim(scene, focus.id)
        if not self._guard.allows(spot, key, aim):
            return
        self._guard.record(spot, key, scene)
        # If this key takes the text box away, that is the player's own doing.
        focus.typing = False
        if key == pygame.K_ESCAPE and focus.spot and focus.editor and not focus.spot.wanted:
            focus.move_to(None)
        elif command := self._command_for(key):
            command()
        elif spot is None:
            if confirms:
                focus.step(scene, 1)
        elif spot.editor and confirms:
            focus.typing = focus.box_floats
            spot.editor.enter()
        elif spot.editor:
            focus.move_to(spot)
        elif spot.press:
            self.held, focus.pointed = spot.id, None
            spot.press()
