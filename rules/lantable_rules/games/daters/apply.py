"""One step of the game: who is asked, and what their answers do."""

from collections.abc import Callable, Mapping
from typing import Any

from lantable_rules.game import Seat, Step, check_asked
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.mechanics import date, matchmaker, skills, turn, zodiac
from lantable_rules.games.daters.mechanics.draft import Draft
from lantable_rules.games.daters.refusals import why_not
from lantable_rules.games.daters.state import Phase, State, pending
from lantable_rules.games.daters.view import view
from lantable_rules.reason import Refused

_EFFECTS: dict[tuple[Phase, type[act.Action]], Callable[[Draft, Seat, Any], None]] = {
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


def apply(state: State, answers: Mapping[Seat, act.Action]) -> Step[State, Event]:
    check_asked(pending(state), answers)
    for seat, action in answers.items():
        if reason := why_not(view(state, seat), action):
            raise Refused(reason)
    return advance(state, answers)


def advance(state: State, answers: Mapping[Seat, act.Action]) -> Step[State, Event]:
    """`apply` for answers that are known to be legal."""
    draft = Draft(state)
    if state.phase is Phase.OBJECTION:
        date.hear_objections(draft, answers)
    else:
        ((seat, action),) = answers.items()
        _EFFECTS[state.phase, type(action)](draft, seat, action)
    return draft.step()
