"""A guest written from docs/protocol.md, deal.md, game-data.md and files.md. It plays at random.

It uses none of Lantable's code, so it stops working when those pages stop being true.
"""

import hashlib
import os
import random
import socket
import ssl
import struct
import time
import zlib
from dataclasses import dataclass, field

import msgpack

BEAT_SECONDS = 0.75
VERSIONS = {"cheers": [1], "daters": [1]}
PREAMBLE = b"\x89LANTABLE\r\n\x00\x01"
CHEERS_DECK = [[2] * 5] * 5
DATERS_YIN = [10, 9, 9, 2, 2, 2, 5, 0, 3, 1, 1, 1, 1]
DATERS_YANG = [15, 5, 0, 2, 1, 2, 0, 3, 0, 3, 3, 2, 3]
DATERS_DECK = [list(row) for row in zip(DATERS_YIN, DATERS_YANG, strict=True)]
SIDES = {"auto": None, "men": 0, "women": 1, "matchmaker": 2}


class Broken(Exception):
    """The host did not do what the pages say."""


def require(condition, what):
    if not condition:
        raise Broken(what)


def digest(purpose, *parts):
    return hashlib.sha256(msgpack.packb(["lantable", purpose, *parts])).digest()


def picked(room, key):
    return [member.get("picks", {}).get(key, "auto") for member in room["seats"]]


def cheers_options(room, previous):
    choices = room.get("choices", {})
    variant = choices.get("variant", "classic")
    count = {"two": 2, "three": 3}[choices.get("teams", "two")]
    wishes = picked(room, "master") if variant == "master" else []
    volunteers = [seat for seat, wish in enumerate(wishes) if wish == "yes"]
    teams, masters = [], []
    if variant != "masquerade":
        teams = cheers_teams(picked(room, "team"), count, volunteers)
    if variant == "master":
        led = {teams[seat]: seat for seat in volunteers}
        masters = [led.get(team, teams.index(team)) for team in range(count)]
    return [variant, len(room["seats"]), count, teams, masters, room.get("deck", CHEERS_DECK)]


def cheers_teams(picks, count, volunteers):
    teams = [None if pick == "auto" else "abc".index(pick) for pick in picks]
    q, r = divmod(len(teams), count)

    def rank(team, seat):
        size = teams.count(team)
        larger = sum(teams.count(other) > q for other in range(count))
        has_room = size < q or (size == q and larger < r)
        rival = seat in volunteers and any(teams[other] == team for other in volunteers)
        return not has_room, rival, size, team

    for seat in [*volunteers, *range(len(teams))]:
        if teams[seat] is None:
            teams[seat] = min(rank(team, seat) for team in range(count))[-1]
    return teams


def daters_options(room, previous):
    choices = room.get("choices", {})
    sides = [SIDES[pick] for pick in picked(room, "side")]
    for seat, side in enumerate(sides):
        if side is None:
            sides[seat] = 0 if sides.count(0) <= sides.count(1) else 1
    matchmaker = choices.get("matchmaker", "auto")
    lot = matchmaker == "lot" or (matchmaker == "auto" and len(sides) % 2 == 1 and 2 not in sides)
    first = None
    if previous is not None and not lot and 2 not in sides:
        _, ring, started, *_ = msgpack.unpackb(previous)
        first = ring[(ring.index(started) + 1) % len(ring)]
    return [
        sides,
        lot,
        choices.get("zodiac", "off") == "on",
        choices.get("seating", "alternate") == "alternate",
        int(choices.get("objection", "8")),
        first,
        room.get("deck", DATERS_DECK),
    ]


OPTIONS = {"cheers": cheers_options, "daters": daters_options}


def record_entries(file):
    require(file.startswith(PREAMBLE), "not a record")
    at, entries = len(PREAMBLE), []
    while at < len(file):
        size, checksum, head_checksum = struct.unpack_from(">III", file, at)
        payload = file[at + 12 : at + 12 + size]
        require(zlib.crc32(file[at : at + 8]) == head_checksum, "a damaged entry")
        require(zlib.crc32(payload) == checksum, "a damaged entry")
        entries.append(msgpack.unpackb(payload))
        at += 12 + size + 1
    return entries


@dataclass
class Game:
    """What this guest saw and did in one game."""

    seat: int
    options: list
    terms: bytes
    host_commitment: bytes
    value: bytes = field(default_factory=lambda: os.urandom(32))
    commitments: list | None = None
    answers: dict = field(default_factory=dict)
    winners: list | None = None
    record: list | None = None

    @property
    def commitment(self):
        return digest("commitment", self.terms, self.seat, self.value)

    def check_record(self):
        opening, *moves = self.record
        deal = opening["deal"]
        terms = digest("terms", opening["game"], opening["rules_version"], opening["options"])
        require(terms == self.terms, "other terms")
        require(deal["values"][self.seat] == self.value, "our value was left out")
        promises = [(None, deal["host_value"], self.host_commitment)]
        promises += [(seat, it, self.commitments[seat]) for seat, it in enumerate(deal["values"])]
        for seat, value, promised in promises:
            kept = value is None or digest("commitment", terms, seat, value) == promised
            require(kept, "a broken commitment")
        seed = digest("seed", terms, deal["host_value"], deal["values"])
        require(seed == opening["seed"], "another seed")
        ours = {
            step: action
            for step, move in enumerate(moves)
            for seat, action in move["answers"]
            if seat == self.seat
        }
        # The only person at a table is not waited for when they have no choice.
        require(self.answers.items() <= ours.items(), "other moves")


class Guest:
    def __init__(self, address, name, *, password="", picks=None, versions=VERSIONS, patience=90):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self._socket = context.wrap_socket(socket.create_connection(address, patience))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._give_up = time.monotonic() + patience
        self._next_beat = 0
        self._buffer = b""
        self._rng = random.Random(name)
        self._games = {}
        self.room = None
        self._send(
            "hello",
            protocol=1,
            token=os.urandom(32),
            run=self._rng.randrange(2**31),
            name=name,
            password=password,
            versions=versions,
        )
        self.member = self._until("welcome")["member"]
        for key, value in (picks or {}).items():
            self._send("pick", member=self.member, key=key, value=value)
        self._send("ready", ready=True)
        while not (self.room and self.room["seats"][self._seat()].get("ready")):
            self._until("room")

    def play(self):
        """Plays the next game to its end, and checks its record."""
        recorded = self._until("recorded")
        game = self._games[recorded["game"]]
        game.record = record_entries(recorded["file"])
        self._send("settled", game=recorded["game"])
        game.check_record()
        return game

    def close(self):
        self._socket.close()

    def _seat(self):
        return [member["id"] for member in self.room["seats"]].index(self.member)

    def _until(self, tag):
        while True:
            message = self._receive()
            self._handle(message)
            if message["t"] == tag:
                return message

    def _handle(self, message):
        match message:
            case {"t": "room"}:
                self.room = message
            case {"t": "frozen", "game": number}:
                self._commit(number, message)
            case {"t": "committed", "game": number, "commitments": commitments}:
                game = self._games[number]
                require(commitments[game.seat] == game.commitment, "our commitment was left out")
                game.commitments = commitments
                self._send("reveal", game=number, value=game.value)
            case {"t": "update", "game": number, "outcome": [winners, _]}:
                self._games[number].winners = winners
            case {"t": "update", "game": number, "step": step, "options": options}:
                self._answer(number, step, options, message)
            case {"t": "goodbye" | "refusal", "reason": {"key": key}}:
                self.close()
                raise Broken(key)

    def _commit(self, number, frozen):
        name = self.room["game"]
        options = OPTIONS[name](self.room, frozen.get("previous"))
        terms = digest("terms", name, self.room.get("rules_version", 1), options)
        game = self._games[number] = Game(self._seat(), options, terms, frozen["commitment"])
        self._send("commit", game=number, commitment=game.commitment)

    def _answer(self, number, step, options, update):
        game = self._games[number]
        _, asked, _, _ = update["decision"]
        require(update["view"][0] == game.seat and game.seat in asked, "another seat's question")
        if not update.get("answered"):
            game.answers[step] = self._rng.choice(options)
            self._send("answer", game=number, step=step, action=game.answers[step])

    def _send(self, tag, **fields):
        payload = msgpack.packb(dict(sorted({"t": tag, **fields}.items())))
        self._socket.sendall(struct.pack(">I", len(payload)) + payload)

    def _receive(self):
        (size,) = struct.unpack(">I", self._read(4))
        return msgpack.unpackb(self._read(size))

    def _read(self, size):
        while len(self._buffer) < size:
            now = time.monotonic()
            require(now < self._give_up, "the table took too long")
            if now >= self._next_beat:
                self._next_beat = now + BEAT_SECONDS
                self._send("beat")
            self._socket.settimeout(self._next_beat - now)
            try:
                data = self._socket.recv(65536)
            except TimeoutError:
                continue
            require(data, "the host hung up")
            self._buffer += data
        data, self._buffer = self._buffer[:size], self._buffer[size:]
        return data
