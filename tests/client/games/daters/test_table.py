"""What the Daters table shows, and to whom."""

from dataclasses import replace
from itertools import pairwise
from math import atan2, tau

import pygame
import pytest

from lantable_client.games.daters import LOOK, cards
from lantable_client.games.daters.board.places import places_for
from lantable_client.games.daters.knowledge import known_roles
from lantable_client.i18n import Words
from lantable_client.table.scripted_link import ScriptedLink
from lantable_client.table.sheets.book import BookScreen
from lantable_client.ui.geometry import Rect
from lantable_net.protocol.projection import position_for
from lantable_rules import seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import FACES, Kind
from lantable_rules.games.daters.roles import Role, Sign
from lantable_rules.match import Match
from tests.client.driver import LANGUAGES, LONG_NAMES, NAMES, Driver
from tests.client.games.daters.positions import Seated
from tests.rules.games.daters.positions import Scene, card

SEVEN = "ML 6 invite+ | FL 6 busy- | MS 6 invite+ | FS 6 busy- | MS busy- | FS busy- | MM busy-"


@pytest.mark.parametrize("players", GAME.players)
@pytest.mark.parametrize("size", [(792, 640), (1048, 720), (1700, 720), (868, 900)])
def test_plates_go_counter_clockwise_from_the_bottom_and_never_touch(players, size):
    state = Match.start(GAME, GAME.options(players), seed_from(players)).state
    for view in (GAME.view(state, 2), GAME.view(state, None), GAME.open_view(state)):
        at = places_for(Rect(0, 0, *size), view)
        x, y = at.centre.centre
        angles = [
            atan2(y - at.seats[seat].centre[1], at.seats[seat].centre[0] - x)
            for seat in (*view.ring, view.ring[0])
        ]
        assert sum((b - a) % tau for a, b in pairwise(angles)) == pytest.approx(tau)
        assert at.seats[view.ring[0] if view.seat is None else view.seat].y > y
        parts = [pygame.FRect(r) for r in (*at.seats.values(), at.centre, at.piles, at.prompt)]
        assert all(part.collidelistall(parts) == [n] for n, part in enumerate(parts))


@pytest.mark.parametrize(
    ("inviter", "guest", "seat", "stakes"),
    [
        (0, 1, 6, "wins"),
        (2, 1, 6, "loses"),
        (2, 3, 6, "suitors"),
        (0, 1, 0, "ends"),
        (0, 3, 0, "ends"),
        (2, 1, 2, "may_win"),
        (2, 3, 2, "may_win"),
        (2, 1, 0, "may_lose"),
        (2, 3, 0, "may_lose"),
        (0, 1, 4, "may_end"),
        (0, 1, None, "may_end"),
        (2, 3, None, "may_end"),
    ],
)
def test_a_match_point_is_named_only_from_what_the_seat_knows(inviter, guest, seat, stakes):
    me = Seated(Scene(SEVEN, turn=inviter).invite(guest), seat)
    assert me.says("daters_table.match_point")
    assert me.says(f"daters_table.stakes.{stakes}")


def test_an_ordinary_date_is_not_called_a_match_point():
    me = Seated(Scene(SEVEN).invite(5), 0)
    assert me.says("daters_table.prospect.she", hers=1)
    assert not me.says("daters_table.match_point")


def test_a_table_with_secrets_hidden_is_the_same_for_a_lead_and_a_suitor():
    def looks(me, rival, partner, other):
        seats = f"{me} 6 invite+ invite- heart_to_heart+ | {partner} 5 | {rival} | {other}"
        scene = Scene(seats).date(1, "heart_to_heart+")
        scene.state = scene.state._replace(turn=scene.state.turn._replace(invited=False))
        return Seated(scene.invite(1, using="invite-"), 0, hide_secrets=True).app.frame()

    assert looks("ML", "MS", "FL", "FS") == looks("MS", "ML", "FS", "FL")


def test_roles_that_follow_from_a_seat_s_own_are_known():
    scene = Scene(SEVEN)
    assert known_roles(scene.view(0))[:5] == (
        Role.MALE_LEAD,
        None,
        Role.MALE_SUITOR,
        None,
        Role.MALE_SUITOR,
    )
    assert known_roles(scene.view(2))[:5] == (None, None, Role.MALE_SUITOR, None, None)


@pytest.mark.parametrize("seat", [0, 1, 2, 3, 6])
def test_the_goal_is_in_sight(seat):
    scene = Scene(SEVEN)
    assert Seated(scene, seat).says(scene.state.roles[seat].goal_term)


def test_a_guess_cycles_and_is_never_sent():
    me = Seated(Scene(SEVEN), 2)
    for shown in ((True, False), (False, True), (False, False)):
        me.click(("guess", 1))
        assert (me.shows("Lead?"), me.shows("Suitor?")) == shown
    assert me.sent == []


def test_what_gossip_and_heart_to_heart_showed_is_there_after_a_rejoin():
    scene = Scene("MS invite+ gossip- heart_to_heart+ | FL roses+ | ML | FS | MS | FS")
    scene.play(act.PlaySkill(card("gossip-"), 1)).date(1, "heart_to_heart+", "roses+")
    scene.events.clear()
    me, bystander = Seated(scene, 0), Seated(scene, 2)
    me.hover(("glimpse", 1))
    assert me.says("daters_table.glimpse", name=NAMES[1], round=1)
    assert me.scene.spot(("glimpse", 1)).tip.nodes[-1].picture == cards.face(card("roses+"), "en")
    assert "Female Lead" in me.scene.spot(("role", 1)).tip
    assert not bystander.scene.spot(("glimpse", 1))
    assert not bystander.scene.spot(("role", 1))


def test_the_objection_window_counts_down_and_shows_nobody_who_is_asked():
    def window(asked):
        scene = Scene(SEVEN).invite(5).accept()
        scene.state = scene.state._replace(asked=asked)
        me = Seated(scene, 0)
        ScriptedLink.show(me.table.link.raw, replace(position_for(me.match, 0), seconds_left=7.5))
        me.tick()
        return me

    one, other = window((6, 1, 2)), window((3,))
    assert one.app.frame() == other.app.frame()
    assert "8" in one.texts()
    one.tick(1)
    assert "7" in one.texts()
    assert "8" not in one.texts()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_in_a_hand_of_ten_can_be_read(language):
    kinds = list(Kind)[3:]
    hand = " ".join(f"{kind.name.lower()}+" for kind in kinds)
    me = Seated(Scene(f"ML {hand} | FL | MS | FS"), 0, language)
    rects = [me.scene.spot(("hand", index)).rect for index in range(10)]
    assert all(a.right <= b.x for a, b in pairwise(rects))
    assert all(me.says(kind.term) and not me.says(kind.text_term) for kind in kinds)
    read = set()
    for _ in me.scene.spots:
        me.key(pygame.K_TAB)
        read |= {kind for kind in kinds if me.says(kind.text_term)}
        assert me.faults() == []
    assert read == set(kinds)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_face_cuts_its_text_or_splits_a_word(language):
    for face in FACES[::2]:
        assert cards.explained(face, language).cut_texts == ()
        assert cards.close_up(face, language, 1.2).cut_texts == ()
        for width in range(100, 201, 10):
            picture = cards.face(face, language, width)
            lines = [node.text for node in picture.nodes if hasattr(node, "text")]
            assert picture.cut_texts == ()
            words = Words(language)(face.kind.term).replace("-", " ").split()
            assert language != "en" or all(any(word in line for line in lines) for word in words)


@pytest.mark.parametrize(
    ("seat", "answer", "headline", "sound"),
    [
        (2, act.BreakUp(card("break_up-")), "Break-up!", "break-up"),
        (4, act.Wrath(card("gossip-")), "Wrath!", "charm-down"),
        (3, act.CutIn(card("cut_in-")), "Match point!", "match-point"),
        (2, act.Pass(), "It's a date!", "date"),
    ],
)
def test_each_outcome_of_a_date_gets_its_moment(seat, answer, headline, sound):
    scene = Scene("ML 6 invite+ | FL | MS break_up- | FS 6 cut_in- | MM gossip-")
    me = Seated(scene.invite(1).accept(), 1, names=LONG_NAMES)
    me.step(dict.fromkeys((2, 3, 4), act.Pass()) | {seat: answer})
    assert headline in me.texts()
    me.settle()
    assert sound in me.app.sound_player.played


def test_the_log_names_a_gift_only_to_the_two_who_saw_it():
    scene = Scene(SEVEN, turn=6).play(act.Grace(card("busy-"), 1))
    assert Seated(scene, 1).log()[-1] == "Grace: Noor gives Busy (Yin) to you."
    assert Seated(scene, 2).log()[-1] == "Grace: Noor gives 王堃 a card."


@pytest.mark.parametrize("ours", ["drawing two", "Invite card", "either Yin"])
def test_the_book_does_not_pass_our_rules_off_as_published(ours):
    paragraphs = (each for page in LOOK.book for each in page.paragraphs)
    sources = {each.source for each in paragraphs if ours in Words("en")(each.key)}
    assert sources and sources <= {"ruling", "house"}


def test_the_book_shows_every_card_and_sign():
    driver, unseen = Driver(), {each.text_term for each in (*Kind, *Sign)}
    driver.app.push(BookScreen(driver.app, "daters"))
    for number in range(10):
        driver.click(("page", number))
        unseen = {key for key in unseen if not driver.shows(driver.app.words(key))}
    assert unseen == set()
