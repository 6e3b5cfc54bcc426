"""Turns the mouse, fingers and the keyboard into presses on a scene's spots."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import dist
from typing import Literal

import pygame

from lantable_client.ui.editor import Editor
from lantable_client.ui.focus import Focus
from lantable_client.ui.geometry import Point, Rect
from lantable_client.ui.guard import Aim, Guard, same
from lantable_client.ui.keyboard import Keyboard
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Pointer, Scene, Spot, scroll_first

LONG_PRESS_SECONDS = 0.45
_MOUSE_WOBBLE = 8
_FINGER_WOBBLE = 16
"""How far either may stray and still be pressing one place."""


@dataclass
class _Gesture:
    """From a button or finger going down until it comes up."""

    spot: Spot | None
    start: Point
    time: float
    kind: Literal["press", "ignored", "drag", "scroll", "long press"]
    scrolled: int = 0


def _at(point: Point) -> Aim:
    return lambda scene, _: scene.topmost(point)


class Input:
    def __init__(
        self,
        clock: Callable[[], float],
        command_for: Callable[[int], Callable[[], object] | None],
    ) -> None:
        self._clock = clock
        self.guard = Guard(clock)
        self._focus = Focus()
        self._keyboard = Keyboard(self._focus, self.guard, command_for)
        self.mouse: Point = (-1, -1)
        self._by_finger = False
        self._over: Hashable = None
        self._gesture: _Gesture | None = None

    @property
    def focus(self) -> Hashable:
        return self._focus.id

    @property
    def editor(self) -> Editor | None:
        return self._focus.editor

    @property
    def by_keyboard(self) -> bool:
        return self._focus.by_keyboard

    @property
    def pointed(self) -> Hashable:
        return self._focus.pointed

    @property
    def dragged(self) -> Picture | None:
        gesture = self._gesture
        return gesture.spot.drag if gesture and gesture.spot and gesture.kind == "drag" else None

    @property
    def pointer(self) -> Pointer:
        gesture, held = self._gesture, self._keyboard.held
        # A key comes first, so that the mouse can press what the key is showing.
        if held is None and gesture and gesture.spot and gesture.kind != "scroll":
            held = gesture.spot.id
        return Pointer(self.focus if self.by_keyboard else self._over, self.focus, held)

    def point_at(self, id: Hashable) -> None:
        """A hint rings this spot, or none: the focus goes there, unless the player is typing."""
        self._focus.point_at(id)

    def floating_box(self, scene: Scene) -> Spot | None:
        """The text box in use, if the scene lacks it. The app must then draw it in."""
        box = self._focus.missing_box(scene)
        self._focus.box_floats = box is not None
        return box

    def stop_typing(self) -> None:
        self._focus.move_to(None)

    def settle(self, scene: Scene) -> None:
        """Follows a new scene: what is under the mouse now, and where the focus belongs."""
        if not self._by_finger:
            self._hover(scene)
        self._focus.settle(scene)
        gesture = self._gesture
        if gesture and gesture.spot and gesture.kind in ("press", "drag"):
            now = scene.spot(gesture.spot.id)
            # A key may choose another card while this one is being dragged.
            put_back = gesture.kind == "drag" and gesture.spot.selected and now and not now.selected
            if put_back or not (now and same(now, gesture.spot)):
                gesture.spot, gesture.kind = None, "ignored"
            else:
                gesture.spot = now

    def update(self) -> bool:
        """Whether a finger has now rested long enough to show a tip."""
        gesture = self._gesture
        if not (self._by_finger and gesture and gesture.kind == "press" and gesture.spot):
            return False
        if not gesture.spot.tip or self._clock() - gesture.time < LONG_PRESS_SECONDS:
            return False
        self.hold(gesture.spot)
        return True

    def handle(self, event: pygame.Event, scene: Scene, scale: float) -> bool:
        """Whether the scene needs laying out again."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return self._mouse_event(event, scene, scale)
        if event.type == pygame.MOUSEWHEEL:
            self.guard.forget()
            scroll_first(scene.under(self.mouse), -event.y)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._gesture = None
            self._keyboard.release()
        else:
            return self._keyboard.handle(event, scene)
        return True

    def tap(self, spot: Spot, scene: Scene) -> None:
        """A phone says which spot was tapped, but not where on it."""
        self._by_finger, self._focus.by_keyboard = True, False
        if self._gesture and self._gesture.kind != "long press":  # That is another finger's.
            self._gesture = None
        centre = spot.rect.centre
        if self.guard.allows(spot, spot.rect, lambda s, _: s.spot(spot.id) or s.topmost(centre)):
            self.guard.record(spot, spot.rect, scene)
            self._focus.move_to(spot if spot.focusable else None)
            self._press(spot)

    def hold(self, spot: Spot | None) -> None:
        """A long press on this spot, or its end."""
        self._by_finger, self._focus.by_keyboard = True, False
        self._over = spot.id if spot else None
        self._gesture = _Gesture(spot, self.mouse, self._clock(), "long press") if spot else None

    def set_text(self, spot: Spot, text: str) -> None:
        if spot.editor:
            self.guard.forget()
            self._focus.move_to(spot)
            self._focus.typing = True
            spot.editor.set(text)

    def submit(self, spot: Spot, scene: Scene) -> None:
        if spot.editor:
            self._focus.move_to(spot)
            self._keyboard.press(pygame.K_RETURN, 0, scene)

    def scroll(self, spot: Spot, scene: Scene, steps: int) -> None:
        """Scrolls the spot, or the list that it is a row of."""
        self.guard.forget()
        scroll_first([spot, *scene.under(spot.rect.centre)], steps)

    def slide(self, spot: Spot, share: float) -> None:
        if spot.slide and self.guard.allows(spot, spot.rect):
            spot.slide(min(1, max(0, share)))

    def closes(self, scene: Scene) -> bool:
        """Whether a press on the window's close button counts: twice would skip its question."""
        if meant := self.guard.allows(None, pygame.QUIT):
            self.guard.record(None, pygame.QUIT, scene)
        return meant

    def back(self, scene: Scene) -> None:
        """A right click, or a phone's Back, is Esc outside a text box."""
        if self.editor:
            self.stop_typing()
        self._keyboard.press(pygame.K_ESCAPE, 0, scene)

    def _mouse_event(self, event: pygame.Event, scene: Scene, scale: float) -> bool:
        before = self.pointer
        self.mouse = event.pos[0] / scale, event.pos[1] / scale
        # SDL reports a finger as the mouse too, and marks those events.
        self._by_finger, self._focus.by_keyboard = getattr(event, "touch", False), False
        if not self._by_finger:
            self._hover(scene)
        if event.type == pygame.MOUSEMOTION:
            return self._move(scene) or self.pointer != before
        if event.button == pygame.BUTTON_RIGHT and event.type == pygame.MOUSEBUTTONDOWN:
            self.back(scene)
        elif event.button == pygame.BUTTON_LEFT:
            (self._down if event.type == pygame.MOUSEBUTTONDOWN else self._up)(scene)
        return True

    def _hover(self, scene: Scene) -> None:
        self._over = spot.id if (spot := scene.topmost(self.mouse)) else None

    @property
    def _wobble(self) -> float:
        return _FINGER_WOBBLE if self._by_finger else _MOUSE_WOBBLE

    @property
    def _patch(self) -> Rect:
        return Rect.around(self.mouse, 2 * self._wobble, 2 * self._wobble)

    def _down(self, scene: Scene) -> None:
        spot = scene.topmost(self.mouse)
        meant = self.guard.allows(spot, self._patch, _at(self.mouse))
        self._gesture = _Gesture(spot, self.mouse, self._clock(), "press" if meant else "ignored")
        if meant:
            self._focus.move_to(spot if spot and spot.focusable else None)
            if spot and spot.editor:
                spot.editor.click(self.mouse[0] - spot.rect.x)
            self._slide(spot)

    def _slide(self, spot: Spot | None) -> None:
        if spot and spot.slide:
            spot.slide(min(1, max(0, (self.mouse[0] - spot.rect.x) / spot.rect.w)))

    def _move(self, scene: Scene) -> bool:
        gesture = self._gesture
        if gesture is None or gesture.kind == "long press":
            return False
        held = scene.spot(gesture.spot.id) if gesture.spot else None
        if gesture.kind == "press" and held and (held.editor or held.slide):
            if held.editor:
                held.editor.click(self.mouse[0] - held.rect.x, extend=True)
            self._slide(held)
            return True
        if gesture.kind in ("press", "ignored") and dist(self.mouse, gesture.start) > self._wobble:
            self._start_dragging(gesture, held, scene)
        if gesture.kind == "drag":
            self._hover(scene)
        elif gesture.kind == "scroll" and (area := _scrolling(scene, gesture.start)):
            steps = round((gesture.start[1] - self.mouse[1]) / area.scroll_step)
            scroll_first([area], steps - gesture.scrolled)
            gesture.scrolled = steps
        return gesture.kind in ("drag", "scroll")

    def _start_dragging(self, gesture: _Gesture, held: Spot | None, scene: Scene) -> None:
        if held and held.drag and (gesture.kind == "press" or held.selected):
            gesture.spot, gesture.kind = held, "drag"
            if held.press and not held.selected:
                self.guard.forget()
                held.press()
        elif held and held.press and held.refuses_drag and gesture.kind == "press":
            gesture.spot, gesture.kind = None, "ignored"
            held.press()
        elif _scrolling(scene, gesture.start):
            gesture.kind = "scroll"

    def _up(self, scene: Scene) -> None:
        gesture, self._gesture = self._gesture, None
        spot = scene.topmost(self.mouse)
        if gesture is None or gesture.kind == "ignored":
            return
        on_source = (spot and spot.id) == (gesture.spot and gesture.spot.id)
        if gesture.kind == "press" and on_source:
            self.guard.record(spot, self._patch, scene)
            self._press(spot)
            return
        if self._by_finger:
            self._over = None
        # A drag has pressed its source already, so it ends by pressing anything else.
        dropped = gesture.kind == "drag" and not on_source
        if dropped and spot and spot.press and not self.guard.surprises(spot, _at(self.mouse)):
            self.guard.record(spot, self._patch, scene)
            spot.press()

    def _press(self, spot: Spot | None) -> None:
        """A finger cannot hover, so its first tap stands in for that where hovering says more."""
        if self._by_finger:
            looks = spot and (spot.previews or not spot.press) and self._over != spot.id
            self._over = spot.id if spot and looks else None
            if looks:
                return
        if spot and spot.press:
            self._focus.pointed = None
            spot.press()


def _scrolling(scene: Scene, point: Point) -> Spot | None:
    return next((spot for spot in scene.under(point) if spot.scroll and not spot.slide), None)
