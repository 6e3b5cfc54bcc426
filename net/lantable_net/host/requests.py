"""Who may ask for what and when, and what each request then does."""

from enum import Enum, auto
from typing import assert_never

from lantable_net.host.chat import Chat
from lantable_net.host.connections import Connection
from lantable_net.host.person import Person
from lantable_net.host.phases import ALWAYS, BETWEEN_GAMES, UNDER_WAY, AnyPhase, Lobby, Over
from lantable_net.host.playing import Playing
from lantable_net.host.table import Table
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Origin
from lantable_net.protocol.game_codec import find_game
from lantable_net.protocol.settings import check_choices, check_level
from lantable_rules.game import Seat
from lantable_rules.reason import Refused, because


class Who(Enum):
    ANYONE = auto()
    SELF_OR_HOST = auto()
    """The member that the request names, or the host."""
    HOST = auto()


PERMISSIONS: dict[type[m.Request], tuple[Who, tuple[type[AnyPhase], ...]]] = {
    m.Answer: (Who.ANYONE, (Playing, Over)),
    m.AskTakeBack: (Who.ANYONE, (Playing,)),
    m.Leave: (Who.ANYONE, ALWAYS),
    m.Prefer: (Who.ANYONE, ALWAYS),
    m.React: (Who.ANYONE, ALWAYS),
    m.Ready: (Who.ANYONE, ALWAYS),
    m.Rename: (Who.ANYONE, ALWAYS),
    m.Say: (Who.ANYONE, ALWAYS),
    m.Sit: (Who.ANYONE, ALWAYS),
    # These three may cross the end of a game on their way, and then mean nothing.
    m.Seen: (Who.ANYONE, ALWAYS),
    m.VoteTakeBack: (Who.ANYONE, ALWAYS),
    m.Wait: (Who.ANYONE, ALWAYS),
    m.Pick: (Who.SELF_OR_HOST, BETWEEN_GAMES),
    m.AddBot: (Who.HOST, (Lobby,)),
    m.Choose: (Who.HOST, BETWEEN_GAMES),
    m.ChooseGame: (Who.HOST, BETWEEN_GAMES),
    m.Cover: (Who.HOST, (Playing,)),
    m.HandOver: (Who.HOST, (Playing,)),
    m.NameSpare: (Who.HOST, ALWAYS),
    m.Pause: (Who.HOST, (Playing,)),
    m.Readmit: (Who.HOST, ALWAYS),
    m.Remove: (Who.HOST, ALWAYS),
    m.Reseat: (Who.HOST, (Lobby,)),
    m.SetLevel: (Who.HOST, ALWAYS),
    m.SetPace: (Who.HOST, ALWAYS),
    m.SetPassword: (Who.HOST, ALWAYS),
    m.SetQuickWindows: (Who.HOST, ALWAYS),
    m.SetTakeBacks: (Who.HOST, ALWAYS),
    m.SetTimer: (Who.HOST, ALWAYS),
    m.ShowReview: (Who.HOST, (Over,)),
    m.Start: (Who.HOST, BETWEEN_GAMES),
    # Never in mid-deal: a deal that is thrown away must have been seen.
    m.ToLobby: (Who.HOST, (Lobby, Playing, Over)),
    m.UseDeck: (Who.HOST, BETWEEN_GAMES),
}


def check_permission(
    table: Table, connection: Connection, person: Person, request: m.Request
) -> None:
    who, phases = PERMISSIONS[type(request)]
    if connection.origin is Origin.ONLOOKER:
        raise Refused(because("net.only_watching"))
    own = who is Who.SELF_OR_HOST and getattr(request, "member", None) == person.id
    if not (who is Who.ANYONE or own or connection.origin is Origin.HOSTING):
        raise Refused(because("net.host_only"))
    if isinstance(table.phase, phases):
        return
    if Lobby not in phases:
        raise Refused(because("net.no_game"))
    under_way = isinstance(table.phase, UNDER_WAY)
    raise Refused(because("net.not_during_game" if under_way else "net.only_in_lobby"))


def grant(table: Table, chat: Chat, person: Person, request: m.Request, now: float) -> None:
    state, game, phase = table.state, table.game, table.phase
    match request:
        case m.Answer() | m.Seen() | m.Wait() | m.AskTakeBack() | m.VoteTakeBack():
            if isinstance(phase, Playing):
                phase.receive(person, request, now)
            elif isinstance(request, m.Answer):
                raise Refused(because("rules.game_over"))
        case m.Prefer(full_time, intro, hide_secrets):
            person.quick, person.intro, person.hides_secrets = not full_time, intro, hide_secrets
        case m.Say() | m.React():
            chat.speak(person, request, now)
        case m.Rename(name):
            state.rename(person, name)
        case m.Sit(seated):
            state.sit(game, person, seated, late=not isinstance(phase, Lobby))
            if isinstance(phase, Lobby):
                state.reset_to_lobby(game)
        case m.Ready(ready):
            person.ready = ready
        case m.Leave():
            table.dismiss(person, because("net.left"), tell_later=False)
        case m.Pick(member, key, value):
            picks = state.person(member).picks
            check_choices(game, [{key: value}], {}, None)
            picks[key] = value
        case m.ChooseGame(name):
            _choose_game(table, name)
        case m.Choose(key, value):
            check_choices(game, [], {key: value}, None)
            state.choices[key] = value
        case m.UseDeck(deck):
            check_choices(game, [], {}, deck)
            state.deck = deck
        case m.SetTimer(seconds):
            state.set_timer(seconds)
            if isinstance(phase, Playing):
                phase.apply_timer(now)
        case m.SetPassword(password):
            state.set_password(password)
        case m.Reseat(member, seat):
            state.reseat(state.person(member), seat)
        case m.AddBot(level):
            state.add_bot(game, level)
        case m.SetLevel(member, level):
            _set_level(table, state.person(member), level)
        case m.Remove(member, if_absent, heir):
            same = None if heir is None else state.person(heir)
            _remove(table, state.person(member), same, if_absent=if_absent)
        case m.Start():
            table.start(now)
        case m.ToLobby():
            table.to_lobby(game)
        case m.Pause(paused):
            table.pause(paused, now)
        case m.Cover(seat):
            _absentee(table, seat).covered = True
        case m.HandOver(seat, member):
            _hand_over(table, seat, state.person(member), now)
        case m.SetPace(seconds):
            state.pace = seconds
        case m.SetQuickWindows(on):
            state.quick_windows = on
        case m.SetTakeBacks(on):
            state.take_backs = on
        case m.NameSpare(spare):
            state.spare = None if spare is None else state.person(spare).id
        case m.Readmit():
            state.readmit()
        case m.ShowReview(step):
            table.review = step
        case _:
            assert_never(request)


def _choose_game(table: Table, name: str) -> None:
    game, state = find_game(table.config.games, name), table.state
    if table.shared_rules(name) is None:
        raise Refused(because("net.guest_lacks_game"))
    table.to_lobby(game)
    if before := state.set_aside.pop(name, None):
        check_choices(game, [], *before)  # It may have come from a save.
        state.choices, state.deck = before


def _set_level(table: Table, person: Person, level: str) -> None:
    if person.level is None:
        raise Refused(because("net.not_a_bot"))
    check_level(table.game, level)
    person.level = level


def _remove(table: Table, person: Person, heir: Person | None, *, if_absent: bool) -> None:
    if person.host:
        raise Refused(because("net.host_stays"))
    if person.level is not None and isinstance(table.phase, UNDER_WAY):
        raise Refused(because("net.not_during_game"))
    if (connection := table.connections.of_member.get(person.id)) is not None:
        if if_absent:
            raise Refused(because("net.not_absent", name=person.name))
        table.state.ban(connection.peer, person.token)
    why = because("net.seat_given" if heir else "net.removed")
    table.dismiss(person, why, tell_later=bool(heir) or not if_absent)
    if heir:
        table.state.carry_over(person, heir)


def _absentee(table: Table, seat: Seat) -> Person:
    if seat not in range(len(table.state.seats)):
        raise Refused(because("net.no_such_seat"))
    person = table.state.seats[seat]
    if person.shown(table.game, table.connections.of_member).present:
        raise Refused(because("net.not_absent", name=person.name))
    return person


def _hand_over(table: Table, seat: Seat, heir: Person, now: float) -> None:
    if seat not in range(len(table.state.seats)) or table.state.seats[seat].level is None:
        _absentee(table, seat)
    if heir not in table.connections.among(table.state.spectators):
        raise Refused(because("net.not_a_spectator", name=heir.name))
    table.state.hand_over(seat, heir)
    if isinstance(table.phase, Playing):
        table.phase.question.reopen_for(seat, only_stand_in=False)
    table.catch_up(heir, now)
