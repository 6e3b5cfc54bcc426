"""One line of text being typed: the caret, the selection and an input method's composition."""

import unicodedata
from collections.abc import Callable

import pygame

from lantable_client.ui.fonts import drawable

_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_META


class Editor:
    def __init__(
        self,
        text: str = "",
        longest: int = 200,
        submit: Callable[[], object] | None = None,
        *,
        secret: bool = False,
        submit_on_leaving: bool = False,
    ) -> None:
        self.longest = longest
        self.submit = submit
        self.secret = secret
        self.submit_on_leaving = submit_on_leaving
        self.composition = ""
        self.text = ""
        self.caret = self.anchor = 0
        self.edges: list[float] = []
        """Where each gap between characters was last drawn, for a click to find."""
        self.insert(text)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def set(self, text: str) -> None:
        self.anchor, self.caret = 0, len(self.text)
        self.insert(text)

    def insert(self, typed: str) -> None:
        start, end = self.selection
        typed = unicodedata.normalize("NFC", typed[: self.longest * 4])
        kept = "".join(" " if c.isspace() else c for c in typed if c.isspace() or drawable(c))
        kept = kept[: self.longest - len(self.text) + end - start]
        self.text = self.text[:start] + kept + self.text[end:]
        self.caret = self.anchor = start + len(kept)
        self.composition = ""

    def compose(self, text: str, start: int, length: int) -> None:
        """A long composition arrives in pieces, each saying how many characters came before it."""
        continues = 0 < start == len(self.composition) and length == len(text)
        long_enough = len(self.composition.encode()) >= 28
        self.composition = (self.composition if continues and long_enough else "") + drawable(text)

    def click(self, x: float, extend: bool = False) -> None:
        if self.edges:
            self._move(min(range(len(self.edges)), key=lambda i: abs(self.edges[i] - x)), extend)

    def enter(self) -> None:
        if self.submit:
            self.submit()

    def leave(self) -> None:
        self.composition = ""
        self.anchor = self.caret
        if self.submit and self.submit_on_leaving:
            self.submit()

    def key(self, key: int, mods: int) -> bool:
        """Whether the key was the editor's to deal with."""
        if self.composition:
            # The input method owns every key, Enter included, until it commits.
            return True
        # Windows reports AltGr, which types letters such as ą, as Ctrl+Alt.
        if mods & _SHORTCUT and not mods & pygame.KMOD_ALT and self._shortcut(key):
            return True
        extend = bool(mods & pygame.KMOD_SHIFT)
        by_word = bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_ALT))
        start, end = self.selection
        match key:
            case pygame.K_RETURN | pygame.K_KP_ENTER:
                return False
            case pygame.K_LEFT:
                self._move(start if start < end and not extend else self._next(-1, by_word), extend)
            case pygame.K_RIGHT:
                self._move(end if start < end and not extend else self._next(1, by_word), extend)
            case pygame.K_HOME:
                self._move(0, extend)
            case pygame.K_END:
                self._move(len(self.text), extend)
            case pygame.K_BACKSPACE | pygame.K_DELETE:
                if start == end:
                    self._move(self._next(1 if key == pygame.K_DELETE else -1, by_word), True)
                self.insert("")
            case pygame.K_INSERT if extend:
                self._shortcut(pygame.K_v)
            case _:
                on_keypad = pygame.K_KP_DIVIDE <= key <= pygame.K_KP_PERIOD
                return on_keypad or pygame.K_SPACE <= key < pygame.K_CAPSLOCK
        return True

    def _shortcut(self, key: int) -> bool:
        start, end = self.selection
        try:
            if key == pygame.K_a:
                self.anchor, self.caret = 0, len(self.text)
            elif key == pygame.K_v:
                self.insert(pygame.scrap.get_text().strip())
            elif key in (pygame.K_c, pygame.K_x) and start < end and not self.secret:
                pygame.scrap.put_text(self.text[start:end])
                if key == pygame.K_x:
                    self.insert("")
        except (pygame.error, UnicodeError):
            pass  # A clipboard that cannot be read as text pastes nothing.
        return key in (pygame.K_a, pygame.K_v, pygame.K_c, pygame.K_x)

    def _next(self, direction: int, by_word: bool) -> int:
        if not by_word:
            return self.caret + direction
        if direction < 0:
            return self.text[: self.caret].rstrip().rfind(" ") + 1
        rest = self.text[self.caret :]
        gap = rest.find(" ", len(rest) - len(rest.lstrip()))
        return len(self.text) if gap < 0 else self.caret + gap

    def _move(self, caret: int, extend: bool) -> None:
        self.caret = max(0, min(caret, len(self.text)))
        if not extend:
            self.anchor = self.caret
