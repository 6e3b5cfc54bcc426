"""The tutorial: one round at a table of five, which the learner wins as the Female Lead."""

from collections.abc import Hashable

from lantable_client.table.look import Beat, Lesson
from lantable_rules.game import Seat, all_seats
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import DECK, Card, Kind, Polarity, cards_in, sorted_hand
from lantable_rules.games.daters.options import OBJECTION_SECONDS, Options
from lantable_rules.games.daters.roles import Side, cast
from lantable_rules.games.daters.state import Phase, State, Table, Turn

_YOU, _SUITOR, _RIVAL, _LEAD, _MATCHMAKER = all_seats(5)
_SIDES = (Side.WOMEN, Side.MEN, Side.WOMEN, Side.MEN, Side.MATCHMAKER)

_INVITE = Card(Kind.INVITE, Polarity.YIN)
_BUSY = Card(Kind.BUSY, Polarity.YIN)
_BREAK_UP = Card(Kind.BREAK_UP, Polarity.YIN)
_SHOPPING = Card(Kind.SHOPPING_TRIP, Polarity.YIN)
_JEALOUSY = Card(Kind.JEALOUSY, Polarity.YIN)
_MAKEOVER = Card(Kind.MAKEOVER, Polarity.YANG)
_ROSES = Card(Kind.ROSES, Polarity.YANG)
_TICKETS = Card(Kind.MOVIE_TICKETS, Polarity.YANG)
_HIDEAWAY = Card(Kind.HIDEAWAY, Polarity.YANG)
_HEART_TO_HEART = Card(Kind.HEART_TO_HEART, Polarity.YANG)

_HANDS = (
    (_INVITE, _BUSY, _SHOPPING, _JEALOUSY, _MAKEOVER),
    (_INVITE, _BREAK_UP),
    (_INVITE, _TICKETS),
    (_ROSES,),
    (),
)
_DRAWS = (
    (_BREAK_UP, _HEART_TO_HEART),
    (_INVITE, _BUSY),
    (_INVITE, _BUSY),
    (_JEALOUSY, _TICKETS),
    (_HIDEAWAY, _ROSES),
    (_BUSY, _JEALOUSY),
)


def lesson() -> Lesson:
    options = Options(_SIDES, False, False, False, max(OBJECTION_SECONDS), None, DECK.default)
    return Lesson(options, _position(options), _YOU, _BEATS)


def _position(options: Options) -> State:
    seats = len(_SIDES)
    drawn = [card for pair in _DRAWS for card in pair]
    rest = cards_in(options.deck)
    for card in (*drawn, *(card for hand in _HANDS for card in hand)):
        rest.remove(card)
    table = Table(
        ring=all_seats(seats),
        first=_YOU,
        sides=_SIDES,
        signs=(None,) * seats,
        matchmaker=_MATCHMAKER,
        objection_seconds=options.objection_seconds,
        deck=options.deck,
    )
    return State(
        table=table,
        roles=cast(_SIDES, _LEAD, _YOU),
        seed=bytes(32),
        counter=0,
        phase=Phase.PLAY,
        asked=(_YOU,),
        turn=Turn(_YOU, 4),
        date=None,
        charm=(5, 6, 6, 5, 6),
        hands=tuple(map(sorted_hand, _HANDS)),
        pile=(*rest, *reversed(drawn)),
        discards=(),
        revealed=(),
        confided=((),) * seats,
        glimpses=((),) * seats,
    )


def _beat(name: str, answers: dict[Seat, act.Action], *points_at: Hashable) -> Beat:
    return Beat(f"daters_lesson.{name}", answers, points_at)


_BEATS = (
    _beat("goal", {}, "goal"),
    _beat("charm", {}, ("charm", _YOU), ("place", _SUITOR), ("place", _LEAD)),
    _beat("skill", {_YOU: act.PlaySkill(_SHOPPING)}),
    _beat("invite", {_YOU: act.Invite(_INVITE, _LEAD, _HEART_TO_HEART)}, ("place", _LEAD)),
    _beat("answer", {_LEAD: act.Accept()}, "centre"),
    _beat("answer", {_SUITOR: act.Pass(), _RIVAL: act.Pass()}),
    _beat("found", {_YOU: act.EndTurn()}, ("place", _LEAD)),
    _beat("discard", {_YOU: act.Discard(_JEALOUSY)}),
    _beat("suitor", {_SUITOR: act.Invite(_INVITE, _YOU)}, ("place", _SUITOR)),
    _beat("busy", {_YOU: act.Decline(_BUSY)}),
    _beat("rival", {_SUITOR: act.EndTurn()}, ("place", _RIVAL)),
    _beat("rival", {_RIVAL: act.Invite(_INVITE, _LEAD)}),
    _beat("rival", {_LEAD: act.Accept()}),
    _beat("break_up", {_YOU: act.BreakUp(_BREAK_UP), _SUITOR: act.Pass()}),
    _beat("matchmaker", {_RIVAL: act.EndTurn()}, ("place", _MATCHMAKER)),
    _beat("matchmaker", {_LEAD: act.EndTurn()}),
    _beat("matchmaker", {_MATCHMAKER: act.Grace(_HIDEAWAY, _YOU)}),
    _beat("matchmaker", {_MATCHMAKER: act.Grace(_ROSES, _LEAD)}),
    _beat("matchmaker", {_MATCHMAKER: act.EndTurn()}),
    _beat("petition", {_YOU: act.Petition(_MAKEOVER, _LEAD)}),
    _beat("petition", {_MATCHMAKER: act.Grant()}),
    _beat("hideaway", {_YOU: act.Attach(_HIDEAWAY)}),
    _beat("hideaway", {_LEAD: act.Accept()}),
    _beat("hideaway", {_SUITOR: act.BreakUp(_BREAK_UP), _RIVAL: act.Pass()}),
    _beat("hideaway", {_RIVAL: act.Pass()}),
)
