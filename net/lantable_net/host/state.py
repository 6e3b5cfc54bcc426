"""Who is at the table and what they mean to play. This is the part of a table that is saved."""

import unicodedata
from collections.abc import Container, Sequence
from hmac import compare_digest
from typing import Any

from msgspec import Struct, field

from lantable_net.protocol import limits
from lantable_net.protocol.messages import (
    NO_GAME,
    CheckedGame,
    CheckedMember,
    Count,
    Member,
    MemberId,
)
from lantable_net.protocol.settings import (
    check_choices,
    check_level,
    configured,
    on_offer,
    usual_level,
)
from lantable_net.protocol.text import sendable, unique_name
from lantable_rules.game import AnyGame, Seat
from lantable_rules.reason import Reason, Refused, because
from lantable_rules.setup import Deck

AVATARS = 12
_BOT_NAMES = ("Bo", "Kai", "Mika", "Nori", "Pip", "Rio", "Suki", "Tao", "Uma", "Zed")
_SPARE_NAMES = ("Kiwi", "Mango", "Mochi", "Taro", "Boba", "Yuzu", "Tofu", "Coco", "Miso")
_DISMISSALS_KEPT = 32


class Person(Struct, omit_defaults=True, eq=False):
    """A guest or a bot."""

    id: CheckedMember
    name: str
    avatar: Count
    token: bytes = b""
    level: str | None = None
    host: bool = False
    ready: bool = False
    covered: bool = False
    wants_seat: bool = True
    gone: bool = False
    """Left for good, but keeps its place until the table is back in the lobby."""
    picks: dict[str, str] = field(default_factory=dict)
    wins: Count = 0

    def shown(
        self, game: AnyGame, connected: Container[MemberId], old: Container[MemberId] = ()
    ) -> Member:
        return Member(
            self.id,
            self.name,
            self.avatar,
            self.level,
            self.host,
            ready=self.ready or self.host or self.level is not None,
            present=self.level is not None or self.id in connected,
            covered=self.covered,
            picks=on_offer(self.picks, game.seat_settings),
            wins=self.wins,
            old_app=self.id in old,
        )


class TableState(Struct, omit_defaults=True):
    name: str
    game: str
    seats: list[Person] = field(default_factory=list)
    spectators: list[Person] = field(default_factory=list)
    choices: dict[str, str] = field(default_factory=dict)
    deck: Deck | None = None
    timer: Count | None = None
    password: str = ""
    seat_limit: Count | None = None
    unattended: bool = False
    """Nobody hosts, so the game starts by itself when the seats are full."""
    rules_version: Count = 1
    number: CheckedGame = NO_GAME
    """Of the latest deal."""
    games_played: Count = 0
    last_id: Count = 0
    last_view: bytes | None = None
    """How the last game ended, as a spectator saw it."""
    last_seats: tuple[int, ...] = ()
    dismissed: list[tuple[bytes, Reason]] = field(default_factory=list)
    """Tokens that no longer hold a place, and what to tell their owners."""

    @property
    def people(self) -> list[Person]:
        return self.seats + self.spectators

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.seats)

    def person(self, member: MemberId) -> Person:
        for person in self.people:
            if person.id == member and not person.gone:
                return person
        raise Refused(because("net.no_such_member"))

    def holder(self, token: bytes) -> Person | None:
        return next((p for p in self.people if compare_digest(p.token, token)), None)

    def seat_of(self, person: Person) -> Seat | None:
        return Seat(self.seats.index(person)) if person in self.seats else None

    def capacity(self, game: AnyGame) -> int:
        return self.seat_limit or game.players[-1]

    def add_guest(
        self, game: AnyGame, name: str, token: bytes, *, seat: bool, host: bool
    ) -> Person:
        """A new member, who watches until seated."""
        if seat and not host:
            self._check_free_seat(game)
        crowded = not seat and len(self.spectators) >= limits.SPECTATORS
        if not host and (crowded or len(self.people) >= limits.MEMBERS):
            raise Refused(because("net.too_many_spectators"))
        person = self._newcomer(name, _SPARE_NAMES)
        person.token, person.host, person.wants_seat = token, host, seat
        self.unattended &= not host
        return person

    def seat_newcomer(self, game: AnyGame, person: Person) -> None:
        if person.wants_seat and len(self.seats) < self.capacity(game):
            self._seat(person, 0 if person.host else len(self.seats))

    def add_bot(self, game: AnyGame, level: str) -> None:
        check_level(game, level)
        self._check_free_seat(game)
        bot = self._newcomer("", _BOT_NAMES)
        bot.level = level
        self._seat(bot, len(self.seats))

    def rename(self, person: Person, name: str) -> None:
        others = [other.name for other in self.people if other is not person]
        person.name = unique_name(name, others, (person.name,))

    def sit(self, game: AnyGame, person: Person, seated: bool) -> None:
        """For the next game."""
        if seated and person not in self.next_seats(game):
            self._check_free_seat(game)
        person.wants_seat = seated

    def reseat(self, person: Person, seat: Seat) -> None:
        if person not in self.seats or seat not in range(len(self.seats)):
            raise Refused(because("net.no_such_seat"))
        self.seats.remove(person)
        self.seats.insert(seat, person)

    def remove(self, person: Person, why: Reason | None = None, *, keep_seat: bool = False) -> None:
        """With a reason, the person is told it if they come back."""
        if why is not None and person.token:
            self.dismissed = [*self.dismissed[1 - _DISMISSALS_KEPT :], (person.token, why)]
        if person in self.spectators:
            self.spectators.remove(person)
        elif keep_seat:
            person.token, person.gone = b"", True
        else:
            self.seats.remove(person)

    def hand_over(self, seat: Seat, heir: Person) -> None:
        owner = self.seats.pop(seat)
        self.spectators.append(owner)
        self.remove(owner, because("net.seat_given"))
        heir.picks, heir.wants_seat, heir.ready = owner.picks, True, True
        self._seat(heir, seat)

    def choose_game(self, game: AnyGame) -> None:
        if game.id != self.game:
            self.game, self.choices, self.deck = game.id, {}, None
            self.seat_limit = self.last_view = None
            for person in self.people:
                person.picks = {}
                if person.level is not None and person.level not in game.bots:
                    person.level = usual_level(game)
        self.rules_version = game.rules_version
        self.reset_to_lobby(game)

    def set_timer(self, seconds: int | None) -> None:
        allowed = limits.TIMER_SECONDS
        if seconds is not None and seconds not in allowed:
            raise Refused(because("net.bad_timer", least=allowed[0], most=allowed[-1]))
        self.timer = seconds

    def set_password(self, password: str) -> None:
        if len(password) > limits.PASSWORD_LENGTH:
            raise Refused(because("net.long_password", most=limits.PASSWORD_LENGTH))
        self.password = sendable(password)

    def password_is(self, guess: str) -> bool:
        return compare_digest(_as_typed(guess), _as_typed(self.password))

    def next_seats(self, game: AnyGame) -> list[Person]:
        """Who would play next. If too many want to, bots give way first, then the last to come."""
        willing = [person for person in self.people if person.wants_seat and not person.gone]
        by_claim = sorted(willing, key=lambda person: (not person.host, person.level is not None))
        chosen = by_claim[: self.capacity(game)]
        return [person for person in willing if person in chosen]

    def reset_to_lobby(self, game: AnyGame) -> None:
        """Back to the lobby, with the next game's players in the seats."""
        playing = self.next_seats(game)
        rest = [p for p in self.people if p not in playing and p.level is None and not p.gone]
        self.seats = [person for person in self.seats if person in playing]
        self.spectators = [p for p in playing if p not in self.seats] + rest
        for person in playing[len(self.seats) :]:
            self._seat(person, len(self.seats))
        for person in self.people:
            person.covered = False

    def previous(self, seats: Sequence[Person]) -> bytes | None:
        return self.last_view if self.last_seats == tuple(p.id for p in seats) else None

    def options(self, game: AnyGame, seats: Sequence[Person]) -> Any:
        # What older rules do not offer is kept, for when the table no longer needs those rules.
        picks = [on_offer(person.picks, game.seat_settings) for person in seats]
        choices = on_offer(self.choices, game.table_settings)
        return configured(game, picks, choices, self.deck, self.previous(seats))

    def obstacle(
        self, game: AnyGame, connected: Container[MemberId], *, in_lobby: bool
    ) -> Reason | None:
        """Why the next game cannot start yet."""
        seats = self.seats if in_lobby else self.next_seats(game)
        if self.unattended and (free := self.capacity(game) - len(seats)):
            return because("net.waiting_for_players", n=free)
        try:
            self.options(game, seats)
        except Refused as refused:
            return refused.reason
        members = [person.shown(game, connected) for person in seats]
        for member in members:
            if not member.present:
                return because("net.waiting_for_absent", name=member.name)
        unready = [member.name for member in members if not member.ready]
        if unready and in_lobby and not self.unattended:
            return because("net.waiting_for_ready", names=", ".join(unready))
        return None

    def is_sound(self, game: AnyGame) -> bool:
        """Whether a table could have come to be like this, given the game's newest rules."""
        people = self.people
        try:
            check_choices(game, [person.picks for person in people], self.choices, self.deck)
        except Refused:
            return False
        return (
            len({person.id for person in people}) == len(people)
            and all(person.id <= self.last_id for person in people)
            and all(person.level in (None, *game.bots) for person in people)
            and (self.seat_limit is None or self.seat_limit in game.players)
            and (self.timer is None or self.timer in limits.TIMER_SECONDS)
            and len(self.seats) <= self.capacity(game)
        )

    def _check_free_seat(self, game: AnyGame) -> None:
        if len(self.next_seats(game)) >= self.capacity(game):
            raise Refused(because("net.table_full"))

    def _newcomer(self, name: str, spare: Sequence[str]) -> Person:
        name = unique_name(name, [person.name for person in self.people], spare)
        person = Person(MemberId(self.last_id + 1), name, self.last_id % AVATARS)
        self.last_id = person.id
        self.spectators.append(person)
        return person

    def _seat(self, person: Person, seat: int) -> None:
        worn = {other.avatar for other in self.seats}
        if person.avatar in worn:
            person.avatar = min(set(range(len(worn) + 1)) - worn)
        self.spectators.remove(person)
        self.seats.insert(seat, person)


def _as_typed(password: str) -> bytes:
    # A Chinese input method types full-width letters and digits.
    return unicodedata.normalize("NFKC", password).encode("utf-8")
