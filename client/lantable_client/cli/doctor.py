"""`lantable doctor`: tries what a party needs of this machine, and says what to do if it fails."""

import asyncio
import os
import secrets
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ipaddress import ip_address
from typing import NamedTuple

from lantable_client.cli.terminal import columns, say, terminal_words
from lantable_net.discovery.advertiser import Advertiser
from lantable_net.discovery.browser import Browser
from lantable_net.protocol.events import Listing
from lantable_net.storage.files import write_private
from lantable_net.storage.paths import home, log_folder
from lantable_net.transport.addresses import USUAL_PORT
from lantable_net.transport.interfaces import Ip, adapters, addresses_to_show, check_bind
from lantable_net.transport.listener import open_port
from lantable_net.transport.loop import cancel_task, network_loop, run_cleanup, spawn
from lantable_rules.reason import Reason, Refused, because

MDNS_SECONDS = 4.0


class Finding(NamedTuple):
    good: bool
    detail: Reason | str


def doctor(args: Namespace) -> int:
    words, ip = terminal_words(args.lang), check_bind(args.bind)
    findings = {
        "cli.doctor.display": _display(),
        "cli.doctor.audio": _audio(),
        "cli.doctor.home": _home(),
        "cli.doctor.interfaces": _interfaces(ip),
        "cli.doctor.port": _port(ip),
        "cli.doctor.mdns": _mdns(ip),
    }
    rows = [
        (
            words(subject),
            words("cli.doctor.good" if good else "cli.doctor.bad"),
            detail if isinstance(detail, str) else words.reason(detail),
        )
        for subject, (good, detail) in findings.items()
    ]
    say(*columns(rows, left=3), "", words("cli.doctor.beyond"))
    say(words("cli.doctor.log", path=log_folder()))
    return 0 if all(finding.good for finding in findings.values()) else 1


def _display() -> Finding:
    import pygame

    from lantable_client.app.window import open_display

    try:
        with _without_stderr():
            open_display()
    except Refused:
        return Finding(False, because("cli.doctor.no_display"))
    sizes = ", ".join(f"{width}x{height}" for width, height in pygame.display.get_desktop_sizes())
    return Finding(True, f"{pygame.display.get_driver()}, {sizes}")


def _audio() -> Finding:
    import pygame

    try:
        with _without_stderr():
            pygame.mixer.init()
    except (pygame.error, NotImplementedError):
        return Finding(False, because("cli.doctor.no_audio"))
    return Finding(True, pygame.mixer.get_driver())


@contextmanager
def _without_stderr() -> Iterator[None]:
    """ALSA and its kind print a page of their own while they look for a device."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


def _home() -> Finding:
    probe = home() / f".doctor-{secrets.token_hex(4)}"
    try:
        write_private(probe, b"Lantable")
        probe.unlink()
    except OSError as error:
        detail = error.strerror or type(error).__name__
        return Finding(False, because("cli.doctor.no_home", path=str(home()), detail=detail))
    return Finding(True, str(home()))


def _interfaces(bind: Ip | None) -> Finding:
    found = adapters(bind)
    ips = [ip for ip in addresses_to_show(found) if bind or not ip.is_loopback]
    addresses = ", ".join(map(str, ips))
    if not ips:
        return Finding(False, because("cli.doctor.no_network"))
    if not bind and all(adapter.virtual for adapter in found if set(adapter.ips) & set(ips)):
        return Finding(False, because("cli.doctor.only_virtual", addresses=addresses))
    return Finding(True, addresses)


def _port(bind: Ip | None) -> Finding:
    try:
        for listening in open_port(bind, USUAL_PORT, or_any=False):
            listening.close()
    except Refused:
        return Finding(False, because("cli.doctor.port_taken", port=USUAL_PORT))
    return Finding(True, because("cli.doctor.port_free", port=USUAL_PORT))


def _mdns(bind: Ip | None) -> Finding:
    fingerprint = secrets.token_hex(32)
    # It names no game, so anyone who glimpses it is not offered a seat.
    listing = Listing("lantable doctor", "", "over", players=0, capacity=0, locked=True)
    advertiser = Advertiser(fingerprint, USUAL_PORT, bind, listing)

    async def advertise() -> asyncio.Task[None]:
        return spawn(advertiser.networks.run())

    advertising = asyncio.run_coroutine_threadsafe(advertise(), network_loop()).result()
    deadline, seen = time.monotonic() + MDNS_SECONDS, False
    try:
        with closing(Browser(str(bind) if bind else None)) as browser:
            while not seen and time.monotonic() < deadline:
                time.sleep(0.05)
                # With no network it still finds itself on loopback, which is of no use to anyone.
                seen = any(
                    bind or not ip_address(address).is_loopback
                    for table in browser.tables()
                    if table.fingerprint == fingerprint
                    for address in table.addresses
                )
    finally:
        run_cleanup(cancel_task(advertising))
    if seen:
        return Finding(True, because("cli.doctor.found_itself"))
    return Finding(False, because("cli.doctor.no_mdns"))
