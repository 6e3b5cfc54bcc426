"""Making the moves of Daters by click, drag and key."""

import pygame
import pytest

from lantable_client.games.daters import LOOK
from lantable_client.games.daters.picks import (
    BREAK_UP,
    BUSY,
    CENTRE,
    GRACE,
    PETITION,
    REFUSE,
    STAND_IN,
    SWAP,
    WRATH,
)
from lantable_rules import seed_from
from lantable_rules.bots import play_out
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters import actions as act
from lantable_rules.match import Match
from tests.client.driver import Driver
from tests.client.games.daters.positions import Seated
from tests.rules.games.daters.positions import Scene, card

FIVE = "ML {} | FL {} | MS busy- | FS busy- | MM {}"


def five(first="invite+", second="", matchmaker=""):
    return Scene(FIVE.format(first, second, matchmaker))


def test_an_invite_is_dragged_onto_its_guest():
    me = Seated(five(), 0)
    me.drag(me.held("invite+"), ("seat", 1))
    assert me.sent == [act.Invite(card("invite+"), 1)]


@pytest.mark.parametrize("addon", ["roses+", None])
def test_an_inviter_with_an_addon_chooses_whether_to_bring_it(addon):
    me = Seated(five("invite+ roses+"), 0)
    me.click(me.held("invite+"))
    assert me.says("daters_table.then.addon")
    me.click(*([me.held(addon)] if addon else []), ("seat", 1))
    assert me.sent == [act.Invite(card("invite+"), 1, addon and card(addon))]


@pytest.mark.parametrize("chosen", [(), ("invite+",)])
def test_an_addon_picked_first_brings_an_invite_along(chosen):
    me = Seated(five("invite- invite+ roses+"), 0)
    me.click(me.held("roses+"), *map(me.held, chosen))
    assert me.shows("Who will you invite, with Roses?")
    me.click(("seat", 1))
    assert me.sent == [act.Invite(card("invite+" if chosen else "invite-"), 1, card("roses+"))]


@pytest.mark.parametrize("power", [(), (PETITION,)])
def test_a_match_point_is_shown_and_confirmed_before_it_is_asked_for(power):
    me = Seated(five("6 invite+", "6"), 0)
    me.click(*power, me.held("invite+"), ("seat", 1))
    assert me.sent == []
    assert me.says("daters_table.stakes.ends")
    me.key(pygame.K_c)
    assert me.sent == [(act.Petition if power else act.Invite)(card("invite+"), 1)]


@pytest.mark.parametrize(("power", "action"), [((), act.PlaySkill), ((STAND_IN,), act.Invite)])
def test_aries_plays_a_yang_skill_as_itself_unless_the_sign_is_pressed(power, action):
    me = Seated(five("aries gossip+", "busy-"), 0)
    me.click(*power, me.held("gossip+"), ("seat", 1))
    assert me.sent == [action(card("gossip+"), 1)]


def test_gemini_declines_with_an_invite():
    me = Seated(five(second="gemini invite-").invite(1), 1)
    me.drag(me.held("invite-"), CENTRE)
    assert me.sent == [act.Decline(card("invite-"))]


def test_busy_has_a_button_beside_accept():
    me = Seated(five(second="busy-").invite(1), 1)
    me.click(BUSY)
    assert me.sent == [act.Decline(card("busy-"))]


def test_break_up_has_a_button_only_at_a_match_point():
    ordinary, decisive = (
        Seated(Scene(f"ML {n} invite+ | FL {n} | MS break_up- | FS").invite(1).accept(), 2)
        for n in (2, 6)
    )
    assert BREAK_UP not in ordinary.table.picker.offered
    decisive.key(pygame.K_x)
    assert decisive.sent == [act.BreakUp(card("break_up-"))]


def test_virgo_swaps_a_card_by_keys():
    me = Seated(five("virgo busy-"), 0)
    me.key(pygame.K_z)
    assert me.table.picker.selection == (SWAP,)
    me.key(pygame.K_1)
    assert me.sent == [act.Redraw(card("busy-"))]


def test_a_discard_takes_one_click_and_no_stray_drag():
    me = Seated(five("busy- busy- roses+ invite+").play(act.EndTurn()), 0)
    me.drag(me.held("roses+"), ("seat", 1))
    assert me.sent == []
    me.click(me.held("roses+"))
    assert me.sent == [act.Discard(card("roses+"))]


def test_the_matchmaker_has_a_control_for_each_power():
    hand = "roses+ gossip-"
    refusing = Seated(five(matchmaker=hand).play(act.Petition(card("invite+"), 1)), 4)
    refusing.click(REFUSE, refusing.held("roses+"))
    wrathful = Seated(five(matchmaker=hand).invite(1).accept(), 4)
    wrathful.click(WRATH, wrathful.held("gossip-"))
    giving = Seated(Scene(FIVE.format("", "", hand), turn=4), 4)
    giving.click(GRACE, giving.held("roses+"), ("seat", 1))
    assert refusing.sent + wrathful.sent + giving.sent == [
        act.Refuse(card("roses+")),
        act.Wrath(card("gossip-")),
        act.Grace(card("roses+"), 1),
    ]


@pytest.mark.parametrize("begun", [(), (("hand", 0),), (WRATH,)])
def test_one_key_passes_whatever_is_picked(begun):
    me = Seated(five(matchmaker="gossip-").invite(1).accept(), 4)
    me.click(*begun)
    me.key(pygame.K_p)
    assert me.sent == [act.Pass()]


@pytest.mark.parametrize("part", ["sign", "guess"])
def test_a_card_aimed_at_any_part_of_a_plate_reaches_its_player(part):
    me = Seated(five(second="leo"), 0)
    position = me.point_of((part, 1))
    me.click(me.held("invite+"))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        me.send(kind, pos=position, button=1)
    assert me.sent == [act.Invite(card("invite+"), 1)]


@pytest.mark.parametrize(
    ("scene", "seat", "clicks", "why"),
    [
        (five(), 0, ["invite+", ("seat", 4)], "never goes on dates"),
        (five(), 0, ["invite+", ("seat", 0)], "other than yourself"),
        (five("roses+"), 0, ["roses+"], "Roses is an add-on"),
        (five("busy-"), 0, ["busy-"], "Keep Busy"),
        (five("busy-"), 0, [PETITION], "takes a Yang card"),
        (five("busy- roses+"), 0, [PETITION, "busy-"], "takes a Yang card"),
        (five("5 makeover+"), 0, ["makeover+"], "only below 5"),
        (five("gossip-", "aquarius busy-"), 0, ["gossip-", ("seat", 1)], "Aquarius cannot"),
        (five("invite+ roses+ busy-"), 0, ["invite+", "busy-"], "not an add-on"),
        (five("invite+ roses+"), 0, ["roses+", ("seat", 4)], "never goes on dates"),
        (five("invite+ invite-").date(1), 0, ["invite-"], "made this turn's invitation"),
        (five(second="gossip-").invite(1), 1, ["gossip-"], "Only Busy"),
        (five(matchmaker="0 gossip-").invite(1).accept(), 4, [WRATH], "none left"),
        (five(matchmaker="roses+").invite(1).accept(), 4, ["roses+"], "takes a Yin card"),
    ],
)
def test_a_wrong_try_names_the_rule_it_breaks(scene, seat, clicks, why):
    me = Seated(scene, seat)
    me.click(*(me.held(click) if click[-1] in ("+", "-") else click for click in clicks))
    assert me.shows(why)
    assert me.sent == []


@pytest.mark.parametrize("as_matchmaker", [False, True])
def test_a_whole_game_is_played_with_the_mouse(as_matchmaker):
    dealt = Match.start(GAME, GAME.options(5, zodiac="on"), seed_from("by mouse"))
    driver = Driver()
    me = dealt.state.table.matchmaker if as_matchmaker else dealt.state.table.first
    table, moves = driver.seat(dealt, me), []
    for match in play_out(dealt, [GAME.bots["normal"]] * 5, 5000).history()[1:]:
        answers = match.answers
        if me in answers:
            driver.click(*list(LOOK.paths(match.previous.view(me), answers[me]))[-1])
            moves.append(answers[me])
        table.link.raw.show(match)
        driver.tick()
    assert [answer.action for answer in table.link.raw.sent] == moves
    assert (act.Grace if as_matchmaker else act.Invite) in map(type, moves)
    assert driver.shows(driver.app.words("daters_table.over"))
