"""A question or a notice over the screen below."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lantable_client.app.app import App, Screen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.widgets.controls import Style, button, panel
from lantable_client.ui.widgets.field import field
from lantable_rules.reason import Reason, Refused


class DialogButton(NamedTuple):
    key: str
    """The label's catalog key, and the button's id."""
    then: Callable[[], object] | None = None


OK = DialogButton("ui.ok")
CANCEL = DialogButton("ui.cancel")


class Dialog(Screen):
    """The first button is the usual one, and the last is what Esc means."""

    floats = True

    def __init__(
        self,
        app: App,
        title_key: str,
        body: Reason | None,
        buttons: Sequence[DialogButton] = (OK,),
        editor: Editor | None = None,
        names: Sequence[str] = (),
        *,
        stands: Callable[[], object] = lambda: True,
    ) -> None:
        """It closes by itself once what it says no longer `stands`."""
        super().__init__(app)
        self.title_key = title_key
        self.body = body
        self._buttons = buttons
        self._names = names
        self._editor = editor
        self._stands = stands
        if editor:
            editor.submit = self._submit

    def update(self) -> bool:
        if not (self.covered or self._stands()):
            self.dismiss()
        return False

    def _submit(self) -> None:
        # The text box outlives the dialog for someone who is still typing in it.
        if self in self.app.screens:
            self._press(self._buttons[0])

    def _press(self, pressed: DialogButton) -> None:
        self.dismiss()
        if pressed.then:
            pressed.then()

    def back(self) -> None:
        self._press(self._buttons[-1])

    def draw(self, canvas: Canvas) -> None:
        words, count = canvas.words, len(self._buttons)
        w, margin = (min(420, canvas.size[0] - 16), 18) if canvas.portrait else (540, 28)
        stacked = canvas.portrait and count > 2
        buttons_h = 52 * count - 8 if stacked else 44
        all_else = 116 + buttons_h + (58 if self._editor else 0)
        body = words.reason(self.body, self._names) if self.body else ""
        needed = canvas.text_height(body, w - 2 * margin) if body else 0
        tall = min(needed, canvas.size[1] - 16 - all_else)
        frame = canvas.rect.middle(w, all_else + tall)
        panel(canvas, frame, solid=True)
        title, room = frame.inset(margin, 22).cut_top(40, 12)
        canvas.text(title, words(self.title_key), theme.TITLE, theme.GOLD, "display")
        canvas.text(room._replace(h=tall), body, vertical="top")
        row, room = room.cut_bottom(buttons_h, 18)
        if self._editor:
            field(canvas, "typed", room.cut_bottom(44)[0], self._editor, wanted=True)
        if stacked:
            places = row.rows(count, 8)
        else:
            places = row.cut_right(min(row.w, 170 * count))[0].columns(count, 10)[::-1]
        for each, place in zip(self._buttons, places, strict=True):
            style: Style = "primary" if each is self._buttons[0] else "plain"
            button(canvas, each.key, place, words(each.key), partial(self._press, each), style)


def ask_first(
    app: App,
    key: str,
    cost: Reason,
    then: Callable[[], object],
    stands: Callable[[], object] = lambda: True,
) -> None:
    """`key` is both the title and the label of the button that goes ahead."""
    app.push(Dialog(app, key, cost, (DialogButton(key, then), CANCEL), stands=stands))


def with_error_dialog(
    app: App, attempt: Callable[[], object], title_key: str = "menu.refused"
) -> None:
    """Turns a refusal into a dialog."""
    try:
        attempt()
    except Refused as refused:
        app.push(Dialog(app, title_key, refused.reason))
