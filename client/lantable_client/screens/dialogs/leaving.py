"""Screens that ask before the player leaves them, or closes the window on them."""

from collections.abc import Callable
from functools import partial

from lantable_client.app.app import Screen
from lantable_client.screens.dialogs.dialog import Dialog, DialogButton
from lantable_rules.reason import Reason


class AskingScreen(Screen):
    def question_before(self, leave: Callable[[], object]) -> Dialog | None:
        """A dialog that says what `leave` would lose and offers it, if it would lose anything."""
        raise NotImplementedError

    def after_asking(self, leave: Callable[[], object]) -> None:
        if not self._ask(leave):
            leave()

    def leave(self) -> None:
        self.after_asking(self.dismiss)

    def confirm_quit(self) -> bool:
        return self._ask(partial(self.app.quit_past, self))

    def _ask(self, leave: Callable[[], object]) -> bool:
        question, top = self.question_before(leave), self.app.screens[-1]
        if question and not (isinstance(top, Dialog) and top.title_key == question.title_key):
            self.app.push(question)
        return question is not None


class EditingScreen(AskingScreen):
    @property
    def unsaved(self) -> bool:
        raise NotImplementedError

    def question_before(self, leave: Callable[[], object]) -> Dialog | None:
        if not self.unsaved:
            return None
        buttons = DialogButton("bench.discard", leave), DialogButton("bench.keep_editing")
        return Dialog(self.app, "bench.unsaved", Reason("bench.unsaved_help"), buttons)
