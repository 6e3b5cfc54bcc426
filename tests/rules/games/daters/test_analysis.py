"""What the review of a Daters game finds, and that it judges only by what a player could know."""

from itertools import islice

import pytest

from lantable_rules import Match, Rng, seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import (
    Accept,
    BreakUp,
    CutIn,
    Decline,
    EndTurn,
    Grace,
    Invite,
    Pass,
    PlaySkill,
    Wrath,
)
from lantable_rules.games.daters.analysis import estimate, weights
from lantable_rules.games.daters.analysis.guesses import guesses
from lantable_rules.games.daters.odds import even_odds
from lantable_rules.review.defaults import Analyst
from lantable_rules.review.reviewer import review
from lantable_rules.review.verdict import judge
from tests.benchmarks.strength import play
from tests.rules.games.daters import probe
from tests.rules.games.daters.positions import Scene, card

ANALYSIS = GAME.analysis


def knowing(seats, *suitors):
    scene = Scene(seats)
    scene.state = scene.state._replace(revealed=suitors)
    return scene


def mistake(scene, seat, made):
    """The better move and the name of its reason, if the move made was a mistake."""
    view, log = scene.view(seat), scene.heard(seat=seat)
    verdict = judge(Analyst(GAME, len(view.ring)), view, log, made)
    if not verdict.is_mistake:
        return None
    return verdict.best, ANALYSIS.explain(view, log, verdict.best, made).key.rpartition(".")[2]


def chances(scene):
    return ANALYSIS.chances(scene.state, scene.events, Rng(seed_from(1)))


def match_at(state):
    return Match(GAME, GAME.options(len(state.roles)), state.seed, state, (), {}, None, 0)


def test_the_deciding_objection_is_the_one_that_was_played():
    """Seat 4 is asked first, so its Cut In is played and seat 0's stays in hand."""
    scene = Scene("FS cut_in- | MS 6 invite+ | FL 6 | FS | ML 6 cut_in-", turn=1)
    match = match_at(scene.invite(2).accept().state)
    match = match.play(dict.fromkeys((0, 4), CutIn(card("cut_in-")))).play({0: Pass()})
    assert match.outcome.winners == (2, 4)
    assert review(match).deciding[:2] == (0, 4)


def test_a_verdict_stays_when_what_the_player_could_not_see_is_dealt_again():
    state = knowing("ML 6 invite+ | FL 6 busy- | MS 6 cut_in- | FS 6 roses+", 3).state
    twin = probe.redeal(state, 0, Rng(seed_from("twin")))
    one, other = (review(match_at(each).play({0: EndTurn()})) for each in (state, twin))
    assert one.turning_points == other.turning_points != ()
    assert one.chances != other.chances


def test_there_is_a_weight_for_each_fact():
    assert tuple(weights._FITTED) == estimate.Facts._fields


def test_a_matchmaker_who_lets_a_suitor_win_is_told_so():
    scene = Scene("MS 6 invite+ | FL 6 | ML 6 | FS | MM busy-").invite(1).accept()
    assert mistake(scene, 4, Pass()) == (Wrath(card("busy-")), "stop_loss_sure")
    assert mistake(scene, 4, Wrath(card("busy-"))) is None


def test_a_move_is_not_excused_by_the_hope_that_others_will_object():
    guards = "ML break_up- break_up- | FS | MM break_up-"
    scene = knowing(f"MS 6 invite+ | FL 6 busy- | {guards}", 0).invite(1)
    assert mistake(scene, 1, Accept())[0] == Decline(card("busy-"))
    assert mistake(scene.accept(), 4, Pass())[0] == BreakUp(card("break_up-"))


def test_a_draw_moves_the_curve_only_with_the_drawers_first_move():
    lucky, plain = (
        Scene("ML 5 | FS 5 | MS 5 | FL 5", pile=f"{drawn} gossip-").play(EndTurn())
        for drawn in ("cut_in-", "gossip-")
    )
    assert chances(lucky) == chances(plain)
    assert chances(lucky.play(EndTurn()))[1] > chances(plain.play(EndTurn()))[1]


def test_a_lead_who_accepts_a_known_suitor_is_told_so():
    scene = knowing("MS 6 invite+ | FL 6 busy- | ML 6 | FS", 0).invite(1)
    assert mistake(scene, 1, Accept()) == (Decline(card("busy-")), "losing_partner_sure")


def test_a_missed_or_misdirected_match_point_is_named():
    scene, best = knowing("ML 6 invite+ | FL 6 | MS 6 | FS 6", 3), Invite(card("invite+"), 1)
    assert mistake(scene, 0, EndTurn()) == (best, "likely_lead_sure")
    assert mistake(scene, 0, Invite(card("invite+"), 3)) == (best, "likelier_lead")


def test_breaking_up_ones_own_win_is_a_mistake():
    scene = knowing("FS 6 invite+ | ML 6 | MS break_up- | FL 6", 0).invite(1).accept()
    assert mistake(scene, 2, BreakUp(card("break_up-"))) == (Pass(), "let_win_sure")


def test_the_same_mistake_by_several_at_once_is_one_turning_point():
    scene = knowing("FS 6 invite+ | ML 6 | MS break_up- | FL 6 | MS break_up-", 0)
    match = match_at(scene.invite(1).accept().state)
    found = review(match.play(dict.fromkeys((2, 4), BreakUp(card("break_up-")))))
    assert [point.seat for point in found.turning_points] == [2]


def test_letting_a_date_pass_is_not_the_best_move():
    scene = knowing("FS 6 invite+ | ML 6 | MS break_up- | FL 6 roses+", 2)
    match = match_at(scene.state).play({0: Invite(card("invite+"), 1)}).play({1: Accept()})
    assert review(match.play(dict.fromkeys((2, 3), Pass()))).best_move[:2] == (0, 0)


def test_an_objection_that_was_never_played_is_not_the_best_move():
    scene = knowing("MS 6 invite+ | FL 6 | ML 6 break_up- | FS | MM break_up-", 0)
    match = match_at(scene.invite(1).accept().state)
    stop = BreakUp(card("break_up-"))
    second, only = (review(match.play({2: first, 4: stop})).best_move for first in (stop, Pass()))
    assert only.seat == 4 and (second is None or second.seat == 2)


def test_a_cut_in_beside_a_lead_is_not_faulted_for_its_partner():
    scene = knowing("FL 5 invite+ | ML 6 | MS | FS 6 cut_in- break_up-", 2).invite(1).accept()
    moves = BreakUp(card("break_up-")), CutIn(card("cut_in-"))
    assert ANALYSIS.explain(scene.view(3), (), *moves).key == "daters.hint.keep_cut_in"


def test_a_matchmaker_is_told_what_a_kept_card_is_for():
    scene = Scene("ML invite+ | FL | MS | FS | MM busy-").invite(1).accept()
    reason = ANALYSIS.explain(scene.view(4), (), Pass(), Wrath(card("busy-")))
    assert reason.key == "daters.hint.keep_yin"


def test_being_taken_in_by_a_bluff_is_no_mistake():
    scene = Scene("MM roses+ | ML 6 invite+ | FL 6 | MS 6 | FS 6")
    scene.play(Grace(card("roses+"), 4), EndTurn())
    assert mistake(scene, 1, Invite(card("invite+"), 4)) is None


def test_suitors_share_a_line_only_where_they_share_every_result():
    def seats(table):
        return [party.seats for party in ANALYSIS.parties(Scene(table).state)]

    assert seats("MS | FL | ML | FS | MM") == [(1, 2, 4), (0, 3)]
    assert seats("MS | FL | ML | FS | MS") == [(1, 2), (0,), (3,), (4,)]


def test_guesses_hold_the_cards_that_were_seen_until_they_are_played():
    scene = Scene("ML gossip+ invite+ | FL | MS break_up- busy- | FS roses+ roses-")
    scene.play(PlaySkill(card("gossip+"), 2))

    def hands():
        view = scene.view(0)
        worlds = list(
            islice(guesses(view, scene.heard(seat=0), even_odds(view), Rng(bytes(32))), 9)
        )
        assert all(GAME.view(world, 0) == view for world in worlds)
        assert all(probe.cards(world) == probe.cards(scene.state) for world in worlds)
        return {world.hands[2] for world in worlds}

    assert hands() == {(card("busy-"), card("break_up-"))}
    scene.invite(1).accept().play({2: BreakUp(card("break_up-"))})
    assert hands() == {(card("busy-"),)}


def test_the_curve_follows_charm_and_hidden_cards():
    ahead, behind = (chances(Scene(f"ML {a} | FL {a} | MS {7 - a} | FS {7 - a}")) for a in (6, 1))
    assert ahead[0] == ahead[1] > behind[0] and ahead[0] + ahead[2] == pytest.approx(1)
    open_door, guarded = (
        chances(Scene(f"ML 6 invite+ | FL 6 | MS 6 {held} | FS 6").invite(1))[0]
        for held in ("roses+", "cut_in-")
    )
    assert open_door > 0.9 and guarded < 0.1


def test_the_evidence_follows_a_gift_and_not_the_truth():
    scene = Scene("MM busy- | MS | FL | ML | FS")
    assert ANALYSIS.evidence(scene.state, scene.events) == dict.fromkeys(range(1, 5), 0.5)
    scene.play(Grace(card("busy-"), 1))
    shown = ANALYSIS.evidence(scene.state, scene.events)
    assert shown[1] > 0.8 and shown[1] + shown[3] == pytest.approx(1) and shown[2] == 0.5


def test_a_game_of_version_1_is_reviewed():
    old = GAME.at_version(1)
    match = play(old, old.options(4, zodiac="on"), seed_from(2), [old.bots["normal"]] * 4)
    found = review(match)
    assert len(found.chances) == len(found.evidence) == match.step + 1
    assert sorted(seat for party in found.parties for seat in party.seats) == [0, 1, 2, 3]
    assert found.deciding.after > found.deciding.before
