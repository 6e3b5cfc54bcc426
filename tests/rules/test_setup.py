import pytest

from lantable_rules import Reason, Refused
from lantable_rules.setup import Setting, Setup, completed
from tests.rules.tiny import GAME

SETTINGS = (Setting("size", ("small", "large")), Setting("ice", ("no", "yes")))


def reason_of(function, *args):
    with pytest.raises(Refused) as caught:
        function(*args)
    return caught.value.reason


def test_a_setting_left_out_has_its_first_value():
    assert completed({"ice": "yes"}, SETTINGS) == {"size": "small", "ice": "yes"}


def test_an_unknown_setting_or_value_lists_the_known_ones():
    assert reason_of(completed, {"straw": "yes"}, SETTINGS) == Reason(
        "rules.unknown_setting", {"name": "straw", "known": "size, ice"}
    )
    assert reason_of(completed, {"size": "huge"}, SETTINGS) == Reason(
        "rules.unknown_value", {"name": "size", "value": "huge", "known": "small, large"}
    )


def test_the_number_of_players_still_needed_is_named():
    assert reason_of(GAME.options, 0).args == {"fewest": 2, "n": 2}
    assert reason_of(GAME.options, 5).args == {"most": 4}


@pytest.mark.parametrize(
    ("deck", "key"),
    [
        ((), "rules.deck_shape"),
        (((4,),) * 5, "rules.deck_shape"),
        (((4, 4),) * 6, "rules.deck_shape"),
        (((-1,),) * 6, "rules.deck_count"),
        (((100,),) * 6, "rules.deck_count"),
        (((1,),) * 6, "tiny.deck_too_small"),
    ],
)
def test_a_bad_deck_is_refused(deck, key):
    assert reason_of(GAME.configure, Setup(({}, {}), deck=deck)).key == key


def test_the_deck_travels_in_the_options():
    house = ((99,),) * 6
    assert GAME.configure(Setup(({}, {}), deck=house)).deck == house
    assert GAME.options(2).deck == GAME.deck.default
