"""The settings screen."""

from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.i18n import LANGUAGES
from lantable_client.screens.dialogs.keys import KeysScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button, choice, sheet, slider, switch

_SWITCHES = ("muted", "reduced_motion", "large_text", "fullscreen", "hide_secrets", "full_time")


def language_choice(canvas: Canvas, rect: Rect, app: App) -> None:
    choice(
        canvas, "language", rect, LANGUAGES, app.words.language, lambda to: app.change(language=to)
    )


def _named(canvas: Canvas, row: Rect, key: str) -> Rect:
    """Writes a row's name. Returns the place for its control."""
    place, label = row.inset(8, 0).cut_right(row.w * 0.6, 10)
    canvas.text(label, canvas.words(key))
    return place


class PreferencesScreen(Screen):
    floats = True

    def draw(self, canvas: Canvas) -> None:
        words, app = canvas.words, self.app
        names = [name for name in _SWITCHES if not (app.remote and name == "fullscreen")]
        count = len(names) + (2 if app.remote else 3)
        rect = sheet(canvas, 580, 54 * count + 80, words("menu.settings"), self.dismiss)
        language, volume, *rows = rect.rows(count, 8)
        if canvas.portrait:
            language_choice(canvas, language, app)
        else:
            language_choice(canvas, _named(canvas, language, "settings.language"), app)
        place = _named(canvas, volume, "settings.volume")
        slider(canvas, "volume", place, app.settings.volume, 10, self._set_volume)
        for name, row in zip(names, rows, strict=False):
            on = getattr(app.settings, name)
            flip = partial(app.change, **{name: not on})
            key = "hide_secrets_touch" if app.remote and name == "hide_secrets" else name
            switch(canvas, name, row, words(f"settings.{key}"), on, flip)
        if not app.remote:
            button(
                canvas,
                "keys",
                rows[-1].middle(240, rows[-1].h),
                words("keys.title"),
                lambda: app.push(KeysScreen(app)),
                icon="keyboard",
                size=theme.SMALL,
            )

    def _set_volume(self, volume: int) -> None:
        if volume != self.app.settings.volume:
            self.app.change(volume=volume)
            self.app.sound("toast")
