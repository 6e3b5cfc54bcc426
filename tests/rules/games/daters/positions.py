"""Positions as text.

`Scene("ML 6 aries invite+ | FL 6 busy- | MS | FS | MM")` seats players in playing order. Each has
a role, then any of charm, a sign and cards, with `+` for Yang and `-` for Yin.
"""

import pytest

from lantable_rules import Refused, seed_from
from lantable_rules.game import heard
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import Accept, Invite, Pass
from lantable_rules.games.daters.cards import Card, Kind, Polarity
from lantable_rules.games.daters.roles import Role, Side, Sign
from lantable_rules.games.daters.state import Phase, State, Table, Turn

ROLES = {
    "ML": (Role.MALE_LEAD, Side.MEN),
    "MS": (Role.MALE_SUITOR, Side.MEN),
    "FL": (Role.FEMALE_LEAD, Side.WOMEN),
    "FS": (Role.FEMALE_SUITOR, Side.WOMEN),
    "MM": (Role.MATCHMAKER, Side.MATCHMAKER),
}


def card(text):
    return Card(Kind[text[:-1].upper()], Polarity("-+".index(text[-1])))


def cards(text):
    return tuple(map(card, text.split()))


def _seat(text):
    name, *words = text.split()
    charm = next((int(word) for word in words if word.isdigit()), 6 if name == "MM" else 1)
    sign = next((Sign[word.upper()] for word in words if word.isalpha()), None)
    hand = tuple(sorted(card(word) for word in words if word[-1] in "+-"))
    return *ROLES[name], charm, sign, hand


class Scene:
    """A game from a written position. The pile is written top card first."""

    def __init__(self, seats, turn=0, pile="gossip- " * 9, discards="", seed=0):
        roles, sides, charm, signs, hands = zip(*map(_seat, seats.split("|")), strict=True)
        everything = [*sum(hands, ()), *cards(pile), *cards(discards)]
        deck = tuple(tuple(everything.count((kind, p)) for p in Polarity) for kind in Kind)
        matchmaker = roles.index(Role.MATCHMAKER) if Role.MATCHMAKER in roles else None
        self.events = []
        self.state = State(
            table=Table(tuple(range(len(roles))), 0, sides, signs, matchmaker, 8, deck),
            roles=roles,
            seed=seed_from(seed),
            counter=0,
            phase=Phase.PLAY,
            asked=(turn,),
            turn=Turn(turn, 1),
            date=None,
            charm=charm,
            hands=hands,
            pile=cards(pile)[::-1],
            discards=cards(discards),
            revealed=(),
            confided=((),) * len(roles),
            glimpses=((),) * len(roles),
        )

    def play(self, *actions):
        """Each action is the answer of the one seat that is asked, or a dict of objections."""
        for action in actions:
            seats = self.pending.seats
            if isinstance(action, dict):
                assert self.pending.kind == "objection"
                answers = dict.fromkeys(seats, Pass()) | action
            else:
                (seat,) = seats
                answers = {seat: action}
            assert all(answer in self.legal(seat) for seat, answer in answers.items())
            self.state, events = GAME.apply(self.state, answers)
            self.events += events
        return self

    def invite(self, guest, addon=None, using="invite+"):
        return self.play(Invite(card(using), guest, addon and card(addon)))

    def accept(self, addon=None):
        return self.play(Accept(addon and card(addon)))

    def date(self, guest, addon=None, guest_addon=None):
        """A date to which nobody objects."""
        self.invite(guest, addon).accept(guest_addon)
        return self.play({}) if self.state.phase is Phase.OBJECTION else self

    def refusal(self, action, seat=None):
        """The key, less `daters.`, of why the action is refused."""
        seat = self.pending.seats[0] if seat is None else seat
        others = {asked: GAME.fallback(self.view(asked)) for asked in self.pending.seats}
        with pytest.raises(Refused) as refused:
            GAME.apply(self.state, others | {seat: action})
        assert action not in self.legal(seat)
        assert GAME.why_not(self.view(seat), action) == refused.value.reason
        return refused.value.reason.key.removeprefix("daters.")

    @property
    def pending(self):
        return GAME.pending(self.state)

    @property
    def asked(self):
        return self.pending.kind, self.pending.seats

    @property
    def charm(self):
        return self.state.charm

    @property
    def outcome(self):
        return GAME.outcome(self.state)

    @property
    def discards(self):
        return _written(self.state.discards)

    def hand(self, seat):
        return _written(self.state.hands[seat])

    def view(self, seat):
        return GAME.view(self.state, seat)

    def legal(self, seat):
        return GAME.legal(self.view(seat))

    def heard(self, kind=object, seat=None):
        return [event for event in heard(self.events, seat) if isinstance(event, kind)]


def _written(some):
    return " ".join(each.kind.name.lower() + "-+"[each.polarity] for each in some)
