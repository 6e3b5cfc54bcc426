"""A hint's reason is checked against what then happens, and every sentence can be put in words."""

from collections import Counter
from functools import cache

import pytest

from lantable_client.i18n import LANGUAGES, Words
from lantable_rules import Rng, seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import Accept, Decline, EndTurn, Grant, Pass
from lantable_rules.games.daters.bots.reasons import Reasons
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.roles import LEADS
from lantable_rules.games.daters.state import Phase
from tests.benchmarks.strength import play
from tests.rules.games.daters.positions import Scene, card
from tests.rules.subject import spread

NAMES = list("ABCDEFGHI")


@cache
def hints():
    """Each position, asked seat and hint of some games."""
    found = []
    for number in range(18):
        table = {"zodiac": "on", "petition": "binding"} if number % 3 == number // 6 else {}
        options = GAME.options(4 + number % 6, **table)
        bots = [GAME.bots["hard" if number < 12 else "normal"]] * len(options.sides)
        for position in play(GAME, options, seed_from("hints", number), bots).history()[:-1]:
            for seat in position.pending.seats:
                hint = GAME.hint(position.view(seat), position.log(seat), Rng(seed_from(1)))
                found.append((position, seat, *hint))
    return found


def said(*names):
    wanted = {f"daters.hint.{name}" for name in names}
    found = [(*rest, reason.args) for *rest, reason in hints() if reason.key in wanted]
    assert found, names
    return found


def after(position, seat, action):
    """The state once the move is made and nobody else does anything about it."""
    given = {seat: action}
    while True:
        asked = position.pending.seats
        position = position.play({s: GAME.fallback(position.view(s)) for s in asked} | given)
        if position.outcome or position.state.date is None:
            return position.state
        given = {}


def unopposed(position, seat):
    return after(position, seat, GAME.fallback(position.view(seat)))


def result(state, seat):
    outcome = GAME.outcome(state)
    return outcome and ("win" if seat in outcome.winners else "loss")


def test_charm_ends_where_the_hint_said():
    for position, seat, action, args in said("build_charm", "makeover"):
        charm = position.state.charm[seat], after(position, seat, action).charm[seat]
        assert charm == (args["before"], args["charm"])
    raising = ("raise_lead", "raise_lead_sure", "raise_ally", "raise_ally_sure")
    holding = ("jealousy", "jealousy_sure", "hold_back", "hold_back_sure")
    for position, seat, action, args in said(*raising, *holding):
        state = after(position, seat, action)
        if not isinstance(action, EndTurn):
            assert state.charm[args["seat"]] == args["charm"]


@pytest.mark.parametrize("inviter", ["3 leo", "5 leo", "3 aries"])
def test_the_reason_for_busy_counts_what_a_leo_gains_by_it(inviter):
    scene, busy = (
        Scene(f"ML {inviter} invite+ | FS busy- | MS | FL").invite(1),
        Decline(card("busy-")),
    )
    reason = GAME.analysis.explain(GAME.view(scene.state, 1), (), busy, Accept())
    assert reason.args["charm"] == scene.play(busy).charm[0]


def test_what_is_called_certain_happens():
    for position, seat, action, _ in said("likely_lead_sure", "let_win_sure"):
        assert result(after(position, seat, action), seat) == "win"
    for position, seat, _, _ in said("stop_loss_sure"):
        assert result(unopposed(position, seat), seat) == "loss"
    for position, seat, action, _ in said("no_match_point", "two_suitors"):
        assert result(after(position, seat, action), seat) is None
    for position, _, _, args in said("raise_lead_sure", "give_cut_in", "give_hideaway"):
        assert position.state.roles[args["seat"]] in LEADS


def test_stated_odds_come_true_about_as_often_as_stated():
    claims = [
        (args["percent"], result(after(position, seat, action), seat) == "win")
        for position, seat, action, args in said("likely_lead", "let_win")
    ]
    stated, happened = (sum(column) / len(claims) for column in zip(*claims, strict=True))
    assert abs(stated - 100 * happened) < 15


def test_a_kept_card_stays_and_a_forced_move_is_forced():
    for kind in (Kind.BREAK_UP, Kind.CUT_IN, Kind.INVITE):
        for position, seat, action, _ in said(f"keep_{kind.name.lower()}"):
            assert kind in [card.kind for card in after(position, seat, action).hands[seat]]
    for position, seat, _, _ in said("cannot_object", "must_grant"):
        assert list(position.legal(seat)) in ([Pass()], [Grant()])
    for position, seat, action, _ in said("must_accept"):
        assert action == Accept() and Decline not in map(type, position.legal(seat))


def test_at_match_point_a_player_with_a_choice_is_told_the_stakes():
    told = Counter(
        reason.key.removeprefix("daters.hint.").removesuffix("_sure")
        for position, seat, _, reason in hints()
        if position.state.phase is Phase.OBJECTION
        and position.state.date.match_point
        and len(position.legal(seat)) > 1
    )
    stakes = {"stop_loss", "let_win", "likely_lead", "two_suitors", "leave_to_others", "small_risk"}
    stakes |= {"no_risk"}
    assert told and set(told) <= stakes


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_hint_move_and_comparison_has_its_words(language):
    words, analysis, reasons = Words(language), GAME.analysis, [hint[-1] for hint in hints()]
    for position, seat, _, _ in spread(hints(), 250):
        view, log, moves = position.view(seat), position.log(seat), spread(position.legal(seat), 4)
        reasons += [analysis.describe(view, move) for move in moves]
        reasons += [analysis.explain(view, log, a, b) for a in moves for b in moves if a != b]
    for reason in reasons:
        text = words.reason(reason, NAMES)
        assert "{" not in text and "daters." not in text, reason


def test_no_slim_hope_is_given_as_the_reason_for_a_move():
    for _, _, _, args in said("raise_lead", "let_win"):
        assert args["percent"] >= 20
    for position, seat, action, _ in said("no_risk"):
        assert result(after(position, seat, action), seat) != "loss"


def test_a_lead_who_accepts_a_known_suitor_is_told_that_it_saves_the_busy():
    scene = Scene("ML 6 busy- | FS 5 invite+ | MS | FL", turn=1).invite(0)
    view = GAME.view(scene.state, 0)
    only_the_fourth = {(0, 3): 1.0}
    reason = Reasons(view, only_the_fourth).why(Accept())
    assert (reason.key, reason.args["term"]) == ("daters.hint.no_match_point", Kind.BUSY.term)
