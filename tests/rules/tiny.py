"""A third game, for tests only: it shows that the suite and the host need no particular game.

Everyone holds hidden cards. Each round the leader lays one face up, then all the others bid one
at once, sealed and against the clock. The highest card, the earliest on a tie, scores a point.
When the hands are empty the most points win. The game's probe is at the end.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from lantable_rules import Refused, Rng
from lantable_rules.game import (
    LEVELS,
    Decision,
    Game,
    Hint,
    Outcome,
    RandomBot,
    Step,
    Summary,
    Told,
    check_asked,
)
from lantable_rules.reason import because
from lantable_rules.setup import Deck, DeckShape, Setting

BID_SECONDS = 5
HAND_SIZES = {"short": 3, "long": 5, "quick": 2}


class Options(NamedTuple):
    players: int
    hand_size: int
    deck: Deck


class Table(NamedTuple):
    """The public part of a game."""

    options: Options
    points: tuple[int, ...]
    leader: int
    lead: int | None = None
    played: tuple[int, ...] = ()


class State(NamedTuple):
    table: Table
    hands: tuple[tuple[int, ...], ...]
    stock: tuple[int, ...]


class View(NamedTuple):
    seat: int | None
    table: Table
    hand: tuple[int, ...]
    hand_counts: tuple[int, ...]
    all_hands: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Lay:
    card: int


@dataclass(frozen=True, slots=True)
class Dealt:
    hand: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Laid:
    seat: int
    card: int


def _cards_in(deck):
    return [card for card, (count,) in enumerate(deck) for _ in range(count)]


def _deal(table, cards, counts, seat=None, own=()):
    cards = iter(cards)
    hands = tuple(own if s == seat else tuple(islice(cards, n)) for s, n in enumerate(counts))
    return State(table, hands, tuple(cards))


def check_deck(deck, players):
    if len(_cards_in(deck)) < players * max(HAND_SIZES.values()):
        raise Refused(because("tiny.deck_too_small"))


def start(options, seed):
    rng = Rng(seed)
    table = Table(options, (0,) * options.players, rng.below(options.players))
    counts = [options.hand_size] * options.players
    state = _deal(table, rng.shuffled(_cards_in(options.deck)), counts)
    return Step(state, (Told(None, dict(enumerate(map(Dealt, state.hands)))),))


def _decision(table):
    players = table.options.players
    if sum(table.points) == table.options.hand_size:
        return None
    if table.lead is None:
        return Decision("lead", (table.leader,))
    others = tuple(seat for seat in range(players) if seat != table.leader)
    return Decision("bid", others, sealed=True, seconds=BID_SECONDS)


def view(state, seat):
    hand = () if seat is None else state.hands[seat]
    return View(seat, state.table, hand, tuple(map(len, state.hands)))


def legal(view):
    decision = _decision(view.table)
    asked = decision is not None and view.seat in decision.seats
    return [Lay(card) for card in sorted(set(view.hand)) if asked]


def why_not(view, action):
    return None if action in legal(view) else because("tiny.cannot_lay")


def apply(state, answers, *, ties_to_last=False):
    table, hands = state.table, [list(hand) for hand in state.hands]
    check_asked(_decision(table), answers)
    for seat, action in answers.items():
        if reason := why_not(view(state, seat), action):
            raise Refused(reason)
        hands[seat].remove(action.card)
    laid = {seat: action.card for seat, action in sorted(answers.items())}
    table = table._replace(played=(*table.played, *laid.values()))
    if table.lead is None:
        table = table._replace(lead=laid[table.leader])
    else:
        bids = {table.leader: table.lead, **laid}
        best = max(reversed(bids) if ties_to_last else bids, key=bids.get)
        points = tuple(score + (seat == best) for seat, score in enumerate(table.points))
        table = table._replace(points=points, leader=best, lead=None)
    events = tuple(Told(Laid(seat, card), {}) for seat, card in laid.items())
    return Step(State(table, tuple(map(tuple, hands)), state.stock), events)


def outcome(state):
    if _decision(state.table):
        return None
    points = state.table.points
    winners = tuple(seat for seat, score in enumerate(points) if score == max(points))
    return Outcome(winners, because("tiny.most_points", n=max(points)))


def sample(view, rng):
    table = view.table
    unseen = Counter(_cards_in(table.options.deck)) - Counter(view.hand + table.played)
    return _deal(table, rng.shuffled(unseen.elements()), view.hand_counts, view.seat, view.hand)


GAME = Game(
    id="tiny",
    rules_version=1,
    players=range(2, 5),
    usual_players=3,
    table_settings=(Setting("length", ("short", "long")),),
    seat_settings=(),
    deck=DeckShape(("one", "two", "three", "four", "five", "six"), ("copies",), ((4,),) * 6),
    check_deck=check_deck,
    arrange=lambda setup: Options(len(setup.seats), HAND_SIZES[setup.table["length"]], setup.deck),
    options_type=Options,
    view_type=View,
    action_types=(Lay,),
    event_types=(Dealt, Laid),
    seats=lambda options: options.players,
    start=start,
    pending=lambda state: _decision(state.table),
    apply=apply,
    outcome=outcome,
    summary=lambda state: Summary(sum(state.table.points), ({},) * len(state.hands)),
    view=view,
    open_view=lambda state: view(state, None)._replace(all_hands=state.hands),
    legal=legal,
    why_not=why_not,
    fallback=lambda view: legal(view)[0],
    sample=sample,
    bots=dict.fromkeys(LEVELS, RandomBot(legal)),
    hint=lambda view, events, rng: Hint(legal(view)[-1], because("tiny.highest")),
)

SECOND_VERSION = replace(
    GAME,
    rules_version=2,
    earlier=(GAME,),
    table_settings=(Setting("length", tuple(HAND_SIZES)),),
    apply=partial(apply, ties_to_last=True),
)
"""The latest of equal cards scores, and there is a quick game."""


def cards(state):
    return Counter(chain(state.stock, state.table.played, *state.hands))


def redeal(state, seat, rng):
    hidden = chain(state.stock, *(hand for s, hand in enumerate(state.hands) if s != seat))
    own = () if seat is None else state.hands[seat]
    return _deal(state.table, rng.shuffled(hidden), map(len, state.hands), seat, own)


def reveals(before, answers, after, seat):
    return False


def _ask_only_who_can_win(state):
    decision, lead = GAME.pending(state), state.table.lead
    if lead is None:
        return decision
    able = tuple(seat for seat in decision.seats if max(state.hands[seat]) > lead)
    return decision._replace(seats=able or decision.seats)


def _announce_the_stock(state, answers):
    after, events = apply(state, answers)
    return Step(after, (*events, Told(Dealt(state.stock), {})))


LEAKS = {
    "all hands in the view": replace(
        GAME, view=lambda state, seat: view(state, seat)._replace(all_hands=state.hands)
    ),
    "asking only who can win": replace(GAME, pending=_ask_only_who_can_win),
    "the stock in an event": replace(GAME, apply=_announce_the_stock),
}
