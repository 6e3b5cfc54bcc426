"""Answers the page's requests: its files, its hello, its stream of frames and its input.

A streamed response and POSTs, because an iPhone refuses a WebSocket under our certificate.
"""

import asyncio
import gzip
import ipaddress
import secrets
from contextlib import suppress
from typing import TypeVar

import msgspec
from aiohttp import web

from lantable_client.web import inputs, limits
from lantable_client.web.address import plain_secret
from lantable_client.web.files import File, served_files
from lantable_client.web.pages import Page, Pages
from lantable_client.web.phone import language_of, page_texts
from lantable_client.web.sockets import Sockets
from lantable_net.protocol.limits import Buckets

T = TypeVar("T")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self';"
        " connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "Lantable",
}


class _Refusal(Exception):
    def __init__(self, status: int, why: str) -> None:
        self.status = status
        self.why = why


class Routes:
    def __init__(self, pages: Pages, sockets: Sockets, secret: str) -> None:
        self._pages = pages
        self._sockets = sockets
        self._secret = secret.encode()
        self._files = served_files()
        self._loop = asyncio.get_running_loop()
        self._requests = Buckets(limits.REQUEST_RATE)
        self._hellos = Buckets(limits.OPEN_RATE)

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            return await self._route(request)
        except _Refusal as refusal:
            response = web.Response(status=refusal.status, text=refusal.why, headers=_HEADERS)
            response.force_close()
            return response

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        client = _client(request)
        if not self._requests[client[0]].take(self._loop.time()):
            raise _Refusal(429, "Too many requests.")
        _check_origin(request)
        self._sockets.used(client)
        match request.method, request.rel_url.raw_path:
            case "GET" | "HEAD", path if path in self._files:
                return _file(request, self._files[path])
            case "POST", "/hello":
                return await self._hello(request, client[0])
            case "GET", "/frames":
                return await self._stream(request, self._page(request.query.get("ticket", "")))
            case "POST", "/input":
                batch = await _read(request, inputs.Batch)
                if not self._pages.hear(self._page(batch.ticket), batch.events):
                    raise _Refusal(429, "Too much input.")
                return web.Response(status=204, headers=_HEADERS)
        raise _Refusal(404, "There is no such page. Scan the code on the host's screen.")

    async def _hello(self, request: web.BaseRequest, peer: str) -> web.Response:
        if not self._hellos[peer].take(self._loop.time()):
            raise _Refusal(429, "Too many tries.")
        hello = await _read(request, inputs.Hello)
        status, ticket = 403, ""
        if secrets.compare_digest(plain_secret(hello.secret).encode(), self._secret):
            if not hello.token:
                raise _Refusal(400, "The message is malformed: it has no token.")
            page = self._pages.open(hello, peer)
            status, ticket = (200, page.ticket) if page else (503, "")
        language = language_of(hello)
        reply = {"ticket": ticket, "language": language, "texts": page_texts(language)}
        return web.json_response(reply, status=status, headers=_HEADERS)

    def _page(self, ticket: str) -> Page:
        if (page := self._pages.find(ticket)) is None:
            raise _Refusal(403, "That ticket is not, or no longer, valid.")
        return page

    async def _stream(self, request: web.BaseRequest, page: Page) -> web.StreamResponse:
        if page.streaming:
            raise _Refusal(403, "That ticket has been used.")
        page.streaming, client = True, _client(request)
        response = web.StreamResponse(headers={**_HEADERS, "Content-Type": "text/event-stream"})
        response.force_close()
        try:
            await response.prepare(request)
            while page.unsent or not page.ended:
                await page.news.wait()
                page.news.clear()
                data, page.unsent = bytes(page.unsent), bytearray()
                async with asyncio.timeout(limits.SILENCE_SECONDS):
                    await response.write(data)
                self._sockets.used(client)
        except OSError:  # A time-out is one.
            self._sockets.drop(client)
        finally:
            self._pages.end(page)
        return response


def _client(request: web.BaseRequest) -> tuple[str, int]:
    address = request.get_extra_info("peername") or ("", 0)
    return address[0], address[1]


def _check_origin(request: web.BaseRequest) -> None:
    """A name in `Host` could be any website's, pointed at this machine to read its answers."""
    host, own = request.headers.get("Host", ""), request.get_extra_info("sockname")
    name = host.partition("]")[0][1:] if host.startswith("[") else host.partition(":")[0]
    ours = False
    with suppress(ValueError, TypeError):
        ip = ipaddress.ip_address(own[0])
        ours = ip.is_loopback if name == "localhost" else ipaddress.ip_address(name) == ip
    if not ours:
        raise _Refusal(403, "Use the address on the host's screen.")
    origin = request.headers.get("Origin")
    if origin != f"{request.scheme}://{host}" and (origin or request.method == "POST"):
        raise _Refusal(403, "Only the table's own page may ask.")


async def _read(request: web.BaseRequest, kind: type[T]) -> T:
    length = request.content_length
    if length is None or length > limits.BODY_BYTES:
        raise _Refusal(413, f"A message must state its length, at most {limits.BODY_BYTES} bytes.")
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            return msgspec.json.decode(await request.content.read(), type=kind)
    except OSError:
        raise _Refusal(408, "The message did not arrive in time.") from None
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise _Refusal(400, "The message is malformed.") from None


def _file(request: web.BaseRequest, file: File) -> web.Response:
    headers = {
        **_HEADERS,
        "Cache-Control": "no-cache",
        "ETag": file.etag,
        "Vary": "Accept-Encoding",
    }
    if request.headers.get("If-None-Match") == file.etag:
        return web.Response(status=304, headers=headers)
    data = file.data
    if file.gzipped and "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    elif file.gzipped:
        data = gzip.decompress(data)
    return web.Response(body=data, headers={**headers, "Content-Type": file.type})
