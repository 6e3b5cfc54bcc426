"""One line of text being typed: the caret, the selection and an input method's composition."""

import unicodedata
from collections.abc import Callable
from itertools import accumulate

import pygame

from lantable_client.ui.direction import starts_right_to_left
from lantable_net.protocol.text import clusters, is_joiner, shortened

_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_META
_UNTYPABLE = ("Cc", "Cf", "Cs")


def _typable(text: str) -> str:
    """Joiners stay, since what they join may not have been typed yet."""
    spaced = (" " if c.isspace() else c for c in unicodedata.normalize("NFC", text))
    return "".join(c for c in spaced if unicodedata.category(c) not in _UNTYPABLE or is_joiner(c))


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
        self.edges: dict[int, float] = {}
        """Where each gap between clusters was last drawn, for a click to find."""
        self.insert(text)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def right_to_left(self) -> bool:
        return not self.secret and starts_right_to_left(self.text or self.composition)

    def set(self, text: str) -> None:
        self.anchor, self.caret = 0, len(self.text)
        self.insert(text)

    def insert(self, typed: str) -> None:
        start, end = self.selection
        room = self.longest - len(self.text) + end - start
        kept = shortened(_typable(typed[: self.longest * 4]), room)
        self.text = self.text[:start] + kept + self.text[end:]
        self.caret = self.anchor = min(gap for gap in self._gaps() if gap >= start + len(kept))
        self.composition = ""

    def compose(self, text: str, start: int, length: int) -> None:
        """SDL carries 31 bytes at a time. What is finally typed arrives whole.

        On Linux a longer composition comes in pieces, each saying how many characters came before
        it. Windows and macOS cut it, which shows in a caret (`start`) that lies beyond its end.
        """
        continues = 0 < start == len(self.composition) and length == len(text)
        long_enough = len(self.composition.encode()) >= 28
        if continues and long_enough:
            self.composition += _typable(text)
        else:
            self.composition = _typable(text) + ("…" if text and start > len(text) else "")

    def click(self, x: float, extend: bool = False) -> None:
        if self.edges:
            self._move(min(self.edges, key=lambda gap: abs(self.edges[gap] - x)), extend)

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
            case pygame.K_LEFT | pygame.K_RIGHT:
                onwards = (key == pygame.K_RIGHT) != self.right_to_left
                if start < end and not extend:
                    self._move(end if onwards else start, extend)
                else:
                    self._move(self._next(1 if onwards else -1, by_word), extend)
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

    def _gaps(self) -> list[int]:
        return [0, *accumulate(map(len, clusters(self.text)))]

    def _next(self, direction: int, by_word: bool) -> int:
        if not by_word:
            beyond = (
                gap for gap in self._gaps()[::direction] if (gap - self.caret) * direction > 0
            )
            return next(beyond, self.caret)
        if direction < 0:
            return self.text[: self.caret].rstrip().rfind(" ") + 1
        rest = self.text[self.caret :]
        gap = rest.find(" ", len(rest) - len(rest.lstrip()))
        return len(self.text) if gap < 0 else self.caret + gap

    def _move(self, caret: int, extend: bool) -> None:
        self.caret = min(self._gaps(), key=lambda gap: abs(gap - caret))
        if not extend:
            self.anchor = self.caret
