"""What a seat's moves are worth, from its view and the events that it heard."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import islice
from statistics import fmean

from lantable_rules.game import Seat, Trial
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.analysis import estimate
from lantable_rules.games.daters.analysis.guesses import guesses
from lantable_rules.games.daters.analysis.playout import Position, hard_move
from lantable_rules.games.daters.bots.belief import Evidence
from lantable_rules.games.daters.bots.hard import player_type
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.legal import legal
from lantable_rules.games.daters.odds import even_odds
from lantable_rules.games.daters.roles import FULL_CHARM, LEADS
from lantable_rules.games.daters.state import Phase
from lantable_rules.games.daters.view import View
from lantable_rules.rng import Rng, seed_from

BUDGET = 48
_GUESSES_AT_MATCH_POINT = 3
"""A trial there is the mean of several guesses, as each may be a whole game won or lost."""
_LATE_CHARM = 5
"""Until a dater has this much, only what becomes of a Cut In can decide a game."""
_FREE_SKILLS = (Kind.SHOPPING_TRIP, Kind.GOSSIP, Kind.SWEET_TALK)
_GIFTS = (Kind.CUT_IN, Kind.HIDEAWAY, Kind.INVITE, Kind.MAKEOVER)


def candidates(view: View) -> list[act.Action]:
    """Of the moves that do much the same, the one that the `hard` bot likes best."""
    actions = [action for action in legal(view) if not _is_routine(action)]
    if len(actions) < 2 or not _may_matter(view):
        return []
    player = player_type(view)(view, (), even_odds, Rng(seed_from("candidates")))
    best: dict[Hashable, act.Action] = {}
    for action in sorted(actions, key=player.rate, reverse=True):
        best.setdefault(_gist(view, player.seat, action), action)
    return list(best.values())


def _is_routine(action: act.Action) -> bool:
    """Whether the move costs nothing, so that any line of play includes it."""
    return isinstance(action, act.PlaySkill) and action.card.kind in _FREE_SKILLS


def _may_matter(view: View) -> bool:
    """Whether enough is at stake for a move to be a turning point."""
    held = {card.kind for card in view.hand}
    top = max(charm for seat, charm in enumerate(view.charm) if seat != view.matchmaker)
    if Kind.CUT_IN in held or (view.date and view.date.match_point):
        return True
    if view.phase is Phase.DISCARD and view.seat != view.matchmaker:
        return top == FULL_CHARM and Kind.BREAK_UP in held
    return top >= _LATE_CHARM


def _gist(view: View, seat: Seat, action: act.Action) -> Hashable:
    match action:
        case act.Invite(target=to) | act.Petition(target=to) if view.sides[to] is view.sides[seat]:
            return act.EndTurn.__name__
        case act.Invite(_, to, addon):
            at_match_point = view.charm[seat] == view.charm[to] == FULL_CHARM
            return to, at_match_point and addon is not None and addon.kind is Kind.HIDEAWAY
        case act.Petition(_, to):
            return to, False
        case act.PlaySkill(card, to):
            return card.kind.name, to if card.kind is Kind.JEALOUSY else None
        case act.Grace(card, to) if view.roles[to] in LEADS and card.kind in _GIFTS:
            return act.Grace, card.kind, to
        case act.Discard(card) | act.Attach(card) | act.Accept(card) if card:
            return card.kind.name
    return type(action).__name__


def trials(view: View, events: Sequence[Event], rng: Rng) -> Iterator[Trial[act.Action]]:
    assert view.seat is not None, "only a seat has moves"
    evidence = Evidence(view).hear(events)
    worlds = guesses(view, events, evidence.odds(view), rng)
    count = _GUESSES_AT_MATCH_POINT if _match_point_is_near(view, view.seat) else 1
    while True:
        yield partial(_worth, [Position(w, evidence) for w in islice(worlds, count)], view.seat)


def _match_point_is_near(view: View, seat: Seat) -> bool:
    if view.date:
        return view.date.match_point
    full = {
        view.sides[s] for s in view.ring if view.charm[s] == FULL_CHARM and s != view.matchmaker
    }
    may_invite = view.phase is Phase.PLAY and not view.turn.invited and seat != view.matchmaker
    return may_invite and view.charm[seat] == FULL_CHARM and len(full) == 2


def _worth(positions: Sequence[Position], seat: Seat, action: act.Action) -> float:
    """In the last of several guesses nobody else objects: a move may not count on being rescued."""
    return fmean(
        _chance_after(position, seat, action, alone=number == _GUESSES_AT_MATCH_POINT)
        for number, position in enumerate(positions, 1)
    )


def _chance_after(position: Position, seat: Seat, action: act.Action, *, alone: bool) -> float:
    """Every move is followed equally far: to the end of the turn, or of another's date."""
    state, rng = position.state, Rng(position.state.seed)

    def policy(view: View, evidence: Evidence, rng: Rng) -> act.Action:
        if alone and view.phase is Phase.OBJECTION and view.seat != seat:
            return act.Pass()
        return hard_move(view, evidence, rng)

    # An objection is heard only if those asked before have passed, so that is the case to judge.
    earlier = dict.fromkeys(state.asked[: state.asked.index(seat)], act.Pass())
    position = position.after({**earlier, seat: action}, policy, rng)
    if seat == state.turn.seat:
        position = position.until(lambda later: later.turn.seat != seat, policy, rng)
    else:
        position = position.until(lambda later: later.date is None, policy, rng)
    return estimate.chances(position)[seat]
