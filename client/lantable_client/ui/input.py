"""Turns the mouse and the keyboard into presses on a scene's spots."""

from collections.abc import Callable, Hashable
from math import dist

import pygame

from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Point
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Pointer, Scene, Spot

_DRAG_START = 8
_PAGE = 6
_ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)


class Input:
    def __init__(self, back: Callable[[], object]) -> None:
        self._back = back
        self.mouse: Point = (-1, -1)
        self.by_keyboard = False
        self.focus: Hashable = None
        self.editor: Editor | None = None
        self.dragged: Picture | None = None
        self._over: Hashable = None
        self._held: Hashable = None
        self._held_key: int | None = None
        self._down_at: Point = (0, 0)
        self._wanted: list[Hashable] = []
        self._by_finger = False
        self.pointed: Hashable = None
        self._follow = False

    @property
    def pointer(self) -> Pointer:
        return Pointer(self.focus if self.by_keyboard else self._over, self.focus, self._held)

    def settle(self, scene: Scene) -> None:
        """Follows a new scene: what is under the mouse now, and where the focus belongs."""
        if not self._by_finger:
            self._over = spot.id if (spot := self._topmost(scene)) else None
        wanted = [spot for spot in scene.spots if spot.wanted]
        ids = [spot.id for spot in wanted]
        focused = scene.spot(self.focus)
        new_things_to_do = ids and ids != self._wanted and self.focus not in ids
        if focused is None or (new_things_to_do and not focused.editor):
            first = wanted[0] if wanted else None
            focused = first if first and (self.by_keyboard or first.editor) else None
        if self._follow and not self.editor:
            focused = scene.spot(self.pointed) or focused
        self._wanted, self._follow = ids, False
        self._set_focus(focused)

    def point_at(self, id: Hashable) -> None:
        """A hint rings this spot, or none: the focus goes there, unless the player is typing."""
        if id != self.pointed:
            self.pointed, self._follow = id, True

    def tap(self, spot: Spot) -> None:
        previewing = spot.previews and self._over != spot.id
        self._by_finger, self.by_keyboard = True, False
        self._over = spot.id if previewing or not spot.press else None
        self._set_focus(spot if spot.focusable else None)
        if spot.press and not previewing:
            spot.press()

    def hold(self, spot: Spot | None) -> None:
        self._by_finger, self.by_keyboard = True, False
        self._over = self._held = spot.id if spot else None

    def set_text(self, spot: Spot, text: str) -> None:
        if spot.editor:
            self._set_focus(spot)
            spot.editor.set(text)

    def submit(self, spot: Spot) -> None:
        if spot.editor and spot.editor.submit:
            spot.editor.submit()

    def back(self) -> None:
        self._back()

    def handle(self, event: pygame.Event, scene: Scene, scale: float) -> bool:
        """Whether the scene needs laying out again."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            before = self.pointer
            self.mouse = event.pos[0] / scale, event.pos[1] / scale
            self.by_keyboard = self._by_finger = False
            spot = self._topmost(scene)
            self._over = spot.id if spot else None
            if event.type == pygame.MOUSEMOTION:
                return self._move(scene) or self.pointer != before
            if event.button == pygame.BUTTON_RIGHT and event.type == pygame.MOUSEBUTTONDOWN:
                self._back()
            elif event.button == pygame.BUTTON_LEFT:
                (self._down if event.type == pygame.MOUSEBUTTONDOWN else self._up)(spot)
        elif event.type == pygame.MOUSEWHEEL:
            self._scroll(scene.under(self.mouse), -event.y)
        elif event.type == pygame.KEYDOWN:
            self._key(event.key, event.mod, scene)
        elif event.type == pygame.KEYUP and event.key == self._held_key:
            self._held = self._held_key = None
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held = self._held_key = self.dragged = None
        elif event.type == pygame.TEXTINPUT and self.editor:
            self.editor.insert(event.text)
        elif event.type == pygame.TEXTEDITING and self.editor:
            self.editor.compose(event.text, event.start, event.length)
        else:
            return False
        return True

    def _topmost(self, scene: Scene) -> Spot | None:
        return next(iter(scene.under(self.mouse)), None)

    def _set_focus(self, spot: Spot | None) -> None:
        editor = spot.editor if spot else None
        left, self.editor = self.editor, editor
        self.focus = spot.id if spot else None
        if left and left is not editor:
            left.leave()

    def _down(self, spot: Spot | None) -> None:
        self._held, self._down_at = spot.id if spot else None, self.mouse
        self._set_focus(spot if spot and spot.focusable else None)
        if spot and spot.editor:
            spot.editor.click(self.mouse[0] - spot.rect.x)
        self._slide(spot)

    def _slide(self, spot: Spot | None) -> bool:
        if spot and spot.slide:
            spot.slide(min(1, max(0, (self.mouse[0] - spot.rect.x) / spot.rect.w)))
        return bool(spot and spot.slide)

    def _move(self, scene: Scene) -> bool:
        held = scene.spot(self._held) if self._held_key is None else None
        if held and held.editor:
            held.editor.click(self.mouse[0] - held.rect.x, extend=True)
            return True
        if (
            held
            and held.drag
            and not self.dragged
            and dist(self.mouse, self._down_at) > _DRAG_START
        ):
            self.dragged = held.drag
            if held.press and not held.selected:
                held.press()
        return self._slide(held) or self.dragged is not None

    def _up(self, spot: Spot | None) -> None:
        # A drag has pressed its source already, so it ends by pressing anything else.
        if spot and spot.press and (spot.id == self._held) != (self.dragged is not None):
            spot.press()
        self._held = self.dragged = None

    def _scroll(self, spots: list[Spot], steps: int) -> None:
        if scroll := next((spot.scroll for spot in spots if spot.scroll), None):
            scroll(steps)

    def _key(self, key: int, mods: int, scene: Scene) -> None:
        # A held key repeats for typing and moving, but must not press one thing after another.
        if key == self._held_key:
            return
        typed_space = key == pygame.K_SPACE and self.editor
        if key in (*_CONFIRM, pygame.K_ESCAPE) and not typed_space:
            self._held_key = key
        if self.editor and self.editor.key(key, mods):
            return
        focused = scene.spot(self.focus)
        shortcut = next((spot for spot in reversed(scene.spots) if key in spot.keys), None)
        if key == pygame.K_ESCAPE:
            if focused and focused.editor and not focused.wanted:
                self._set_focus(None)
            else:
                self._back()
        elif key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            spots = [focused] if focused else []
            self._scroll(spots + scene.spots[::-1], _PAGE if key == pygame.K_PAGEDOWN else -_PAGE)
        elif shortcut and shortcut.editor:
            self._set_focus(shortcut)
        elif shortcut:
            self._hold(shortcut, key)
        elif key == pygame.K_TAB:
            self._step(scene, -1 if mods & pygame.KMOD_SHIFT else 1)
        elif key in (pygame.K_LEFT, pygame.K_RIGHT) and focused and focused.slide:
            self._scroll([focused], _ARROWS[key][0])
        elif key in _ARROWS:
            self._steer(scene, focused, _ARROWS[key])
        elif key in _CONFIRM:
            if focused and self.by_keyboard:
                self._hold(focused, key)
            else:
                self._step(scene, 1)

    def _hold(self, spot: Spot, key: int) -> None:
        self._held, self._held_key = spot.id, key
        if spot.press:
            spot.press()

    def _step(self, scene: Scene, direction: int) -> None:
        """Tab order is drawing order, with the things to do next first."""
        spots = sorted((s for s in scene.spots if s.focusable), key=lambda s: not s.wanted)
        ids = [spot.id for spot in spots]
        if self.focus in ids and (self.by_keyboard or self.editor):
            self._set_focus(spots[(ids.index(self.focus) + direction) % len(spots)])
        elif spots:
            self._set_focus(spots[0])
        self.by_keyboard = True

    def _steer(self, scene: Scene, focused: Spot | None, direction: tuple[int, int]) -> None:
        if focused is None or not (self.by_keyboard or self.editor):
            self._step(scene, 1)
            return
        x, y = focused.rect.centre
        ahead = []
        for spot in scene.spots:
            dx, dy = spot.rect.centre[0] - x, spot.rect.centre[1] - y
            along = dx * direction[0] + dy * direction[1]
            if spot.focusable and along > 1:
                aside = abs(dx * direction[1] + dy * direction[0])
                ahead.append((focused.wanted and not spot.wanted, along + 2.5 * aside, spot))
        if ahead:
            self._set_focus(min(ahead, key=lambda found: found[:2])[2])
        self.by_keyboard = True
