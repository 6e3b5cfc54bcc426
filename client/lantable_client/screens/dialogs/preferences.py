"""The settings screen."""

from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.i18n import LANGUAGES
from lantable_client.screens.dialogs.keys import KeysScreen
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button, choice, sheet, slider, switch

_SWITCHES = ("muted", "reduced_motion", "large_text", "fullscreen", "hide_secrets", "full_time")


def language_choice(canvas: Canvas, rect: Rect, app: App) -> None:
    choice(
        canvas, "language", rect, LANGUAGES, app.words.language, lambda to: app.change(language=to)
    )


class PreferencesScreen(Screen):
    floats = True

    def draw(self, canvas: Canvas) -> None:
        words, app = canvas.words, self.app
        rect = sheet(canvas, 580, 550, words("menu.settings"), self.dismiss)
        language, volume, *rows, keys = rect.rows(len(_SWITCHES) + 3, 8)
        place, label = language.inset(8, 2).cut_right(320, 10)
        canvas.text(label, words("settings.language"))
        language_choice(canvas, place, app)
        place, label = volume.inset(8, 2).cut_right(320, 10)
        canvas.text(label, words("settings.volume"))
        slider(canvas, "volume", place, app.settings.volume, 10, self._set_volume)
        for name, row in zip(_SWITCHES, rows, strict=True):
            on = getattr(app.settings, name)
            flip = partial(app.change, **{name: not on})
            switch(canvas, name, row, words(f"settings.{name}"), on, flip)
        button(
            canvas,
            "keys",
            keys.middle(240, keys.h),
            words("keys.title"),
            lambda: app.push(KeysScreen(app)),
            icon="keyboard",
            size=theme.SMALL,
        )

    def _set_volume(self, volume: int) -> None:
        if volume != self.app.settings.volume:
            self.app.change(volume=volume)
            self.app.sound("toast")
