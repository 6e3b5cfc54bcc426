from itertools import groupby

from lantable_client.games.daters import LOOK
from lantable_client.i18n import Words
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters import actions as act


def test_the_learner_makes_each_core_move_and_wins():
    _, state, learner, beats = LOOK.lesson()
    made = set()
    for beat in (beat for beat in beats if beat.answers):
        state = GAME.apply(state, beat.answers).state
        made.add(type(beat.answers.get(learner)))
    assert learner in GAME.outcome(state).winners
    assert made >= {
        *(act.PlaySkill, act.Invite, act.EndTurn, act.Discard),
        *(act.Decline, act.BreakUp, act.Petition, act.Attach),
    }


def test_the_lesson_can_be_read_in_two_minutes():
    steps = [key for key, _ in groupby(beat.text_key for beat in LOOK.lesson().beats)]
    names = {f"seat{seat}": "Mei" for seat in range(5)}
    assert len(steps) == len(set(steps)) <= 15
    assert sum(len(Words("en")(key, **names).split()) for key in steps) <= 400
