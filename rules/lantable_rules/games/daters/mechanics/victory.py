"""The match-point date and the end of the game (D15)."""

from collections.abc import Sequence

from lantable_rules.game import Outcome, Seat, Summary
from lantable_rules.games.daters.events import Cause, GameEnded, Revealed
from lantable_rules.games.daters.mechanics.draft import Draft
from lantable_rules.games.daters.roles import FULL_CHARM, Side, ending_for, winners_for
from lantable_rules.games.daters.state import Phase, State
from lantable_rules.reason import because


def is_match_point(sides: Sequence[Side], charm: Sequence[int], one: Seat, other: Seat) -> bool:
    return charm[one] == charm[other] == FULL_CHARM and sides[one] is not sides[other]


def man_and_woman(sides: Sequence[Side], one: Seat, other: Seat) -> tuple[Seat, Seat]:
    return (one, other) if sides[one] is Side.MEN else (other, one)


def judge(draft: Draft) -> None:
    """Settles a match-point date that succeeded."""
    partners = draft.date.partners
    for seat in partners:
        draft.announce(Revealed(seat, draft.roles[seat]))
    couple = man_and_woman(draft.table.sides, *partners)
    ending = ending_for(draft.roles, *couple)
    if ending is not None:
        draft.announce(GameEnded(ending, winners_for(draft.roles, *couple)))
        draft.ask(Phase.OVER)
        return
    draft.revealed = tuple(sorted({*draft.revealed, *partners}))
    for seat in partners:
        draft.change_charm(seat, -1, Cause.TWO_SUITORS)
    draft.resume_turn()


def outcome(state: State) -> Outcome | None:
    if state.asked or state.date is None:
        return None
    man, woman = man_and_woman(state.table.sides, *state.date.partners)
    ending = ending_for(state.roles, man, woman)
    assert ending is not None, "two Suitors never end a game"
    reason = because(f"daters.ending.{ending.name.lower()}", seat_man=man, seat_woman=woman)
    return Outcome(winners_for(state.roles, man, woman), reason)


def summary(state: State) -> Summary:
    traits = tuple(
        {"role": role.name.lower()} | ({} if sign is None else {"sign": sign.name.lower()})
        for role, sign in zip(state.roles, state.table.signs, strict=True)
    )
    return Summary(state.turn.round, traits)
