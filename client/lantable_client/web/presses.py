"""Hands a page's taps, keys and typing to its app."""

from collections.abc import Hashable

import pygame

from lantable_client.app.app import App
from lantable_client.web import inputs
from lantable_client.web.spots import SpotEncoder

_KEYS = {
    "Enter": pygame.K_RETURN,
    "Tab": pygame.K_TAB,
    "Backspace": pygame.K_BACKSPACE,
    "ArrowLeft": pygame.K_LEFT,
    "ArrowRight": pygame.K_RIGHT,
    "ArrowUp": pygame.K_UP,
    "ArrowDown": pygame.K_DOWN,
    "PageUp": pygame.K_PAGEUP,
    "PageDown": pygame.K_PAGEDOWN,
    **{key: ord(key) for key in " abcdefghijklmnopqrstuvwxyz0123456789"},
}


def deliver(event: inputs.Event, app: App, spots: SpotEncoder) -> None:
    """An event on a spot that has since gone stale does nothing."""
    id = spots.id_of(event.spot, event.scene) if isinstance(event, inputs.OnSpot) else None
    match event:
        case inputs.Back():
            app.back()
        case inputs.Release():
            app.hold(None, False)
        case inputs.Hover(at):
            app.handle(pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0)))
        case inputs.Key(key=key) if key in _KEYS:
            _key(event, app, id)
        case inputs.OnSpot() if id is not None:
            _on_spot(event, app, id)


def _key(event: inputs.Key, app: App, id: Hashable) -> None:
    if event.down and event.spot and event.key in ("Enter", " "):
        if id is None:
            return
        if not (id == app.input.focus and app.input.by_keyboard):
            app.tap(id)  # The browser has put the focus there, not the app.
            return
    kind = pygame.KEYDOWN if event.down else pygame.KEYUP
    mod = pygame.KMOD_SHIFT if event.shift else 0
    app.handle(pygame.Event(kind, key=_KEYS[event.key], mod=mod, scancode=0, unicode=""))


def _on_spot(event: inputs.OnSpot, app: App, id: Hashable) -> None:
    match event:
        case inputs.Tap(time=time):
            with app.input.guard.made_at(time):
                app.tap(id)
        case inputs.Hold():
            app.hold(id, True)
        case inputs.Type(text=text):
            app.set_text(id, text)
        case inputs.Submit():
            app.submit(id)
        case inputs.Scroll(steps=steps):
            app.scroll(id, steps)
        case inputs.Slide(share=share):
            app.slide(id, share)
        case inputs.Blur() if app.input.focus == id:
            app.input.stop_typing()
            app.touch()
