"""Who is at the table, and in which seat. With its settings, this is the part that is saved."""

from collections.abc import Container, Sequence
from hmac import compare_digest
from typing import Any

from msgspec import field

from lantable_net.host import scores
from lantable_net.host.bans import Bans
from lantable_net.host.person import Person
from lantable_net.host.settings import TableSettings
from lantable_net.protocol import limits
from lantable_net.protocol.messages import (
    NO_GAME,
    CheckedGame,
    CheckedMember,
    Count,
    Epoch,
    Fork,
    MemberId,
    Vote,
)
from lantable_net.protocol.settings import (
    check_choices,
    check_level,
    configured,
    on_offer,
    usual_level,
)
from lantable_net.protocol.text import clean_text, folded, unique_name
from lantable_rules.game import AnyGame, Seat
from lantable_rules.reason import Reason, Refused, because

AVATARS = 12
_BOT_NAMES = ("Bo", "Kai", "Mika", "Nori", "Pip", "Rio", "Suki", "Tao", "Uma", "Zed")
_SPARE_NAMES = ("Kiwi", "Mango", "Mochi", "Taro", "Boba", "Yuzu", "Tofu", "Coco", "Miso")
_DISMISSALS_KEPT = 32


class TableState(TableSettings):
    seats: list[Person] = field(default_factory=list)
    spectators: list[Person] = field(default_factory=list)
    unattended: bool = False
    """Nobody hosts, so the game starts by itself when the seats are full."""
    number: CheckedGame = NO_GAME
    """Of the latest deal."""
    games_played: Count = 0
    last_id: Count = 0
    last_view: bytes | None = None
    """How the last game ended, as a spectator saw it."""
    last_seats: tuple[int, ...] = ()
    dismissed: list[tuple[bytes, Reason]] = field(default_factory=list)
    """Tokens that no longer hold a place, and what to tell their owners."""
    bans: Bans = field(default_factory=Bans)
    vacated: list[tuple[Seat, bytes, str]] = field(default_factory=list)
    """The seat, token and name of each who has lost a seat of this game, and knows its secrets."""
    former: list[Person] = field(default_factory=list)
    """Members who have left with a score."""
    vote: Vote | None = None
    forks: tuple[Fork, ...] = ()
    spare: CheckedMember | None = None
    host_as_guest: CheckedMember | None = None
    """The hosting player, while they are a guest at their own table that was resumed headless."""

    @property
    def people(self) -> list[Person]:
        return self.seats + self.spectators

    @property
    def hosting_player(self) -> Person | None:
        here = (person for person in self.people if not person.gone)
        return next((p for p in here if p.host or p.id == self.host_as_guest), None)

    @property
    def epoch(self) -> Epoch:
        return self.forks[-1].epoch if self.forks else (0, 0)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.seats)

    @property
    def allows_take_backs(self) -> bool:
        return self.take_backs and not any(person.bars_take_backs for person in self.people)

    @property
    def holders(self) -> list[Person]:
        """One laptop alone holds nothing, unless the host trusts it."""
        # A spare bot that has taken over is a guest too, but would be lost with the table.
        hosting = self.epoch[1]
        laptops = [person for person in self.seats if person.laptop and person.id != hosting]
        return laptops if len(laptops) > 1 else [p for p in laptops if p.id == self.spare]

    @property
    def stranded_phones(self) -> list[Person]:
        """Those whose phones were last at an earlier host."""
        return [p for p in self.people if p.phone and p.token and p.phone[1] != self.epoch]

    @property
    def awaited_phones(self) -> dict[str, Person]:
        """A browser's token cannot follow the table to a new host, so its address stands in, once.

        An address that two people share names nobody.
        """
        taken = [p.phone[0] if p.phone else p.address for p in self.people]
        phones = {p.phone[0]: p for p in self.stranded_phones if p.phone}
        return {at: p for at, p in phones.items() if taken.count(at) == 1}

    def person(self, member: MemberId) -> Person:
        for person in self.people:
            if person.id == member and not person.gone:
                return person
        raise Refused(because("net.no_such_member"))

    def with_token(self, token: bytes) -> Person | None:
        return next((p for p in self.people if compare_digest(p.token, token)), None)

    def seat_of(self, person: Person) -> Seat | None:
        return Seat(self.seats.index(person)) if person in self.seats else None

    def add_guest(
        self, game: AnyGame, name: str, token: bytes, *, seat: bool, host: bool, late: bool = False
    ) -> Person:
        """A new member, who watches until seated."""
        if seat and not host:
            self._check_free_seat(game, or_bot=late)
        crowded = not seat and len(self.spectators) >= limits.SPECTATORS
        if not host and (crowded or len(self.people) >= limits.MEMBERS):
            raise Refused(because("net.too_many_spectators"))
        person = self._newcomer(name, _SPARE_NAMES)
        person.token, person.host, person.wants_seat = token, host, seat
        person.latecomer = late
        self._reclaim_scores()
        self.unattended &= not host
        return person

    def return_to_seat(self, game: AnyGame, name: str, token: bytes) -> Person | None:
        """Whoever left a seat under this name has it again. Never call it in mid-game."""
        wanted = folded(clean_text(name, limits.NAME_LENGTH))
        named = [person for person in self.people if folded(person.name) == wanted]
        if len(named) != 1 or not (person := named[0]).gone or person.level:
            return None
        self._check_free_seat(game, or_bot=True)
        person.token, person.left_with, person.gone, person.wants_seat = token, b"", False, True
        self._reclaim_scores()
        return person

    def seat_newcomer(self, game: AnyGame, person: Person) -> None:
        if person.wants_seat and len(self.seats) < self.capacity(game):
            self._seat(person, 0 if person.host else len(self.seats))

    def add_bot(self, game: AnyGame, level: str) -> None:
        check_level(game, level)
        self._check_free_seat(game)
        bot = self._newcomer("", _BOT_NAMES)
        bot.level = level
        self._reclaim_scores()
        self._seat(bot, len(self.seats))

    def rename(self, person: Person, name: str) -> None:
        # Someone who has left gives up their name, but no two seats may share one.
        others = (p for p in self.people if person in self.seats or not p.gone)
        taken = [p.name for p in others if p is not person]
        if person.has_score:
            # A score follows its name, and two people's must never be added together.
            taken += [p.name for p in self._departed]
        person.name = unique_name(name, taken, (person.name,))
        self._reclaim_scores()

    def sit(self, game: AnyGame, person: Person, seated: bool, *, late: bool) -> None:
        """For the next game."""
        if seated and person not in self.next_seats(game):
            self._check_free_seat(game, or_bot=late)
        person.wants_seat, person.latecomer = seated, late

    def reseat(self, person: Person, seat: Seat) -> None:
        if person not in self.seats or seat not in range(len(self.seats)):
            raise Refused(because("net.no_such_seat"))
        self.seats.remove(person)
        self.seats.insert(seat, person)

    def remove(self, person: Person, why: Reason | None = None, *, keep_seat: bool = False) -> None:
        """With a reason, the person is told it if they come back."""
        if why is not None and person.token:
            self.dismissed = [*self.dismissed[1 - _DISMISSALS_KEPT :], (person.token, why)]
        if person.id == self.host_as_guest:
            self.host_as_guest = None
        if keep_seat and person in self.seats:
            self._note_vacated(person)
            person.left_with, person.token, person.gone = person.token, b"", True
        else:
            (self.seats if person in self.seats else self.spectators).remove(person)
            self.former.append(person)
        self._reclaim_scores()

    def carry_over(self, person: Person, heir: Person) -> None:
        """From a member who has been removed. The score follows the name."""
        self.rename(heir, person.name)
        heir.avatar, heir.picks, heir.latecomer = person.avatar, person.picks, False

    def count_game(self, winners: Container[Seat]) -> None:
        self.games_played += 1
        for seat, person in enumerate(self.seats):
            person.played += 1
            person.wins += seat in winners
        self._reclaim_scores()

    def take_dismissal(self, token: bytes) -> Reason | None:
        """It is told once, or a phone, which keeps its token, could never come in again."""
        why = dict(self.dismissed).get(token)
        self.dismissed = [each for each in self.dismissed if each[0] != token]
        return why

    def ban(self, address: str, token: bytes) -> None:
        neighbours = (p.token for p in self.people if p.phone and p.phone[0] == address)
        self.bans.add(address, token, spare=neighbours)

    def readmit(self) -> None:
        self.bans = Bans()
        self.dismissed = [each for each in self.dismissed if each[1].key != "net.removed"]

    def seats_left_by(self, person: Person) -> set[Seat]:
        return {
            seat
            for seat, token, name in self.vacated
            if token == person.token or folded(name) == folded(person.name)
        }

    def hand_over(self, seat: Seat, heir: Person) -> None:
        if self.seats_left_by(heir) - {seat}:
            raise Refused(because("net.has_a_seat", name=heir.name))
        self._note_vacated(self.seats[seat])
        owner = self.seats.pop(seat)
        self.spectators.append(owner)
        if heir.may_be(owner):
            # They have come back on another device, and their score follows the name.
            heir.name, heir.avatar = owner.name, owner.avatar
        self.remove(owner, because("net.seat_given"))
        heir.picks, heir.wants_seat, heir.ready = owner.picks, True, True
        self._seat(heir, seat)

    def choose_game(self, game: AnyGame) -> None:
        if game.id != self.game:
            self.set_aside[self.game] = self.choices, self.deck
            self.game, self.choices, self.deck = game.id, {}, None
            self.seat_limit = self.last_view = None
            for person in self.people:
                person.picks = {}
                if person.level is not None and person.level not in game.bots:
                    person.level = usual_level(game)
        self.rules_version = game.rules_version
        self.reset_to_lobby(game)

    def next_seats(self, game: AnyGame) -> list[Person]:
        """Who would play next. If too many want to, bots give way first, then the last to come."""
        willing = [person for person in self.seats if person.wants_seat and not person.gone]
        for person in filter(lambda person: person.wants_seat, self.spectators):
            bots = [index for index, other in enumerate(willing) if other.level]
            # One more would make an even table odd, unless they fill a seat that someone left.
            makes_odd = len(willing) % 2 == 0 and len(willing) >= len(self.seats)
            no_room = makes_odd or len(willing) >= self.capacity(game)
            if person.latecomer and bots and no_room:
                willing[bots[-1]] = person
            else:
                willing.append(person)
        by_claim = sorted(willing, key=lambda person: (not person.host, person.level is not None))
        chosen = by_claim[: self.capacity(game)]
        return [person for person in willing if person in chosen]

    def reset_to_lobby(self, game: AnyGame) -> None:
        """Back to the lobby, with the next game's players in the seats."""
        playing, everyone, before = self.next_seats(game), self.people, self.seats
        leaving = [p for p in everyone if p not in playing and (p.level or p.gone)]
        self.seats = [person for person in before if person in playing]
        self.spectators = [p for p in everyone if p not in self.seats and p not in leaving]
        for seat, person in enumerate(playing):
            if person not in self.seats:
                self._seat(person, seat)
                if seat < len(before) and before[seat].level and before[seat] in leaving:
                    person.picks = before[seat].picks
        for person in everyone:
            person.covered = person.latecomer = False
        self.former += leaving
        self.vote, self.vacated = None, []
        self._reclaim_scores()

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

    def _note_vacated(self, person: Person) -> None:
        if person.token:
            held = Seat(self.seats.index(person)), person.token, person.name
            self.vacated = [*self.vacated[1 - _DISMISSALS_KEPT :], held]

    def _check_free_seat(self, game: AnyGame, *, or_bot: bool = False) -> None:
        taken = [person for person in self.next_seats(game) if not (or_bot and person.level)]
        if len(taken) >= self.capacity(game):
            raise Refused(because("net.table_full"))

    def _reclaim_scores(self) -> None:
        departed = self._departed
        for person in self.people if departed else ():
            if not person.gone:
                scores.reclaim(person, departed, seated=person in self.seats)
        self.former = [p for p in self.former if p.has_score][-limits.FORMER_MEMBERS :]

    @property
    def _departed(self) -> list[Person]:
        """Those who have left, and whose score waits for them."""
        return [p for p in (*self.former, *(p for p in self.seats if p.gone)) if p.has_score]

    def _newcomer(self, name: str, spare: Sequence[str]) -> Person:
        name = unique_name(name, [person.name for person in self.people if not person.gone], spare)
        person = Person(MemberId(self.last_id + 1), name, self.last_id % AVATARS)
        self.last_id = person.id
        self.spectators.append(person)
        return person

    def _seat(self, person: Person, seat: int) -> None:
        worn = {other.avatar for other in self.seats}
        if person.avatar in worn:
            watching = {other.avatar for other in self.spectators}
            person.avatar = min(set(range(AVATARS)) - worn, key=lambda it: (it in watching, it))
        self.spectators.remove(person)
        self.seats.insert(seat, person)
