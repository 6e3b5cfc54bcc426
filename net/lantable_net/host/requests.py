"""What each request does to a table, and who may make it when."""

from typing import assert_never

from lantable_net.host.state import Person
from lantable_net.host.table import Table
from lantable_net.protocol import messages as m
from lantable_net.protocol.game_codec import find_game
from lantable_net.protocol.settings import check_choices, check_level
from lantable_rules.game import Seat
from lantable_rules.reason import Refused, because

_BETWEEN_GAMES = ("lobby", "over")


def for_oneself(
    table: Table, person: Person, request: m.Rename | m.Sit | m.Ready | m.Leave, now: float
) -> None:
    match request:
        case m.Rename(name):
            table.lobby.rename(person, name)
        case m.Sit(seated):
            table.lobby.sit(table.game, person, seated)
        case m.Ready(ready):
            person.ready = ready
        case m.Leave():
            table.dismiss(person, because("net.left"), now, tell_later=False)


def pick(table: Table, request: m.Pick) -> None:
    _require_phase(table, *_BETWEEN_GAMES)
    person = table.lobby.person(request.member)
    check_choices(table.game, [{request.key: request.value}], {}, None)
    person.picks[request.key] = request.value


def as_host(table: Table, request: m.HostRequest, now: float) -> None:
    lobby, game = table.lobby, table.game
    match request:
        case m.ChooseGame(name):
            _require_phase(table, *_BETWEEN_GAMES)
            table.to_lobby(find_game(table.games, name))
        case m.Choose(key, value):
            _require_phase(table, *_BETWEEN_GAMES)
            check_choices(game, [], {key: value}, None)
            lobby.choices[key] = value
        case m.UseDeck(deck):
            _require_phase(table, *_BETWEEN_GAMES)
            check_choices(game, [], {}, deck)
            lobby.deck = deck
        case m.SetTimer(seconds):
            table.set_timer(seconds, now)
        case m.SetPassword(password):
            lobby.set_password(password)
        case m.Reseat(member, seat):
            _require_phase(table, "lobby")
            lobby.reseat(lobby.person(member), seat)
        case m.AddBot(level):
            _require_phase(table, "lobby")
            lobby.add_bot(game, level)
        case m.SetLevel(member, level):
            _set_level(table, lobby.person(member), level)
        case m.Remove(member):
            _remove(table, lobby.person(member), now)
        case m.Start():
            _require_phase(table, *_BETWEEN_GAMES)
            table.start(now)
        case m.ToLobby():
            # Never in mid-deal: a deal that is thrown away must have been seen.
            _require_phase(table, "lobby", "playing", "over")
            table.to_lobby(game)
        case m.Pause(paused):
            _require_phase(table, "playing")
            table.pause(paused, now)
        case m.Cover(seat):
            table.cover(_absentee(table, seat), now)
        case m.HandOver(seat, member):
            _hand_over(table, seat, lobby.person(member), now)
        case _:
            assert_never(request)


def _require_phase(table: Table, *phases: str) -> None:
    if table.lobby.phase in phases:
        return
    if table.lobby.phase in ("dealing", "playing"):
        raise Refused(because("net.not_during_game"))
    raise Refused(because("net.only_in_lobby" if "lobby" in phases else "net.no_game"))


def _set_level(table: Table, person: Person, level: str) -> None:
    if person.level is None:
        raise Refused(because("net.not_a_bot"))
    check_level(table.game, level)
    person.level = level


def _remove(table: Table, person: Person, now: float) -> None:
    if person.host:
        raise Refused(because("net.host_stays"))
    if person.level is not None:
        _require_phase(table, *_BETWEEN_GAMES)
    table.dismiss(person, because("net.removed"), now, tell_later=True)


def _absentee(table: Table, seat: Seat) -> Person:
    _require_phase(table, "playing")
    if seat not in range(len(table.lobby.seats)):
        raise Refused(because("net.no_such_seat"))
    person = table.lobby.seats[seat]
    if person.shown(table.lines.of_member).present:
        raise Refused(because("net.not_absent", name=person.name))
    return person


def _hand_over(table: Table, seat: Seat, heir: Person, now: float) -> None:
    _absentee(table, seat)
    if heir not in table.lobby.spectators or heir.id not in table.lines.of_member:
        raise Refused(because("net.not_a_spectator", name=heir.name))
    table.hand_over(seat, heir, now)
