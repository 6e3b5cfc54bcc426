from collections import Counter

from lantable_client.games.cheers import LOOK
from lantable_client.games.cheers.teaching.notation import card
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.actions import Play
from lantable_rules.games.cheers.cards import Glass, big, cards_in
from lantable_rules.games.cheers.goals import gap


def test_the_lesson_uses_the_real_deck():
    state = LOOK.lesson().state
    dealt = sum((*state.rows, *state.hands), state.deck)
    assert Counter(dealt) == Counter(cards_in(GAME.deck.default))


def test_what_the_lesson_foretells_is_what_happens():
    _, state, you, beats = LOOK.lesson()
    before, after = {}, {}
    for beat in beats:
        name = beat.text_key.removeprefix("cheers_lesson.")
        before[name] = state
        after[name] = state = GAME.apply(state, beat.answers).state if beat.answers else state

    def glasses(cards):
        return "".join(sorted(big(each).name[0] for each in cards))

    def lacking(state):
        return gap(state.rows[you], GAME.view(state, you).goal)

    assert Glass.PURPLE not in GAME.view(state, you).goal
    assert [glasses(s["spoiled"].rows[you]).count("P") for s in (before, after)] == [1, 2]
    assert len(after["play"].hands[you]) == len(before["play"].hands[you])
    assert after["toast"].phase == "clink"
    assert Glass.GREEN in lacking(before["pushed"]).missing
    assert lacking(after["pushed"]).missing == lacking(after["spare"]).missing == (Glass.YELLOW,)
    assert lacking(after["spare"]).unwanted == ()
    assert [glasses(s["new_hand"].hands[you]).count("Y") for s in (before, after)] == [0, 2]
    assert GAME.apply(before["last_glass"], {you: Play(card("Yr"), you)}).state.toast
    assert len(before["trim"].rows[you]) == 7


def test_the_learner_makes_every_kind_of_move_and_wins():
    _, state, learner, beats = LOOK.lesson()
    made = set()
    for beat in beats:
        if beat.answers:
            state = GAME.apply(state, beat.answers).state
            made.add(type(beat.answers.get(learner)))
    assert GAME.outcome(state).winners == (learner,)
    assert made >= set(GAME.action_types)
