"""The review of the game that has just ended, as its result screen offers it."""

from collections.abc import Callable, Sequence
from functools import partial

from lantable_client.app.app import App
from lantable_client.screens.dialogs.dialog import with_error_dialog
from lantable_client.screens.review.moments import who_played
from lantable_client.screens.review.screen import ReplayScreen, report_damage
from lantable_client.screens.review.work import ReviewRequest
from lantable_client.table.result import Teaser
from lantable_client.ui.widgets.controls import Press
from lantable_net.protocol.messages import Member


class Recap:
    def __init__(
        self, app: App, prepare: Callable[[ReplayScreen], object] = lambda _: None
    ) -> None:
        """`prepare` is handed each replay before it is first drawn."""
        self._app, self._prepare = app, prepare
        self._request: ReviewRequest | None = None
        self._screen: ReplayScreen | None = None
        self._avatars: list[int] = []

    def update(self, record: bytes | None, players: Sequence[Member] = ()) -> bool:
        """Takes the finished game's record, or `None` while there is no such game.

        A record has no portraits, so the review takes those of the `players` who finished it.
        """
        if record == (self._request.record if self._request else None):
            return self._request is not None and self._request.update()
        self.close()
        self._request = None if record is None else ReviewRequest(record)
        self._avatars = [player.avatar for player in players]
        return True

    def close(self) -> None:
        if self._request:
            self._request.close()
        self._request = self._screen = None

    @property
    def screen(self) -> ReplayScreen | None:
        """This game's replay, while it is open."""
        return self._screen if self._screen in self._app.screens else None

    @property
    def replay(self) -> Press:
        return self.open if self._request else None

    def open(self, step: int | None = None) -> None:
        """The review at a step, or else the replay from the deal."""
        with_error_dialog(self._app, partial(self._open, step), "replay.unreadable")

    def _open(self, step: int | None) -> None:
        if self._request:
            screen = self._screen = ReplayScreen(self._app, self._request.record, self._avatars)
            screen.report_open = step is not None
            screen.playback.go(step or 0)
            self._prepare(screen)
            self._app.push(screen)
            report_damage(self._app, screen.record)

    def teaser(self, names: Sequence[str]) -> Teaser:
        words, request = self._app.words, self._request
        if request is None:
            return Teaser(words("analysis.title"), words("analysis.working", percent=0), None)
        moment = request.review.deciding if request.review else None
        press = partial(self._open_at_deciding, request)
        if moment and moment.seat < len(names):
            return Teaser(words("analysis.deciding"), who_played(words, names, moment), press)
        if request.working:
            text = words("analysis.working", percent=int(100 * request.progress.share))
        else:
            text = words("analysis.failed" if request.failed else "analysis.no_deciding")
        return Teaser(words("analysis.title"), text, press)

    def _open_at_deciding(self, request: ReviewRequest) -> None:
        self.open(request.review.deciding.step if request.review and request.review.deciding else 0)
