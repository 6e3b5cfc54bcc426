"""The start and the end of a turn (D6)."""

from lantable_rules.game import Seat
from lantable_rules.games.daters.actions import Discard, EndTurn
from lantable_rules.games.daters.events import Cause, Discarded, TurnBegan
from lantable_rules.games.daters.mechanics.draft import Draft
from lantable_rules.games.daters.mechanics.zodiac import talent
from lantable_rules.games.daters.state import Phase, Turn


def begin_turn(draft: Draft, turn: Turn) -> None:
    draft.turn = turn
    draft.announce(TurnBegan(turn.seat, turn.round))
    talent(draft, turn.seat).at_turn_start(draft, turn.seat)
    draft.ask(Phase.PLAY, turn.seat)


def end_turn(draft: Draft, seat: Seat, action: EndTurn) -> None:
    talent(draft, seat).at_turn_end(draft, seat)
    _discard_or_move_on(draft, seat)


def discard(draft: Draft, seat: Seat, action: Discard) -> None:
    draft.spend(seat, action.card)
    draft.announce(Discarded(seat, action.card, Cause.TURN))
    _discard_or_move_on(draft, seat)


def _discard_or_move_on(draft: Draft, seat: Seat) -> None:
    if len(draft.hands[seat]) > talent(draft, seat).hand_limit:
        draft.ask(Phase.DISCARD, seat)
    else:
        following = draft.table.after(seat)[0]
        begin_turn(draft, Turn(following, draft.turn.round + (following == draft.table.first)))
