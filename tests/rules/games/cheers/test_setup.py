from collections import Counter
from itertools import combinations, pairwise, product

import pytest

from lantable_rules import Match, Refused, Rng, seed_from
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.actions import Discard
from lantable_rules.games.cheers.cards import Card, Glass, big, small
from lantable_rules.games.cheers.goals import GOALS, draw_goal, odds
from tests.rules.games.cheers import probe
from tests.rules.games.cheers.positions import card, configure, deal, do, position


def refused(*seats, **choices):
    with pytest.raises(Refused) as caught:
        configure(*seats, **choices)
    return caught.value.reason


def test_c1_fifty_cards_show_every_pair_of_glasses_twice():
    pairs = Counter((big(card), small(card)) for card in probe.cards(deal().state).elements())
    assert pairs == dict.fromkeys(product(Glass, Glass), 2)
    assert (big(card("G/r")), small(card("G/r"))) == (Glass.GREEN, Glass.RED)


def test_a_card_is_named_for_its_glasses():
    assert [card.name for card in Card] == [f"{big(c).name}_{small(c).name}" for c in Card]
    assert {type(card) for card in probe.cards(deal().state)} == {Card}


def test_c2_there_are_fifty_goals_with_the_odds_of_the_token_draw():
    draws = Counter(
        tuple(sorted(five))
        for dropped in Glass
        for five in combinations([glass for glass in Glass if glass != dropped] * 2, 5)
    )
    assert {goal: odds(goal) for goal in GOALS} == pytest.approx(
        {goal: ways / draws.total() for goal, ways in draws.items()}
    )
    assert Counter(len(set(goal)) for goal in GOALS) == {4: 20, 3: 30}
    assert sum(odds(goal) for goal in GOALS if len(set(goal)) == 4) == pytest.approx(4 / 7)


def test_c2_goals_are_drawn_with_those_odds():
    rng, draws = Rng(seed_from("goals")), 7000
    seen = Counter(draw_goal(rng) for _ in range(draws))
    assert set(seen) == set(GOALS)
    chi_squared = sum((seen[g] - draws * odds(g)) ** 2 / (draws * odds(g)) for g in GOALS)
    assert chi_squared < 85  # The 99.9th percentile at 49 degrees of freedom.


def test_c2_teams_can_draw_the_same_goal():
    assert {len(set(deal(seed=seed).state.goals)) for seed in range(200)} == {1, 2}


@pytest.mark.parametrize(
    ("players", "teams", "order", "hands", "ring"),
    [
        (3, "two", "A1 B1 A2 B1 A1", [3, 4, 3], "A1 B1 A2 B2"),
        (4, "two", "A1 B1 A2 B2 A1", [3] * 4, "A1 B1 A2 B2"),
        (5, "two", "A1 B1 A2 B2 A3 B1 A1 B2 A2 B1 A3 B2 A1", [3, 4, 3, 4, 3], "A1 B1 A2 B2 A3 B3"),
        (5, "three", "A1 B1 C1 A2 B2 C1 A1", [3, 3, 4, 3, 3], "A1 B1 C1 A2 B2 C2"),
        (6, "two", "A1 B1 A2 B2 A3 B3 A1", [3] * 6, "A1 B1 A2 B2 A3 B3"),
        (6, "three", "A1 B1 C1 A2 B2 C2 A1", [3] * 6, "A1 B1 C1 A2 B2 C2"),
    ],
)
def test_c3_c4_c5_each_split(players, teams, order, hands, ring):
    view = deal(players, teams=teams).view(None)
    names = [f"{'ABC'[t]}{view.teams[: row + 1].count(t)}" for row, t in enumerate(view.teams)]
    assert list(view.hand_counts) == hands
    assert [names[row] for row in view.ring] == ring.split()
    assert view.virtual_row == (players if players % 2 else None)
    match, turns = position(players=players, teams=teams), order.split()
    for now, following in pairwise(turns):
        assert names[match.pending.seats[0]] == now
        assert names[match.view(None).next_player] == following
        match = do(match, Discard())


def orders(game, options):
    return {Match.start(game, options, seed_from(n)).view(None).order for n in range(30)}


def test_c3_the_starting_team_is_drawn_by_lot():
    options = GAME.options(6, teams="three")
    assert orders(GAME, options) == {(0, 1, 2, 3, 4, 5), (1, 2, 3, 4, 5, 0), (2, 3, 4, 5, 0, 1)}
    first = GAME.at_version(1)
    assert orders(first, options) == {(0, 1, 2, 3, 4, 5), (1, 2, 0, 4, 5, 3), (2, 0, 1, 5, 3, 4)}


@pytest.mark.parametrize("seats", ["----", "bbaa", "------", "abbbaa", "ccabab"])
def test_c3_with_even_teams_play_passes_to_the_next_chair(seats):
    options = configure(*seats, teams="three" if "c" in seats else "two")
    ring = Match.start(GAME, options, seed_from(0)).view(None).ring
    assert orders(GAME, options) == {ring[n:] + ring[:n] for n in range(options.team_count)}


def test_c3_a_lone_third_team_also_plays_from_its_virtual_teammates_chair():
    found = orders(GAME, GAME.options(5, teams="three"))
    assert found == {(0, 1, 2, 3, 4, 2), (1, 2, 3, 4, 2, 0), (2, 3, 4, 2, 0, 1)}


def test_teams_alternate_round_the_table_however_the_lobby_is_seated():
    view = Match.start(GAME, configure(*"bbaab"), seed_from(0)).view(None)
    assert view.ring == (2, 0, 3, 1, 5, 4)
    assert view.teams == (1, 1, 0, 0, 1, 0)
    assert view.hand_counts == (3, 3, 4, 4, 3)


@pytest.mark.parametrize(
    ("players", "teams", "split"),
    [(3, "two", [1, 2]), (4, "two", [2, 2]), (5, "two", [2, 3]), (5, "three", [1, 2, 2])],
)
def test_picks_are_honoured_whenever_they_can_be(players, teams, split):
    letters = "abc"[: len(split)]
    fair = [
        lineup
        for lineup in product(letters, repeat=players)
        if sorted(map(lineup.count, letters)) == split
    ]
    for picks in product("-" + letters, repeat=players):
        fitting = [f for f in fair if all(p in ("-", t) for p, t in zip(picks, f, strict=True))]
        if fitting:
            assert tuple(letters[t] for t in configure(*picks, teams=teams).teams) in fitting
        else:
            assert refused(*picks, teams=teams).key == "cheers.uneven_teams"


def test_a_set_up_that_cannot_start_says_why():
    assert refused(*"--").key == "rules.too_few_players"
    assert refused(*"-------").key == "rules.too_many_players"
    assert refused(*"----", teams="three").key == "cheers.three_teams_need_five"
    assert refused(*"--c-").args == {"seat": 2}
    assert refused(*"bbb-").args == {"term_team": "cheers.team.b", "split": "2+2"}
    assert refused("a*", "-", "a*", "-", variant="master").args == {"seat": 0, "seat_other": 2}


def test_c15_masters_are_set_in_the_lobby():
    assert configure(*"----", variant="master").masters == (0, 1)
    assert configure("a", "b", "a*", "b", variant="master").masters == (2, 1)
    assert configure("a*", "b", "a*", "b").masters == ()


@pytest.mark.parametrize("seats", ["-* - -* -", "a* b -* -", "-* a* b", "b - -* -* -"])
def test_c15_volunteers_for_master_land_in_different_teams(seats):
    volunteers = {seat for seat, text in enumerate(seats.split()) if "*" in text}
    assert set(configure(*seats.split(), variant="master").masters) == volunteers


def test_c16_teams_are_dealt_in_secret_and_nothing_public_follows_them():
    deals = [deal(5, seed, variant="masquerade", teams="three") for seed in range(60)]
    assert len({match.state.teams for match in deals}) > 20
    assert {match.pending.seats[0] for match in deals} == set(range(5))
    for match in deals:
        view = match.view(None)
        assert sorted(Counter(match.state.teams).values()) == [1, 2, 2]
        assert (view.hand_counts, view.virtual_row) == ((3,) * 5, None)
        assert view.order == tuple((view.player + step) % 5 for step in range(5))


@pytest.mark.parametrize(("players", "teams"), [(3, "two"), (5, "two"), (5, "three")])
def test_c16_a_players_colour_does_not_tell_the_size_of_their_team(players, teams):
    deals = [deal(players, n, variant="masquerade", teams=teams).state.teams for n in range(30)]
    sizes = {(team, dealt.count(team)) for dealt in deals for team in dealt}
    assert len(sizes) == 2 * len(set(deals[0]))


def test_c16_team_and_master_picks_do_not_apply():
    options = configure("a*", "a*", "a", "c", variant="masquerade")
    assert options == GAME.options(4, variant="masquerade")


def test_a_house_deck_is_the_one_dealt():
    match = Match.start(GAME, configure(*"----", deck=probe.SMALL_DECK), seed_from(0))
    assert probe.cards(match.state) == {c: 1 for c in Card if big(c) != small(c)}


def test_a_deck_must_be_able_to_meet_every_goal():
    reason = refused(*"----", deck=(*((9,) * 5,) * 4, (0, 1, 0, 0, 0)))
    assert reason.args == {"term_glass": "cheers.deck.purple", "fewest": 2}


@pytest.mark.parametrize(("players", "needed"), [(3, 10), (4, 12), (5, 17), (6, 18)])
def test_a_deck_must_fill_the_hands(players, needed):
    def deck(total):
        return ((total - 8, 0, 0, 0, 0), *((2, 0, 0, 0, 0),) * 4)

    view = Match.start(GAME, configure(*"-" * players, deck=deck(needed)), seed_from(0)).view(0)
    assert (sum(view.hand_counts), view.deck_count) == (needed, 0)
    refused(*"-" * players, deck=deck(needed - 1))


@pytest.mark.parametrize(
    "damage",
    [
        {"players": 10**9},
        {"players": 5},
        {"team_count": 0},
        {"variant": "other"},
        {"variant": "masquerade"},
        {"variant": "classic"},
        {"teams": (0, 0, 0, 1)},
        {"teams": (0, 1, 0, 1, 7)},
        {"masters": (0, 2)},
        {"masters": (0, -1)},
        {"masters": ()},
        {"deck": ()},
        {"deck": ((10**9,) * 5,) * 5},
        {"deck": ((0,) * 5,) * 5},
    ],
)
def test_options_from_a_damaged_file_are_refused(damage):
    with pytest.raises(Refused):
        GAME.start(GAME.options(4, variant="master")._replace(**damage), seed_from(0))
