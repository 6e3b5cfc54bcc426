"""The table's phones and the pages that show them: who is drawn next, who sleeps, who has gone."""

import asyncio
import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from lantable_client.app.window_priority import WINDOW_PRIORITY
from lantable_client.web import inputs, limits
from lantable_client.web.phone import Phone
from lantable_net.protocol.limits import Bucket
from lantable_net.runtime.hosted_table import HostedTable

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.05
_TO_REST_SECONDS = 10.0
_PASSES_FOR_A_REQUEST = 5
"""Of the event loop, from a tap's bytes to `hear`. With fewer, phones are drawn in between."""


@dataclass(eq=False)
class Page:
    """One tab's connection, from its hello until its stream ends."""

    token: str
    phone: Phone
    heard_at: float
    ticket: str = field(default_factory=lambda: secrets.token_urlsafe(18))
    streaming: bool = False
    pinged_at: float = 0
    touched_at: float = 0
    events: list[inputs.Event] = field(default_factory=list)
    allowance: Bucket = field(default_factory=lambda: Bucket(limits.INPUT_RATE))
    unsent: bytearray = field(default_factory=bytearray)
    news: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def send(self, frame: dict[str, Any]) -> None:
        self.unsent += b"data:" + msgspec.json.encode(frame) + b"\n\n"
        self.news.set()


class Pages:
    """Belongs to the phones' thread."""

    def __init__(self, table: HostedTable) -> None:
        self.in_use = False
        """Some phone is at the table. Any thread may read it."""
        self.has_sleepers = False
        """Some phone `sleeps_unseen`. Any thread may read this too."""
        self._table = table
        self._loop = asyncio.get_running_loop()
        self._phones: dict[str, Phone] = {}
        self._pages: dict[str, Page] = {}
        """By token, as the phones are: a phone shows on one page at a time."""
        self._due: set[str] = set()
        self._wake = asyncio.Event()

    def open(self, hello: inputs.Hello, peer: str) -> Page | None:
        """`None` if there is no room for another phone."""
        token, now = hello.token, self._loop.time()
        if token not in self._phones:
            if not self._make_room():
                return None
            self._phones[token] = self._new_phone(hello, peer, now)
        if old := self._pages.get(token):
            self.end(old, "elsewhere")
        page = self._pages[token] = Page(token, self._phones[token], now, pinged_at=now)
        page.phone.arrive(hello.size, peer)
        self._mark(token)
        return page

    def find(self, ticket: str) -> Page | None:
        wanted, pages = ticket.encode(errors="replace"), self._pages.values()
        return next((p for p in pages if secrets.compare_digest(p.ticket.encode(), wanted)), None)

    def hear(self, page: Page, events: list[inputs.Event]) -> bool:
        """Whether it has kept within its allowance."""
        now = page.heard_at = self._loop.time()
        if not all(page.allowance.take(now) for _ in range(len(events) or 1)):
            self.end(page, "busy")
            return False
        if events:
            page.events += events
            page.touched_at = now
            self._mark(page.token)
        return True

    def end(self, page: Page, why: str = "") -> None:
        """`why` names a text for the page to show. Without one it just comes back."""
        if not page.ended:
            del self._pages[page.token]
            page.ended, page.phone.gone_since = True, page.heard_at
            page.send({"end": why})

    async def run(self) -> None:
        """Until it is cancelled."""
        next_tick = 0.0
        while True:
            if self._loop.time() >= next_tick:
                next_tick = self._loop.time() + _TICK_SECONDS
                self._due |= self._phones.keys()
                self.in_use = any(phone.link for phone in self._phones.values())
                self.has_sleepers = any(phone.sleeps_unseen for phone in self._phones.values())
            while self._due:
                # Whoever pressed last is waiting to see the answer.
                token = max(self._due, key=self._touched_at)
                self._due.remove(token)
                WINDOW_PRIORITY.wait_for_frame()
                self._step(token, self._loop.time())
                for _ in range(_PASSES_FOR_A_REQUEST):
                    await asyncio.sleep(0)
            self._wake.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_tick):
                    await self._wake.wait()

    def close(self, why: str) -> None:
        """Leaves each page showing how things ended. `why` is as for `end`."""
        for token, page in list(self._pages.items()):
            for later in (0, _TO_REST_SECONDS) if why == "closed" else ():
                page.heard_at = page.pinged_at = self._loop.time() + later
                self._step(token, page.heard_at)
                page.phone.table_closed()
            self.end(page, why)
        for token in list(self._phones):
            self._forget(token)

    def _new_phone(self, hello: inputs.Hello, peer: str, now: float) -> Phone:
        """Settings stay behind in another browser or at another host, so the table supplies two."""
        table, settings = self._table, dict(hello.memory.settings)
        if name := table.awaited_phones.get(peer):
            settings["name"] = name  # Its seat is given back only under this name.
        if table.phone_should_hide_secrets(peer) and (name or "hide_secrets" not in settings):
            settings["hide_secrets"] = True
        memory = inputs.Memory(settings) if name else replace(hello.memory, settings=settings)
        admit = partial(table.admit, wake=self._table_has_news)
        return Phone(
            replace(hello, memory=memory), peer, admit, now, table.name, awaited=bool(name)
        )

    def _step(self, token: str, now: float) -> None:
        if (phone := self._phones.get(token)) is None:
            return
        try:
            page, events = self._pages.get(token), []
            if page:
                events, page.events = page.events, []
            phone.update(now, events)
            if page:
                self._show(page, now)
        except Exception:
            # Its page comes back by itself, to a new app in the same seat.
            log.exception("A phone's screen failed")
            self._forget(token)
        if phone.forgotten(now):
            self._forget(token)

    def _show(self, page: Page, now: float) -> None:
        if now - page.heard_at >= limits.SILENCE_SECONDS or len(page.unsent) > limits.UNSENT_BYTES:
            page.unsent.clear()
            self.end(page)
            return
        WINDOW_PRIORITY.wait_for_frame()
        if frame := page.phone.frame():
            page.send(frame)
        if now - page.pinged_at >= limits.PING_SECONDS:
            page.pinged_at = now
            page.send({"ping": 1})

    def _touched_at(self, token: str) -> float:
        return self._pages[token].touched_at if token in self._pages else -1

    def _mark(self, token: str) -> None:
        self._due.add(token)
        self._wake.set()

    def _mark_all(self) -> None:
        self._due |= self._phones.keys()
        self._wake.set()

    def _table_has_news(self) -> None:
        """On the network thread. All are due at once, so that whoever pressed is drawn first."""
        with suppress(RuntimeError):  # The server has closed.
            self._loop.call_soon_threadsafe(self._mark_all)

    def _make_room(self) -> bool:
        """A phone that has not joined makes way, so that nobody can fill the list with those."""
        if len(self._phones) >= limits.PHONES:
            idle = [token for token, phone in self._phones.items() if not phone.link]
            if not idle:
                return False
            self._forget(min(idle, key=self._touched_at))
        return True

    def _forget(self, token: str) -> None:
        if page := self._pages.get(token):
            self.end(page)
        if phone := self._phones.pop(token, None):
            try:
                phone.close()
            except Exception:
                # Raised any further, it would stop the drawing of every phone.
                log.exception("A phone's screen failed to close")
