"""Table chat and quick reactions."""

from functools import partial
from typing import get_args

import pygame

from lantable_client.app.app import App
from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.animation import Moment
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import icon_button
from lantable_client.ui.widgets.feed import Entry, feed
from lantable_client.ui.widgets.field import field
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.limits import CHAT_LENGTH
from lantable_net.protocol.link import Notice, SeatLink, Standing, Status
from lantable_net.protocol.messages import MemberId, React, Reacted, Reaction, Refusal, Said, Say

_BUBBLE_SECONDS = 3
_BACKLOG_SECONDS = 0.5
_NEWS_SECONDS = 20


class ChatPanel:
    def __init__(self, app: App, link: SeatLink, *, silent: bool = False) -> None:
        self._silent = silent
        self._app = app
        self._link = link
        self._editor = Editor("", CHAT_LENGTH, self._say)
        self._scroll = Scroll()
        self._joined_at = app.now
        self._bubbles: dict[MemberId, tuple[float, Said | Reacted]] = {}
        self._on_its_way = ""
        """The line that was sent last, until the table repeats it."""
        self.unread = 0
        """How many lines have been said since the chat was last drawn."""
        self.has_news = False
        """The newest line is unread, and recent enough to be shown in place of the last move."""
        self._said_at = app.now

    def update(self) -> bool:
        had_news = self.has_news
        self.has_news = self.unread > 0 and self._app.now < self._said_at + _NEWS_SECONDS
        return self.has_news != had_news

    @property
    def in_use(self) -> bool:
        return self._app.input.editor is self._editor

    def newest(self, words: Words) -> str:
        return _line(words, self._link.chat[-1]) if self._link.chat else ""

    def height(self, canvas: Canvas, w: float, most: float) -> float:
        """What it needs: the controls, and room only for lines that have been said."""
        needed = 2 * (canvas.target_size(31) + 5) + self._room_for_call(canvas)
        for said in reversed(self._link.chat):
            if needed >= most:
                break
            needed += canvas.text_height(_line(canvas.words, said), w - 18, theme.SMALL) + 7
        return min(needed, most)

    def least_height(self, canvas: Canvas) -> float:
        """In a wide place: one row of controls, and two lines once anything has been said."""
        lines = canvas.text_height("1\n2", 100, theme.SMALL) + 7 if self._link.chat else 0
        return canvas.target_size(32) + 5 + lines

    def _room_for_call(self, canvas: Canvas) -> float:
        """On a phone the call to the table goes above the controls, where the newest line is."""
        return theme.PHONE_TARGET + 5 if canvas.portrait and self._app.calling else 0

    def hear(self, notice: Notice) -> None:
        self._follow_line(notice)
        if isinstance(notice, Status):
            self._joined_at = self._app.now
        # What comes right after joining is old chat, sent again to fill the list.
        elif (
            isinstance(notice, Said | Reacted)
            and self._app.now > self._joined_at + _BACKLOG_SECONDS
        ):
            self._bubbles[notice.member] = self._app.now, notice
            if not self._silent:
                self._app.sound("chat")
            if isinstance(notice, Said) and notice.member != self._link.member:
                self.unread, self._said_at = self.unread + 1, self._app.now

    def _follow_line(self, notice: Notice) -> None:
        """A line that was refused, or may have been lost in a drop, goes back into the box."""
        dropped = isinstance(notice, Status) and notice.standing is Standing.RECONNECTING
        refused = isinstance(notice, Refusal) and notice.step is None
        if isinstance(notice, Said) and notice.member == self._link.member:
            self._on_its_way = ""
        elif self._on_its_way and (dropped or refused):
            self._editor.set(" ".join(filter(None, (self._on_its_way, self._editor.text))))
            self._on_its_way = ""

    def _say(self) -> None:
        if self._editor.text.strip():
            self._link.send(Say(self._editor.text))
            if self._link.status.standing is Standing.RECONNECTING:
                return  # The link says why it was not sent.
            self._on_its_way = self._editor.text
        self._editor.set("")
        self._scroll.offset = 0

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        words, self.unread = canvas.words, 0
        typing, rect = rect.cut_bottom(canvas.target_size(32), 5)
        if canvas.portrait:
            place, typing = typing.cut_right(typing.h, 4)
            icon_button(canvas, "send", place, "send", words("party.send"), self._say)
        if rect.w > 300 and not canvas.portrait:
            reactions, typing = typing.cut_right(168, 6)
        else:
            reactions, rect = rect.cut_bottom(canvas.target_size(30), 5)
        rect = rect.cut_bottom(self._room_for_call(canvas))[1]
        said = (Entry(_line(words, line), theme.TEAL) for line in reversed(self._link.chat))
        if rect.h > 12:
            feed(canvas, "chat", rect, said, self._scroll, upwards=True)
        for reaction, place in zip(get_args(Reaction), reactions.columns(6), strict=True):
            id, side = ("react", reaction), min(place.w, place.h)
            grown = side if canvas.over(id) else side - 4
            canvas.image(place.middle(grown, grown), f"common/reaction-{reaction}")
            react = partial(self._link.send, React(reaction))
            canvas.spot(Spot(id, place, react, words(f"party.reaction.{reaction}")))
        hint = words("party.say_phone" if self._app.remote else "party.say")
        field(canvas, "say", typing, self._editor, hint, size=theme.SMALL, keys=(pygame.K_t,))

    def draw_bubbles(self, canvas: Canvas) -> None:
        """Over the speakers' avatars, or in a corner for those who have no seat."""
        room, now = self._link.room, self._app.now
        self._bubbles = {m: b for m, b in self._bubbles.items() if now < b[0] + _BUBBLE_SECONDS}
        seats = {member.id: seat for seat, member in enumerate(room.seats if room else ())}
        # Under a card, such as the introduction, an avatar's place is in the middle of its text.
        anchors, moments = {} if canvas.scene.top_layer else canvas.anchors, []
        for index, (member, (start, notice)) in enumerate(self._bubbles.items()):
            near = anchors.get(("avatar", seats.get(member)))
            if near is None and isinstance(notice, Said):
                continue
            picture = _bubble(canvas, notice)
            x, y = (near.right - 8, near.y - 18) if near else (8 + index % 8 * 60, canvas.size[1])
            place = Rect(x, y, *picture.size).kept_in(canvas.rect.inset(4))
            moments.append(Moment(picture, place, start, _BUBBLE_SECONDS))
        canvas.animate(moments, 0, calm=self._app.settings.reduced_motion)


def _line(words: Words, said: Said) -> str:
    return words("party.said", name=said.name, text=said.text)


def _bubble(canvas: Canvas, notice: Said | Reacted) -> Picture:
    if isinstance(notice, Reacted):
        bubble = Canvas((56, 56), canvas.words)
        bubble.image(bubble.rect, f"common/reaction-{notice.reaction}")
    else:
        # It names the speaker, because in a list of seats it lies between two of them.
        name_w = min(64, canvas.text_width(notice.name, theme.SMALL, "bold") + 1)
        text_w = min(170, canvas.text_width(notice.text, theme.SMALL) + 2)
        bubble = Canvas((name_w + text_w + 26, 28), canvas.words)
        bubble.box(bubble.rect, theme.CREAM, 12)
        name, text = bubble.rect.inset(10, 6).cut_left(name_w, 6)
        bubble.text(name, notice.name, theme.SMALL, theme.INK, "bold", may_cut=True)
        bubble.text(text, notice.text, theme.SMALL, theme.INK, may_cut=True)
    return bubble.picture()
