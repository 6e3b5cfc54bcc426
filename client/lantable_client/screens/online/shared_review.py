"""The host shows the review to the table, and every other screen follows the host's step."""

from collections.abc import Sequence

from lantable_client.app.app import Screen
from lantable_client.screens.review.recap import Recap
from lantable_client.screens.review.screen import ReplayScreen
from lantable_client.table.frame import Tool
from lantable_client.table.result import Teaser
from lantable_client.ui.widgets.controls import Style
from lantable_net.protocol.link import SeatLink, Standing, Status
from lantable_net.protocol.messages import ShowReview

_SECONDS_BETWEEN_STEPS = 0.3
"""Dragging along the curve must stay within the host's limit on changes to the room."""


class SharedReview:
    def __init__(self, screen: Screen, link: SeatLink) -> None:
        self._app, self._below, self._link = screen.app, screen, link
        self.recap = Recap(screen.app, self._attach)
        self._leading = False
        self._sent: tuple[Status, int | None] | None = None
        self._next_send = 0.0
        self._shown: int | None = None
        """The host's step, as of the last update."""
        self._invited = False
        """The host has begun to show it, and this screen has yet to follow."""
        self._followed: int | None = None
        """The step at which following left the replay. `None` once the player has looked away."""
        self._opened: ReplayScreen | None = None
        """A replay that the player did not ask for, and so need not close."""

    @property
    def _possible(self) -> bool:
        """A host of the first release knows no such request."""
        room, joined = self._link.room, self._link.status.standing is not Standing.ENDED
        return bool(room and room.phase == "over" and room.pace is not None and joined)

    def update(self) -> bool:
        link, before = self._link, (self._leading, self._followed, self._shown)
        position, finished = link.position, link.finished
        record = finished.file if finished and position and position.outcome else None
        if record is None and self._below.zoomed and (screen := self.recap.screen):
            screen.dismiss()  # Nobody stands at the TV to bring it back for the next game.
        changed = self.recap.update(record, link.players)
        if link.hosting:
            self._lead()
        else:
            self._follow()
        if screen := self.recap.screen:
            self._attach(screen)
        return changed or before != (self._leading, self._followed, self._shown)

    def _attach(self, screen: ReplayScreen) -> None:
        screen.sharing, screen.zoomed = self._offer, self._below.zoomed
        screen.following = screen.table.silent = self._followed is not None

    def teaser(self, names: Sequence[str]) -> Teaser:
        if self._shown is None or self.recap.replay is None:
            return self.recap.teaser(names)
        words = self._app.words
        return Teaser(words("analysis.title"), words("analysis.host_shows"), self._join)

    def _lead(self) -> None:
        screen, link, self._shown = self.recap.screen, self._link, None
        self._leading &= screen is not None and self._possible
        step = screen.step if screen and self._leading else None
        if not (self._possible and link.room):
            self._sent = None
            return
        # After a drop, what was sent may not have arrived.
        known = self._sent[1] if self._sent and self._sent[0] is link.status else link.room.review
        if step != known and self._app.now >= self._next_send:
            self._sent = link.status, step
            self._next_send = self._app.now + _SECONDS_BETWEEN_STEPS
            link.send(ShowReview(step))

    def _follow(self) -> None:
        room, screen = self._link.room, self.recap.screen
        shown = room.review if room and self._possible else None
        self._invited = shown is not None and (self._invited or self._shown is None)
        self._shown = shown
        if shown is None:
            self._stop_following()
        elif self._invited:
            # Not over a dialog, the settings or anything else that the player is busy with.
            if self.recap.replay and self._app.screens[-1] in (self._below, screen):
                self._join()
        elif screen is None or screen.step != self._followed or screen.playback.playing:
            self._followed = None
        else:
            self._go(screen, shown)

    def _join(self) -> None:
        self._invited = False
        if self.recap.screen is None:
            self.recap.open(self._shown)
            self._opened = self.recap.screen
        if (screen := self.recap.screen) and self._shown is not None:
            self._go(screen, self._shown)

    def _go(self, screen: ReplayScreen, step: int) -> None:
        screen.playback.go(step)
        self._followed = screen.step

    def _stop_following(self) -> None:
        screen, self._opened = self._opened, None
        watching = self._followed is not None or self._below.zoomed
        if screen and watching and self._app.screens[-1] is screen:
            screen.dismiss()
        self._followed = None

    def _offer(self) -> tuple[Tool, Style] | None:
        words, link = self._app.words, self._link
        if self.recap.screen is None or not self._possible:
            return None
        if link.hosting and (link.status.code or self._app.second or self._leading):
            label = words("analysis.stop_showing" if self._leading else "analysis.show_everyone")
            flip = Tool("show-review", "tv", "", self._flip, label=label)
            return flip, "chosen" if self._leading else "primary"
        if self._shown is None:
            return None
        if self._followed is None:
            return Tool("follow", "eye", "", self._join, label=words("analysis.follow")), "primary"
        return Tool("follow", "eye", "", None, label=words("analysis.following")), "quiet"

    def _flip(self) -> None:
        self._leading = not self._leading
