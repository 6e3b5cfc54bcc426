"""What must hold for any bytes at all. Hypothesis and atheris both drive these."""

import logging
from contextlib import contextmanager, suppress
from functools import cache
from zlib import crc32

from lantable_net.guest.guest import Guest
from lantable_net.host.host import Host
from lantable_net.host.save_format import describe_save
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import HEADER_BYTES, frame
from lantable_net.protocol.events import Opened, Origin, Received, Tick
from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.serialization import dumps
from lantable_net.record.game_record import read_record, verify
from lantable_net.record.journal import PREAMBLE, read_journal
from lantable_rules import Refused
from lantable_rules.catalog import GAMES
from tests.net.world import World

SEPARATOR = b"\xc1\xc1"
"""Never the start of a msgpack value. Inputs are payloads joined by it, with no checksums."""


class _Raise(logging.Handler):
    def emit(self, record):
        if record.exc_info:
            raise AssertionError("a fault was caught only by the last resort") from record.exc_info[
                1
            ]


@contextmanager
def _no_faults():
    logger, handler = logging.getLogger("lantable_net"), _Raise()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


@cache
def _tables():
    """For each game, a table a few moves in: its save, its players, and the save in the lobby."""
    tables = []
    for game in GAMES.values():
        world = World().open(game.id)
        clients = world.gather(game.players[0])
        in_lobby = world.disk
        clients[0].ask(m.Start())
        world.play(3)
        clients[1].ask(m.Say("hi"))
        tables.append((world, clients, in_lobby))
    return tables


def wire(data):
    """The payloads go to a guest, and from the hosting player to a lobby and to a game."""
    stream = b"".join(map(frame, data.split(SEPARATOR)))
    world, _, in_lobby = _tables()[len(data) % len(_tables())]
    hello = frame(dumps(m.Hello(m.PROTOCOL, bytes(32), 0, "Fuzz")))
    with _no_faults():
        guest = Guest("Fuzz", entropy=bytes)
        guest.handle(Opened(1), 0)
        guest.handle(Received(1, stream), 0)
        for saved in (in_lobby, world.disk):
            host = Host.resume(saved, entropy=bytes)
            for signal in (Opened(1, origin=Origin.HOSTING), Received(1, hello + stream)):
                host.handle(signal, 0)
            host.handle(Opened(2), 0)
            host.handle(Received(2, data), 0)


def record(data):
    """As a file, and as the payloads of a file whose checksums are all right."""
    for file in (PREAMBLE + data, PREAMBLE + b"".join(map(_sealed, data.split(SEPARATOR)))):
        with suppress(Refused):
            verify(read_record(file))
        with suppress(Refused):
            describe_save(file)
        try:
            host = Host.resume(file, entropy=bytes)
        except Refused:
            continue
        host.handle(Tick(), 0)
        host.handle(Tick(), 1000)


@cache
def wire_samples():
    """Lists of real payloads to start from."""
    samples = []
    for world, clients, _ in _tables():
        samples.append([data[HEADER_BYTES:] for _, data in clients[1].sent])
        now = world.asked()[0].position
        action = game_codec(now.game).actions.pack_one(now.options[0])
        requests = [
            m.Answer(now.number, now.step, action),
            m.Pause(True),
            m.Cover(1),
            m.SetTimer(9),
        ]
        requests += [
            m.ToLobby(),
            m.UseDeck(now.game.deck.default),
            m.AddBot("normal"),
            m.Sit(False),
        ]
        requests += [m.Reseat(2, 0), m.Pick(1, "team", "a"), m.Remove(2), m.Say("hi"), m.Start()]
        samples.append([dumps(request) for request in requests])
    return samples


@cache
def record_samples():
    files = [file for world, _, in_lobby in _tables() for file in (world.disk, in_lobby)]
    return [[dumps(value) for value in read_journal(file).entries] for file in files]


def _sealed(payload):
    head = len(payload).to_bytes(4, "big") + crc32(payload).to_bytes(4, "big")
    return head + crc32(head).to_bytes(4, "big") + payload + b"\n"
