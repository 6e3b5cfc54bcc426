"""Which key was meant, on any keyboard layout."""

from string import ascii_lowercase, digits

import pygame

_COMMAND_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_META | pygame.KMOD_MODE
_MARKS = digits + ",."
_BY_PLACE = {
    **{getattr(pygame, f"KSCAN_{name.upper()}"): ord(name) for name in ascii_lowercase + digits},
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
    pygame.KSCAN_KP_ENTER: pygame.K_RETURN,
}


def meant(event: pygame.Event) -> tuple[int, int]:
    """A key press as a US keyboard would report it: its key and its modifiers.

    A Latin letter, a digit, a comma and a full stop are what the key cap says, wherever the
    layout puts them. Any other key, such as a Cyrillic letter, goes by its place.
    """
    typed = getattr(event, "unicode", "")
    if len(typed) == 1 and typed in _MARKS:
        return ord(typed), event.mod & ~pygame.KMOD_SHIFT  # A French keyboard needs Shift for them.
    if pygame.K_a <= event.key <= pygame.K_z:
        return event.key, event.mod
    return _BY_PLACE.get(getattr(event, "scancode", 0), event.key), event.mod


def physical(event: pygame.Event) -> int:
    """The same when a key comes up as when it went down, though the layout may have changed."""
    code: int = getattr(event, "scancode", 0) or event.key
    return code


def is_plain(key: int, mods: int) -> bool:
    """Whether it is a chord that the key list shows. Others belong to the system."""
    shifted = mods & pygame.KMOD_SHIFT and key != pygame.K_TAB
    return not (shifted or mods & _COMMAND_MODIFIERS)


def typed(event: pygame.Event) -> str:
    """The character that a key press stands for, if any, without an input method."""
    text: str = getattr(event, "unicode", "")
    return text if text.isprintable() and not event.mod & _COMMAND_MODIFIERS else ""
