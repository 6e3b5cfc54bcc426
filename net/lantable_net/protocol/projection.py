"""One seat's share of a position. Nothing else about a game ever leaves the host."""

from collections.abc import Sequence
from typing import Any

from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.link import Position
from lantable_net.protocol.messages import NO_GAME, GameNumber, TakenBack, Update, Window
from lantable_rules.game import AnyGame, Decision, Seat, heard
from lantable_rules.match import Match


def position_for(
    match: Match, seat: Seat | None, *, number: GameNumber = NO_GAME, whole: bool = False
) -> Position:
    """What that seat would be sent. `None` is a spectator."""
    view, events, options = _known(match, seat, match.pending, whole)
    return Position(
        match.game,
        number,
        match.step,
        seat,
        view,
        events,
        tuple(options),
        match.pending,
        outcome=match.outcome,
        whole=whole,
        take_backs=_take_backs(match, seat) if whole else (),
    )


def update_for(
    match: Match,
    seat: Seat | None,
    number: GameNumber,
    *,
    whole: bool = False,
    seconds_left: float | None = None,
    answered: bool = False,
    window: Window | None = None,
    can_take_back: bool = False,
) -> Update:
    pack, decision = game_codec(match.game), match.pending
    view, events, options = _known(match, seat, decision, whole)
    return Update(
        game=number,
        step=match.step,
        seat=seat,
        view=pack.view.pack(view),
        events=pack.events.pack(events),
        options=pack.actions.pack(options),
        decision=decision,
        seconds_left=seconds_left,
        outcome=None if decision else match.outcome,
        whole=whole,
        answered=answered,
        window=window,
        can_take_back=can_take_back,
        take_backs=_take_backs(match, seat) if whole else (),
    )


def position_from(game: AnyGame, update: Update) -> Position:
    pack = game_codec(game)
    return Position(
        game,
        update.game,
        update.step,
        update.seat,
        pack.view.unpack(update.view),
        pack.events.unpack(update.events),
        pack.actions.unpack(update.options),
        update.decision,
        update.seconds_left,
        update.outcome,
        update.whole,
        update.window,
        update.can_take_back,
        update.take_backs,
        update.played_for_you,
    )


def _take_backs(match: Match, seat: Seat | None) -> tuple[TakenBack, ...]:
    found: list[TakenBack] = []
    for undo in filter(None, (step.took_back for step in match.history())):
        at = len(undo.to.log(seat))
        found = [*(TakenBack(it.seat, min(it.at, at)) for it in found), TakenBack(undo.seat, at)]
    return tuple(found)


def _known(
    match: Match, seat: Seat | None, decision: Decision | None, whole: bool
) -> tuple[Any, tuple[Any, ...], Sequence[Any]]:
    view = match.view(seat)
    events = match.log(seat) if whole else heard(match.events, seat)
    return view, events, match.game.legal(view) if decision and seat in decision.seats else ()
