"""How guests reach the host: its addresses, and for phones a button and then a QR code."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Protocol

from lantable_client.app.app import App, Launch, Screen
from lantable_client.screens.dialogs.dialog import with_error_dialog
from lantable_client.screens.online.qr_code import qr_picture
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import button, sheet, switch
from lantable_rules.reason import Refused, because

if TYPE_CHECKING:
    from lantable_net.runtime.hosted_table import HostedTable

_BANNER_ROOM = 46


class Phones(Protocol):
    """A table's web server. It lies above the screens, because it shows them."""

    https: bool

    @property
    def url(self) -> str:
        """Empty while it is not serving."""

    @property
    def in_use(self) -> bool: ...

    def start(self, *, https: bool) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class PhoneLaunch(Launch):
    """The launch of a window whose tables can be opened to phones."""

    phones_for: Callable[[HostedTable, bool], Phones | None] | None = None
    """A table's running server. Unless the host has asked (True), only if one is due anyway."""


class Invitation:
    def __init__(self, app: App, hosted: HostedTable | None) -> None:
        self._app = app
        self._hosted = hosted
        self._phones: Phones | None = None
        self.addresses: tuple[str, ...] = ()
        """Best first. Only the host knows them."""
        self._url = ""
        self._in_use = False
        self.stranded = False
        """The table has moved here, and some phones have yet to follow it."""
        self._begun = False
        self._awaited = False

    @property
    def possible(self) -> bool:
        """Only the host of a table on the network can invite phones."""
        return self._hosted is not None and self._hosted.listening is not None

    @property
    def on(self) -> bool:
        return bool(self._url)

    @property
    def _reachable(self) -> bool:
        return self._hosted is not None and self._hosted.reaches_phones

    def update(self, told: str) -> bool:
        """A guest shows the link that it was `told`. Returns whether it now looks different."""
        if not self._begun:
            self._begun = True
            self._awaited = bool(self._hosted and self._hosted.expects_phones)
            self._open(asked=self._awaited)
        before = self.addresses, self._url, self._in_use, self.stranded
        hosted, phones = self._hosted, self._phones if self._reachable else None
        self.addresses = hosted.addresses if hosted and not hosted.offline else ()
        self._url, self._in_use = (phones.url, phones.in_use) if phones else ("", False)
        self.stranded = hosted is not None and hosted.expects_phones
        if hosted is None:
            self._url = told
        elif self._url != before[1]:
            hosted.announce_phones(self._url)
        return before != (self.addresses, self._url, self._in_use, self.stranded)

    def call_phones(self) -> None:
        """At a table that has moved here, phones need the new code. It is put up once."""
        if self._awaited and self.on:
            self._awaited = False
            self._app.push(_LargeInvitation(self._app, self))

    def follow(self, hosted: HostedTable | None) -> None:
        """The table has come to this machine, or has left it."""
        self.close()
        self._hosted, self._phones, self._begun, self._url = hosted, None, False, ""

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """The words go beside the code in a wide rectangle, and under it in a tall one."""
        words, url = canvas.words, self._url
        if not (url or self.possible):
            return
        if not url:
            place = rect.middle(min(rect.w, 260), min(rect.h, 44))
            invite = partial(self._open, asked=True)
            button(canvas, "invite-phones", place, words("phone.invite"), invite, icon="phone")
            return
        if rect.w > rect.h * 1.3:
            code, room = rect.cut_left(min(rect.h, rect.w * 0.45), 10)
            self._draw_words(canvas, room.middle(room.w, min(room.h, 130)), centred=False)
        else:
            room, code = rect.cut_bottom(min(96, rect.h * 0.42), 6)
            self._draw_words(canvas, room, centred=True)
        self._draw_code(canvas, code)
        enlarge = partial(self._app.push, _LargeInvitation(self._app, self))
        canvas.spot(Spot("invitation", rect, enlarge, words("phone.enlarge")))

    def close(self) -> None:
        """Closes the table first, so that its last words reach the phones."""
        if self._hosted and self._phones:
            self._hosted.close()
            self._phones.close()

    def draw_large(self, canvas: Canvas, rect: Rect) -> None:
        words = canvas.words
        if not self._url:
            return
        row, rect = rect.cut_bottom(44, 4)
        room, code = rect.cut_bottom(92, 8)
        self._draw_code(canvas, code)
        self._draw_words(canvas, room, centred=True)
        if self._in_use:
            # A browser keeps its seat under the address, of which the scheme is a part.
            canvas.text(row, words("phone.https_fixed"), theme.SMALL, theme.DIM, align="centre")
        elif self._phones:
            https = self._phones.https
            flip = partial(
                with_error_dialog, self._app, partial(self._phones.start, https=not https)
            )
            switch(canvas, "https", row, words("phone.https"), https, flip)

    def _draw_code(self, canvas: Canvas, rect: Rect) -> None:
        side = min(rect.w, rect.h)
        picture = qr_picture(self._url, round(side * self._app.scale))
        canvas.sprite(rect.middle(side, side), picture)

    def _draw_words(self, canvas: Canvas, rect: Rect, *, centred: bool) -> None:
        words, url = canvas.words, self._url
        title, rect = rect.cut_top(rect.h * 0.26)
        typed = url.removeprefix("http://")
        # The secret goes on a line of its own, unless the rest needs two as well.
        site, secret = typed.split("/#")
        too_wide = canvas.text_width(typed, theme.SMALL, "bold") > rect.w
        if too_wide and canvas.text_width(site, theme.TINY, "bold") <= rect.w:
            typed = f"{site}\n/#{secret}"
        needed = canvas.text_height(typed, rect.w, theme.TINY, "bold")
        address, note = rect.cut_top(max(rect.h * 0.45, min(rect.h * 0.55, needed)))
        line = partial(canvas.text, align="centre" if centred else "left")
        line(title, words("phone.scan"), theme.BODY, theme.GOLD, "bold")
        size = theme.LEAD if address.w > 360 else theme.SMALL
        line(address, typed, size, theme.CREAM, "bold", in_full=True)
        secure = url.startswith("https")
        line(note, words("phone.warns" if secure else "phone.plain"), theme.TINY, theme.MUTED)

    def _open(self, *, asked: bool) -> None:
        launch, hosted = self._app.launch, self._hosted

        def serve() -> None:
            if hosted and self.possible and isinstance(launch, PhoneLaunch) and launch.phones_for:
                self._phones = self._phones or launch.phones_for(hosted, asked)
            if asked and self._phones and not self._phones.url:
                self._phones.start(https=False)
            if asked and self._phones and not self._reachable:
                raise Refused(because("phone.no_address"))

        with_error_dialog(self._app, serve)


class _LargeInvitation(Screen):
    """It hides the table, because guests lean over this screen to scan it."""

    def __init__(self, app: App, invitation: Invitation) -> None:
        super().__init__(app)
        self._invitation = invitation
        self._usual_title = "moving.phones_back" if invitation.stranded else "phone.invite"

    def draw(self, canvas: Canvas) -> None:
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        # It leaves room above for a call to the table, and below for news such as a new host.
        strip = canvas.rect.cut_bottom(_BANNER_ROOM)[0]
        canvas.anchors["banner"] = strip.middle(strip.w - 16, 0)
        w, h = min(520, canvas.size[0]), min(610, canvas.size[1] - 2 * _BANNER_ROOM)
        title = "moving.phones_again" if self._invitation.stranded else self._usual_title
        room = sheet(canvas, w, h, canvas.words(title), self.dismiss)
        self._invitation.draw_large(canvas, room)
