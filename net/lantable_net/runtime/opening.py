"""Opens a table on this machine: a new one, a saved one, or another host's."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from lantable_net.guest.takeover.candidacy import Inheritance
from lantable_net.host.host import Host
from lantable_net.host.moving import moved_save
from lantable_net.runtime.hosted_table import NO_NAME, HostedTable, ListeningPort
from lantable_net.storage.files import HeldFile, read_file, remove, write_private
from lantable_net.storage.library import hold_save, new_save_path, tidy_saves
from lantable_net.transport.addresses import USUAL_PORT, check_port
from lantable_net.transport.identity import Identity, new_identity, server_context
from lantable_net.transport.interfaces import check_bind
from lantable_net.transport.listener import open_port
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Refused, because
from lantable_rules.setup import Deck


def host_table(
    game: str,
    name: str,
    *,
    player: str | None,
    bind: str | None = None,
    port: int | None = None,
    network: bool = True,
    pace: float = 1.0,
    password: str = "",
    bots: Sequence[str] = (),
    choices: Mapping[str, str] | None = None,
    deck: Deck | None = None,
    timer: int | None = None,
    start_at: int | None = None,
) -> HostedTable:
    """With no `player` the table is headless, and its link only watches. Raises `Refused`."""
    with ExitStack() as undo:
        listening, identity = None, b""
        if network:
            listening, identity = _open_port(bind, port, None, undo)
        host = Host.new(
            game,
            name,
            entropy=os.urandom,
            identity=identity,
            pace=pace,
            password=password,
            bots=bots,
            choices=choices or {},
            deck=deck,
            timer=timer,
            start_at=start_at,
        )
        tidy_saves()
        file = hold_save(new_save_path(), undo)
        table = HostedTable(host, file, listening, player, sit=player is not None)
        undo.pop_all()
    return table


def resume_table(
    path: Path,
    *,
    bind: str | None = None,
    port: int | None = None,
    pace: float = 1.0,
    headless: bool = False,
) -> HostedTable:
    """Raises `Refused`, and then leaves the file as it was."""
    read_file(path)  # Nothing is locked beside a path that names no file.
    with ExitStack() as undo:
        file = hold_save(path, undo)
        host = Host.resume(read_file(path), entropy=os.urandom, pace=pace)
        return _reopen(host, file, bind, port, undo, headless=headless)


def _reopen(
    host: Host,
    file: HeldFile,
    bind: str | None,
    port: int | None,
    undo: ExitStack,
    *,
    headless: bool,
    seat_state: bytes | None = None,
) -> HostedTable:
    listening = None
    if host.identity:
        listening, _ = _open_port(bind, port, Identity.unpack(host.identity), undo)
    player = None if headless else host.player or NO_NAME
    table = HostedTable(host, file, listening, player, sit=False, seat_state=seat_state)
    undo.pop_all()
    return table


def inherit_table(
    inheritance: Inheritance, bind: str | None, pace: float, *, headless: bool
) -> HostedTable:
    """Resumes another host's table on this machine. Raises `Refused`."""
    save, epoch, key, seat_state = inheritance
    path, data = new_save_path(), moved_save(save, GAMES, epoch, key, headless=headless)
    try:
        write_private(path, data)
    except OSError:
        # A host who hands over can keep the table. After a takeover, unsaved is better than lost.
        if inheritance.handed_over:
            raise Refused(because("link.cannot_host_unsaved")) from None
    with ExitStack() as undo:
        undo.callback(remove, path)  # Its last host still has the table, or the other holders do.
        host = Host.resume(data, entropy=os.urandom, pace=pace)
        file = hold_save(path, undo)
        return _reopen(host, file, bind, None, undo, headless=headless, seat_state=seat_state)


def _open_port(
    bind: str | None, port: int | None, identity: Identity | None, undo: ExitStack
) -> tuple[ListeningPort, bytes]:
    ip = check_bind(bind)
    if port is None:
        sockets = open_port(ip, identity.port if identity else USUAL_PORT, or_any=True)
    else:
        sockets = open_port(ip, port and check_port(port), or_any=False)
    for sock in sockets:
        undo.enter_context(sock)
    port = int(sockets[0].getsockname()[1])
    identity = identity or new_identity(port)
    listening = ListeningPort(ip, sockets, port, identity.fingerprint, server_context(identity))
    return listening, identity.pack()
