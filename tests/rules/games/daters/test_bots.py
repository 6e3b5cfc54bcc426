import pytest

from lantable_rules import Refused, Rng, seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import (
    Accept,
    BreakUp,
    CutIn,
    Decline,
    Discard,
    EndTurn,
    Grace,
    Grant,
    Invite,
    Pass,
    Petition,
    Refuse,
    Wrath,
)
from lantable_rules.games.daters.bots.belief import read_odds
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.events import Gave, Objected, PetitionRefused, SteppedIn
from lantable_rules.games.daters.odds import lead_chance
from lantable_rules.setup import Setup
from tests.benchmarks.strength import play
from tests.rules.games.daters.positions import Scene, card

BREAK_UP = BreakUp(card("break_up-"))
both_levels = pytest.mark.parametrize("level", ["normal", "hard"])


def moves(scene, level, seat=None):
    """What the bot does, over several draws of its ties."""
    seat = scene.pending.seats[0] if seat is None else seat
    view, log = scene.view(seat), scene.heard(seat=seat)
    return {GAME.bots[level](view, log, Rng(seed_from(number))) for number in range(12)}


def chances(scene, seat):
    odds = read_odds(scene.view(seat), scene.heard(seat=seat))
    assert sum(odds.values()) == pytest.approx(1)
    return [lead_chance(odds, other) for other in range(len(scene.charm))]


@both_levels
def test_a_dater_builds_charm_with_the_other_side(level):
    scene = Scene("ML invite+ roses+ | FL | MS | FS")
    assert moves(scene, level) == {Invite(card("invite+"), s, card("roses+")) for s in (1, 3)}


@both_levels
def test_a_lead_keeps_busy_and_break_up(level):
    scene = Scene("ML busy- break_up- invite+ gossip- | FL | MS | FS").play(EndTurn())
    assert moves(scene, level) == {Discard(card("gossip-"))}
    early = Scene("MS invite+ | FL busy- | ML break_up- | FS").invite(1)
    assert moves(early, level) == {Accept()}
    assert moves(early.accept(), level) == {Pass()}


@both_levels
def test_a_lead_stops_a_rivals_match_point(level):
    scene = Scene("MS 6 invite+ | FL 6 | ML break_up- | FS").invite(1).accept()
    assert moves(scene, level) == {BREAK_UP}


@both_levels
def test_a_lead_turns_down_a_known_suitor_at_match_point(level):
    scene = Scene("MS 6 invite+ | FL 6 busy- | ML | FS")
    scene.state = scene.state._replace(revealed=(0,))
    assert moves(scene.invite(1), level) == {Decline(card("busy-"))}


@both_levels
def test_a_suitor_lets_an_allys_winning_date_go_ahead(level):
    scene = Scene("FS 6 invite+ | ML 6 | MS break_up- | FL")
    scene.state = scene.state._replace(revealed=(0,))
    assert moves(scene.invite(1).accept(), level) == {Pass()}


@both_levels
def test_a_suitor_cuts_in_on_a_match_point(level):
    scene = Scene("ML 6 invite+ | FL 6 | MS 6 cut_in- break_up- | FS").invite(1).accept()
    assert moves(scene, level) == {CutIn(card("cut_in-"))}


@both_levels
@pytest.mark.parametrize(
    ("guest", "reply", "objection"),
    [(1, Grant(), Pass()), (3, Refuse(card("busy+")), Wrath(card("busy-")))],
)
def test_the_matchmaker_allows_only_the_leads_a_match_point(level, guest, reply, objection):
    seats = "ML 6 invite+ | FL 6 | MS | FS 6 | MM busy+ busy-"
    assert moves(Scene(seats).play(Petition(card("invite+"), guest)), level) == {reply}
    assert moves(Scene(seats).invite(guest).accept(), level) == {objection}


@both_levels
def test_the_matchmaker_gives_to_the_leads(level):
    scene = Scene("MM cut_in- busy- busy- break_up- | MS | FS | ML | FL")
    assert moves(scene, level) == {Grace(card("cut_in-"), lead) for lead in (3, 4)}


@both_levels
def test_a_bot_that_is_not_asked_is_refused(level):
    with pytest.raises(Refused):
        moves(Scene("ML | FL | MS | FS"), level, seat=1)


@both_levels
@pytest.mark.parametrize("plenty", [*([kind] for kind in Kind), [Kind.SHOPPING_TRIP, Kind.GOSSIP]])
def test_bots_finish_with_a_lopsided_deck(level, plenty):
    counts = {Kind.INVITE: (4, 0)} | dict.fromkeys(plenty, (10, 10))
    deck = tuple(counts.get(kind, (0, 0)) for kind in Kind)
    options = GAME.configure(Setup(({},) * 5, deck=deck))
    assert play(GAME, options, seed_from(1), [GAME.bots[level]] * 5).outcome


def test_with_no_clues_the_odds_follow_the_roles_shown():
    assert chances(Scene("MS | FL | ML | FS | MS | FS"), 0) == pytest.approx(
        [0, 1 / 3, 1 / 2, 1 / 3, 1 / 2, 1 / 3]
    )


def test_grace_points_to_a_lead_but_never_for_certain():
    scene = Scene("MM busy- | MS | FL | ML | FS | FS").play(Grace(card("busy-"), 2))
    once = chances(scene, 1)[2]
    scene.events *= 200
    assert 0.7 < once < chances(scene, 1)[2] < 0.999


def test_a_refusal_or_wrath_points_away_from_the_couple():
    seats = "ML invite+ | FS | MS | FL | MM busy+ busy-"
    refused = Scene(seats).play(Petition(card("invite+"), 1), Refuse(card("busy+")))
    wrath = Scene(seats).invite(1).accept().play(Wrath(card("busy-")))
    assert chances(refused, 2)[1] < 0.4 and chances(wrath, 2)[1] < 0.4


def test_an_objection_or_a_busy_at_match_point_points_to_a_lead():
    seats = "MS 6 invite+ | FS 6 busy- | ML | FL break_up-"
    assert chances(Scene(seats).invite(1).accept().play(BREAK_UP), 0)[3] > 0.7
    assert chances(Scene(seats).invite(1).play(Decline(card("busy-"))), 0)[1] > 0.7


def test_a_log_that_starts_in_the_middle_is_still_read():
    log = [
        Objected(2, card("break_up-"), False),
        SteppedIn(2, 0, 1, card("cut_in-"), True),
        PetitionRefused(4, 0, card("busy+")),
        Gave(4, 3, None),
    ]
    assert lead_chance(read_odds(Scene("ML | FS | MS | FL | MM").view(0), log), 3) > 0.9


def test_only_the_hard_bot_acts_on_a_clue_and_the_hint_says_why():
    scene = Scene("MM busy- | ML 6 invite+ | FS 6 | MS | FL 6", pile="busy- busy-")
    scene.play(Grace(card("busy-"), 4), EndTurn())
    assert {move.target for move in moves(scene, "normal")} == {2, 4}
    assert {move.target for move in moves(scene, "hard")} == {4}
    action, reason = GAME.hint(scene.view(1), scene.heard(seat=1), Rng(seed_from(1)))
    assert action == Invite(card("invite+"), 4)
    assert (reason.key, reason.args) == ("daters.hint.likely_lead", {"seat": 4, "percent": 91})
