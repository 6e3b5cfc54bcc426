"""One step of the game: who is asked, and what their answers do."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from lantable_rules.game import Decision, Seat, Step, check_asked
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters import date, matchmaker, skills, turn, zodiac
from lantable_rules.games.daters.actions import Action
from lantable_rules.games.daters.draft import Draft
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.legal import IDLE
from lantable_rules.games.daters.refusals import why_not
from lantable_rules.games.daters.state import Phase, State
from lantable_rules.games.daters.view import view
from lantable_rules.reason import Refused

MATCH_POINT_PATIENCE = 2.5
"""How much longer the table waits for objections to a match-point date."""

_EFFECTS: dict[tuple[Phase, type[Action]], Callable[[Draft, int, Any], None]] = {
    (Phase.PLAY, act.Invite): date.invite,
    (Phase.PLAY, act.Petition): matchmaker.petition,
    (Phase.PLAY, act.PlaySkill): skills.play_skill,
    (Phase.PLAY, act.Redraw): zodiac.redraw,
    (Phase.PLAY, act.Grace): matchmaker.first_gift,
    (Phase.PLAY, act.EndTurn): turn.end_turn,
    (Phase.DISCARD, act.Discard): turn.discard,
    (Phase.PETITION, act.Grant): matchmaker.grant,
    (Phase.PETITION, act.Refuse): matchmaker.refuse,
    (Phase.ATTACH, act.Attach): matchmaker.attach,
    (Phase.ATTACH, act.Pass): matchmaker.attach,
    (Phase.ANSWER, act.Accept): date.accept,
    (Phase.ANSWER, act.Decline): date.decline,
    (Phase.GRACE, act.Grace): matchmaker.second_gift,
    (Phase.GRACE, act.Pass): matchmaker.second_gift,
}
_OBJECTION = Phase.OBJECTION


def pending(state: State) -> Decision | None:
    if not state.asked:
        return None
    seconds = None
    if state.phase is _OBJECTION:
        seconds = state.table.objection_seconds
        if state.date is not None and state.date.match_point:
            seconds = int(seconds * MATCH_POINT_PATIENCE)
    return _decision(state.phase, state.asked, seconds)


@lru_cache(maxsize=1024)
def _decision(phase: Phase, seats: tuple[int, ...], seconds: int | None) -> Decision:
    return Decision(
        phase.name.lower(), tuple(map(Seat, seats)), sealed=phase is _OBJECTION, seconds=seconds
    )


def apply(state: State, answers: Mapping[int, Action]) -> Step[State, Event]:
    check_asked(pending(state), answers)
    for seat, action in answers.items():
        # Most answers are to do nothing, which is always legal and not worth making a view for.
        if state.phase in IDLE and action is IDLE[state.phase]:
            continue
        if reason := why_not(view(state, seat), action):
            raise Refused(reason)
    draft = Draft(state)
    if state.phase is _OBJECTION:
        date.hear_objections(draft, answers)
    else:
        ((seat, action),) = answers.items()
        _EFFECTS[state.phase, type(action)](draft, seat, action)
    return draft.step()
