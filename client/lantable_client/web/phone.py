"""One browser's stay at the table: its app, its seat, and its sleep. It has no I/O or clock."""

import hashlib
from collections.abc import Iterable
from typing import Any, Protocol

import msgspec

from lantable_client.app.app import App, Launch
from lantable_client.app.audio import SoundPlayer
from lantable_client.app.settings import Settings
from lantable_client.i18n import Words, language_for
from lantable_client.web import inputs, limits
from lantable_client.web.join import JoinScreen
from lantable_client.web.presses import deliver
from lantable_client.web.scenes import SceneEncoder
from lantable_net.protocol.link import Link, SeatLink
from lantable_net.protocol.text import is_namesake
from lantable_rules.reason import Reason

_PAGE_TEXTS = (
    "reconnecting",
    "wrong_link",
    "busy",
    "elsewhere",
    "play_here",
    "closed",
    "host_left",
    "moved",
)
_LOWEST_WIDE_SCREEN = 500


class Seat(Protocol):
    @property
    def link(self) -> Link: ...

    def set_away(self, away: bool) -> None: ...

    def set_asleep(self, asleep: bool) -> None: ...


class Admit(Protocol):
    def __call__(
        self, token: bytes, peer: str, name: str, *, password: str, spectator: bool
    ) -> Seat: ...


class _Cues(SoundPlayer):
    """Keeps sounds for the page to play."""

    def __init__(self) -> None:
        super().__init__()
        self.due: list[tuple[str, float]] = []

    def play(self, name: str, volume: float) -> None:
        self.due.append((name, round(volume**2, 2)))


def language_of(hello: inputs.Hello) -> str:
    """The one chosen before, or else the first of the browser's that we have."""
    ours = (tag for tag in hello.languages if language_for(tag) != "en" or tag.startswith("en"))
    return _settings(hello).language or language_for(next(ours, "en"))


def page_texts(language: str) -> dict[str, str]:
    """What the page says by itself, when it has no scene to show."""
    return {name: Words(language)(f"phone.page.{name}") for name in _PAGE_TEXTS}


def _settings(hello: inputs.Hello) -> Settings:
    try:
        return msgspec.convert({"reduced_motion": hello.calm, **hello.memory.settings}, Settings)
    except msgspec.ValidationError:
        return Settings(reduced_motion=hello.calm)


class Phone:
    def __init__(
        self,
        hello: inputs.Hello,
        peer: str,
        admit: Admit,
        now: float,
        table: str,
        *,
        awaited: bool = False,
    ) -> None:
        self.app = App(Launch(), _settings(hello), language_of(hello), remote=True)
        self.app.now = now
        self.app.sound_player = self._cues = _Cues()
        self.gone_since: float | None = now
        """When its page was last there, if it is not there now."""
        # Hashed, so that no page can present a laptop's token.
        self._token = hashlib.sha256(b"phone" + hello.token.encode()).digest()
        self._peer = peer
        self._admit = admit
        self._seat: Seat | None = None
        self._away = False
        self._asleep = False
        self._end_sent: float | None = None
        self._memory = hello.memory
        self._encoder = SceneEncoder()
        self._told: dict[str, Any] = {}
        self._events = 0
        self._newest_member = 0
        """The highest member id that its page has been shown."""
        self._join = JoinScreen(self.app, self._connect, table)
        self._join.awaited = awaited
        self.app.push(self._join)
        if hello.memory.joined:
            self._join.come_back(watching=hello.memory.watching)

    @property
    def link(self) -> SeatLink | None:
        """`None` until the table has let it in."""
        party = self._join.party
        return party.link if party and party.link.room else None

    @property
    def sleeps_unseen(self) -> bool:
        """A player's page went before it was sent the game's end, and the table cannot tell."""
        link, gone = self.link, self.gone_since
        playing = link is not None and link.me in link.players and not self._away
        return playing and gone is not None and (self._end_sent is None or gone <= self._end_sent)

    def arrive(self, size: tuple[int, int], peer: str) -> None:
        """A page is there, new or back, and is sent everything again."""
        self.gone_since, self._peer = None, peer
        self._encoder, self._told, self._events = SceneEncoder(), {}, 0
        self.app.hold(None, False)
        self._resize(size)
        self._set_away(False)

    def update(self, now: float, events: Iterable[inputs.Event] = ()) -> None:
        """The events go before the table's news, which their page had not seen."""
        self.app.now = now
        for event in events:
            self._handle(event)
        self.app.update(now)
        self._join.follow_up()
        if self._seat and self._asleep != (self.gone_since is not None):
            self._asleep = not self._asleep
            self._seat.set_asleep(self._asleep)
        if self.gone_since is None and self.link and self.link.room:
            self._newest_member = max(member.id for member in self.link.room.members)
        elif self.gone_since is not None:
            self._cues.due.clear()
            missed = self._keeps_table_waiting() or self._namesake_has_come()
            if missed and now - self.gone_since >= limits.RELOAD_SECONDS:
                self._set_away(True)

    def forgotten(self, now: float) -> bool:
        patience = limits.FORGET_SEATED_SECONDS if self.link else limits.FORGET_UNSEATED_SECONDS
        return self.gone_since is not None and now - self.gone_since >= patience

    def table_closed(self) -> None:
        self._join.table_closed()

    def close(self) -> None:
        """The seat stays its token's."""
        if self._seat:
            self._seat.link.close()
        self.app.quit()

    def frame(self) -> dict[str, Any]:
        """What the page has yet to be told. Empty if there is nothing."""
        app, link = self.app, self.link
        if self._join.party and not link and "title" not in self._told:
            return {}  # A page that is back keeps what it shows until the table has answered.
        position = link.position if link else None
        self._end_sent = (self._end_sent or app.now) if position and position.outcome else None
        question = position and (position.number, position.step)
        frame = self._encoder.encode(app.scene, app.overlay(), app.now, question)
        if link or not self._join.party:
            settings = msgspec.structs.asdict(app.settings)
            self._memory = inputs.Memory(settings, link is not None, self._join.watching)
        focused = app.input.by_keyboard or app.input.editor or app.input.pointed
        state = {
            "view": (*app.pixels, round(app.scale, 4)),
            "title": app.title,
            "language": app.words.language,
            "memory": self._memory,
            "focus": self._encoder.spots.key_of(app.input.focus) if focused else 0,
            "done": self._events,
        }
        frame |= {name: value for name, value in state.items() if self._told.get(name) != value}
        self._told = state
        if "language" in frame:
            frame["texts"] = page_texts(app.words.language)
        if self._cues.due:
            frame["sounds"], self._cues.due = self._cues.due, []
        return frame

    def _handle(self, event: inputs.Event) -> None:
        self._events += 1
        if isinstance(event, inputs.Resize):
            self._resize(event.size)
        else:
            deliver(event, self.app, self._encoder.spots)

    def _resize(self, size: tuple[int, int]) -> None:
        was_upright, self.app.pixels = self.app.pixels[0] < self.app.pixels[1], size
        small = size[1] < min(size[0], _LOWEST_WIDE_SCREEN)
        asked = self.link and self.link.options  # The tip would lie over the question.
        if small and not asked and (was_upright or not self._told):
            self.app.flash(Reason("phone.upright"))
        elif size[0] < size[1] and not was_upright:
            self.app.end_flash()
        self.app.touch()

    def _connect(self, name: str, password: str, spectator: bool) -> Link:
        self._away = self._asleep = False
        self._seat = self._admit(
            self._token, self._peer, name, password=password, spectator=spectator
        )
        return self._seat.link

    def _keeps_table_waiting(self) -> bool:
        """A quick window passes by itself, so nobody waits for a sleeper there."""
        link = self.link
        if not (link and link.room and (position := link.position)):
            return False
        voting = link.room.vote is not None and position.seat in link.room.vote.awaited
        return voting or (bool(link.options) and position.window != "quick")

    def _namesake_has_come(self) -> bool:
        """It may be this player in another browser, who can be given the seat once it is free."""
        link = self.link
        if not (link and (room := link.room) and (me := link.me)):
            return False
        since = (it for it in room.members if it.id > self._newest_member)
        return any(is_namesake(it.name, me.name) for it in since)

    def _set_away(self, away: bool) -> None:
        if self._seat and away != self._away:
            self._away = away
            self._seat.set_away(away)
