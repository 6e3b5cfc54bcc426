from collections import Counter

import pytest

from lantable_rules import Match, Refused, seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.cards import DECK, Kind, cards_in
from lantable_rules.games.daters.roles import Role, Side, Sign
from lantable_rules.setup import Setup

WISHES = {"m": "men", "w": "women", "*": "matchmaker", "?": "auto"}


def options(wishes, deck=None, previous=None, **table):
    return GAME.configure(Setup(tuple({"side": WISHES[w]} for w in wishes), table, deck, previous))


def deals(wishes, count=40, **table):
    chosen = options(wishes, **table)
    return [GAME.start(chosen, seed_from(number)).state for number in range(count)]


def seating(state):
    return "".join("mw*"[state.table.sides[seat]] for seat in state.table.ring)


def test_the_default_deck_has_85_cards():
    assert len(cards_in(DECK.default)) == 85


@pytest.mark.parametrize("players", GAME.players)
def test_d1_each_side_has_one_lead_and_two_to_four_daters(players):
    for state in deals("?" * players, 5):
        roles = Counter(state.roles)
        assert roles[Role.MALE_LEAD] == roles[Role.FEMALE_LEAD] == 1
        assert roles[Role.MATCHMAKER] == (players >= 5)
        assert abs(roles[Role.MALE_SUITOR] - roles[Role.FEMALE_SUITOR]) == (players in (6, 8))


@pytest.mark.parametrize("players", GAME.players)
def test_d2_version_1_draws_a_matchmaker_only_at_an_odd_table(players):
    assert GAME.at_version(1).options(players).lot == players % 2


def test_d1_anyone_on_a_side_may_be_its_lead():
    assert {state.roles.index(Role.FEMALE_LEAD) for state in deals("mmwww*")} == {2, 3, 4}


def test_d1_a_dater_knows_only_their_own_role_and_d2_the_matchmaker_knows_all():
    (state,) = deals("mwmw*", 1)
    assert GAME.view(state, 1).roles == (None, state.roles[1], None, None, Role.MATCHMAKER)
    assert GAME.view(state, None).roles == (None, None, None, None, Role.MATCHMAKER)
    assert GAME.view(state, 4).roles == state.roles


def test_d1_players_with_no_wish_fill_the_smaller_side():
    assert options("??mmm?").sides == (1, 1, 0, 0, 0, 1)


@pytest.mark.parametrize(
    ("wishes", "ring"),
    [("mmww", "mwmw"), ("wwmmm*", "mwmwm*"), ("m*wwm", "wmwm*"), ("wwmmmm", "mwmwmm")],
)
def test_d1_seats_alternate_as_far_as_they_can(wishes, ring):
    no_lot = "auto" if "*" in wishes else "none"
    assert seating(deals(wishes, 1, matchmaker=no_lot)[0]) == ring
    assert seating(deals(wishes, 1, matchmaker=no_lot, seating="listed")[0]) == wishes


def test_d2_the_lot_falls_on_the_larger_side_or_on_either_of_equals():
    assert {state.table.matchmaker for state in deals("mmwww")} == {2, 3, 4}
    assert {s.table.matchmaker for s in deals("mmmwww", matchmaker="lot")} == set(range(6))


def test_d2_a_named_matchmaker_or_none_at_all():
    assert {state.table.matchmaker for state in deals("??*???", 5)} == {2}
    assert {state.table.matchmaker for state in deals("?????", 5, matchmaker="none")} == {None}


@pytest.mark.parametrize(
    ("wishes", "matchmaker", "key", "args"),
    [
        ("????", "lot", "too_few_for_matchmaker", {}),
        ("???*", "auto", "too_few_for_matchmaker", {}),
        ("?" * 9, "none", "needs_matchmaker", {}),
        ("????**", "auto", "one_matchmaker", {}),
        ("????*", "none", "matchmaker_named", {"seat": 4}),
        ("????*", "lot", "matchmaker_named", {"seat": 4}),
        ("mmmw", "auto", "side_too_small", {"term": Side.WOMEN.term, "n": 1}),
        ("wwwww", "auto", "side_too_small", {"term": Side.MEN.term, "n": 2}),
        ("mmmmmwww", "none", "side_too_large", {"term": Side.MEN.term, "n": 1}),
        ("mmmwwwwww", "auto", "side_too_large", {"term": Side.WOMEN.term, "n": 1}),
    ],
)
def test_a_set_up_that_cannot_start_says_why(wishes, matchmaker, key, args):
    with pytest.raises(Refused) as refused:
        options(wishes, matchmaker=matchmaker)
    assert (refused.value.reason.key, refused.value.reason.args) == (f"daters.setup.{key}", args)


@pytest.mark.parametrize(
    "change",
    [
        {"first": 6},
        {"first": -1},
        {"first": 0, "lot": True},
        {"objection_seconds": 0},
        {"sides": ()},
        {"sides": (Side.MEN,) * 6},
        {"sides": options("mwmw*").sides, "lot": True},
        {"deck": ((99, 99),)},
        {"deck": ((-1, 40), *DECK.default[1:])},
    ],
)
def test_options_from_a_damaged_file_are_refused(change):
    with pytest.raises(Refused):
        GAME.start(GAME.options(6, matchmaker="none")._replace(**change), seed_from(1))


def test_a_deck_must_cover_the_deal_and_hold_more_invites_than_a_hand():
    rest = ((0, 0),) * (len(Kind) - 2)
    assert options("????", deck=((1, 3), (10, 0), *rest))
    with pytest.raises(Refused, match="deck_too_small"):
        options("????", deck=((1, 3), (9, 0), *rest))
    with pytest.raises(Refused, match="deck_lacks_invites"):
        options("????", deck=((1, 2), (99, 0), *rest))


def test_d3_daters_start_at_one_charm_and_the_matchmaker_at_six():
    assert deals("mw*mw", 1)[0].charm == (1, 1, 6, 1, 1)


def test_d4_signs_are_off_by_default_and_otherwise_one_for_each_dater():
    assert set(deals("?" * 9, 1)[0].table.signs) == {None}
    dealt = [GAME.view(state, None).signs for state in deals("????????*", zodiac="on")]
    assert all(len(set(signs)) == 9 and signs[8] is None for signs in dealt)
    assert {sign for signs in dealt for sign in signs[:2]} == set(Sign)


def test_d5_three_cards_each_and_play_starts_after_the_matchmaker():
    (state,) = deals("mw*mw", 1, seating="listed")
    assert [len(hand) for hand in state.hands] == [3, 3, 3, 5, 3]
    assert GAME.pending(state).seats == (3,)


def test_d5_the_matchmakers_neighbour_starts_once_the_sides_alternate():
    (state,) = deals("*wwmmm", 1)
    assert (state.table.ring, GAME.pending(state).seats) == ((3, 1, 4, 2, 5, 0), (3,))


def test_d5_the_first_player_is_drawn_by_lot_and_then_rotates():
    assert {state.table.first for state in deals("mmww")} == {0, 1, 2, 3}
    previous, firsts = None, []
    for number in range(5):
        match = Match.start(GAME, options("mmww", previous=previous), seed_from(number))
        previous = match.view(None)
        firsts.append(previous.ring.index(match.pending.seats[0]))
    assert firsts == [(firsts[0] + number) % 4 for number in range(5)]


def test_d5_a_previous_game_of_another_kind_or_size_is_ignored():
    other_size = GAME.view(deals("?" * 6, 1)[0], None)
    assert options("????", previous=other_size).first is None
    assert options("????", previous=("another", "game")).first is None
