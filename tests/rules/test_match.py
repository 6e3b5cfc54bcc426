from dataclasses import replace

import pytest

from lantable_rules import Match, Refused, seed_from
from lantable_rules.game import Told, heard
from lantable_rules.match import replay
from tests.rules.subject import play_randomly
from tests.rules.tiny import GAME, Dealt, Laid, Lay

SEED = seed_from("match")


@pytest.fixture
def finished():
    return play_randomly(GAME, GAME.options(3), SEED)


def test_a_move_leaves_the_old_match_to_branch_from():
    start = Match.start(GAME, GAME.options(3), SEED)
    (seat,) = start.pending.seats
    one, other = (start.play({seat: action}) for action in start.legal(seat)[:2])
    assert one.previous is other.previous is start
    assert one.state != other.state
    assert (start.step, one.step) == (0, 1)


def test_history_is_indexed_by_step(finished):
    assert [match.step for match in finished.history()] == list(range(7))


def test_the_order_in_which_answers_arrived_is_not_recorded(finished):
    before, after = finished.history()[1:3]
    backwards = dict(reversed(after.answers.items()))
    assert list(before.play(backwards).answers) == sorted(backwards)


def test_a_log_holds_only_what_the_seat_heard(finished):
    own, *public = finished.log(1)
    assert own == Dealt(finished.history()[0].state.hands[1])
    assert tuple(public) == finished.log(None)
    assert [type(event) for event in public] == [Laid] * 9


def test_a_private_form_replaces_the_public_one():
    events = [Told("public", {1: "private"}), Told(None, {2: "secret"})]
    assert [heard(events, seat) for seat in (None, 0, 1, 2)] == [
        ("public",),
        ("public",),
        ("private",),
        ("public", "secret"),
    ]


def test_a_printed_match_keeps_its_secrets(finished):
    assert repr(finished) == "<Match of tiny at step 6>"


def test_a_damaged_record_gives_its_valid_part_and_the_reason(finished):
    record = finished.record()
    answers = list(record.answers)
    answers[3] = dict.fromkeys(answers[3], Lay(99))
    match, error = replay(GAME, replace(record, answers=tuple(answers)))
    assert (match.state, error.key) == (finished.history()[3].state, "tiny.cannot_lay")


def test_a_record_that_goes_on_after_the_end_says_so(finished):
    record = finished.record()
    match, error = replay(GAME, replace(record, answers=record.answers * 2))
    assert (match.state, error.key) == (finished.state, "rules.game_over")


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"rules_version": 2}, "rules.other_version"),
        ({"game": "other"}, "rules.other_version"),
    ],
)
def test_a_record_that_cannot_be_dealt_is_refused(finished, change, key):
    with pytest.raises(Refused) as caught:
        replay(GAME, replace(finished.record(), **change))
    assert caught.value.reason.key == key
