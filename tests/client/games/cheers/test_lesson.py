from collections import Counter

from lantable_client.games.cheers import LOOK
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.cards import cards_in


def test_the_lesson_uses_the_real_deck():
    state = LOOK.lesson().state
    dealt = sum((*state.rows, *state.hands), state.deck)
    assert Counter(dealt) == Counter(cards_in(GAME.deck.default))


def test_the_learner_makes_every_kind_of_move_and_wins():
    _, state, learner, beats = LOOK.lesson()
    made = set()
    for beat in beats:
        if beat.answers:
            state = GAME.apply(state, beat.answers).state
            made.add(type(beat.answers.get(learner)))
    assert GAME.outcome(state).winners == (learner,)
    assert made >= set(GAME.action_types)
