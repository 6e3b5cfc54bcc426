"""After an unexpected error: where the log and the save are, and a way on."""

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.dialog import Dialog, DialogButton
from lantable_client.ui.canvas import Canvas
from lantable_net.storage.paths import home, log_folder
from lantable_rules.reason import because


class ErrorScreen(Screen):
    """Holds the other screens still. Their hosts and links have threads of their own and go on."""

    def __init__(self, app: App, held: list[Screen]) -> None:
        super().__init__(app)
        self._held = held
        about = because("ui.trouble_help", log=str(log_folder()), saves=str(home()))
        buttons = DialogButton("ui.try_again", self._carry_on), DialogButton("ui.quit", app.quit)
        self._dialog = Dialog(app, "ui.trouble", about, buttons)

    def _carry_on(self) -> None:
        self.app.screens, self._held = self._held, []
        self.app.touch()

    def draw(self, canvas: Canvas) -> None:
        self._dialog.draw(canvas)

    def back(self) -> None:
        self._carry_on()

    def close(self) -> None:
        for screen in reversed(self._held):
            screen.close()
