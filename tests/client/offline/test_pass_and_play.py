"""Several people at one laptop."""

from dataclasses import replace
from itertools import groupby

import pygame
import pytest

from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.offline.pass_and_play import screen as screen_module
from lantable_client.screens.offline.pass_and_play.evening import Evening
from lantable_client.screens.offline.pass_and_play.screen import Lineup, PassAndPlayScreen
from lantable_client.table.look import look_for
from lantable_net.record.game_record import read_record
from lantable_net.storage.library import replay_files
from lantable_rules import Rng, seed_from
from lantable_rules.catalog import GAMES
from lantable_rules.editing import editing_for, on_bench
from lantable_rules.games.daters import actions as act
from lantable_rules.setup import Setup
from tests.client.driver import LANGUAGES, LONG_NAMES, NAMES


@pytest.fixture(autouse=True)
def the_same_deal(monkeypatch):
    monkeypatch.setattr(screen_module.secrets, "token_bytes", lambda size: seed_from(3)[:size])


def start(driver, game, *choices, read=True):
    driver.click("menu.pass_and_play", ("game", game), *choices, "start")
    screen = driver.top
    if read:
        read_intros(driver, screen)
    return screen


def read_intros(driver, screen):
    while screen._readers:
        driver.click("seen" if screen.table.intro_open else "uncover")


def bots(*seats):
    return [(("level", seat), "normal") for seat in seats]


def bot_move(screen):
    shown = screen.table.link.position
    return shown.game.bots["normal"](shown.view, (), Rng(seed_from(shown.step)))


def play_until(driver, screen, done, move=bot_move):
    """Nobody objects. Returns whoever took the laptop, in order."""
    holders = []
    for _ in range(5000):
        if done():
            return holders
        assert screen.table.link.position.seat in (None, screen.holder)
        if screen.awaited is not None:
            assert screen.table.link.position.seat is None
            assert driver.shows(
                driver.app.words("party.pass_to", name=name_of(screen, screen.awaited))
            )
            holders.append(screen.awaited)
            driver.click("uncover")
        elif screen.objectors:
            assert screen.table.link.position.seat is None
            driver.click("nobody")
        elif screen.table.picker.actions:
            driver.play(screen.table, move(screen))
        else:
            driver.app.think(lambda: None).result()
            driver.tick(1)
    pytest.fail("it never got there")


def name_of(screen, seat):
    return screen.table.link.names[seat]


def dating(screen):
    options = screen.table.link.options
    wanted = (a for a in options if isinstance(a, act.Invite | act.Accept) and a.addon is None)
    position = screen.table.link.position
    return next(wanted, None) or position.game.fallback(position.view)


def at_an_objection(driver, *choices):
    screen = start(driver, "daters", ("count", 6), *choices)
    play_until(driver, screen, lambda: screen.objectors, dating)
    return screen


def test_a_game_is_played_kept_and_scored_across_rematches_and_games(open_window):
    driver = open_window()
    screen = start(driver, "cheers", (("level", 2), "hard"))
    assert len(set(play_until(driver, screen, lambda: driver.scene.spot("rematch")))) == 2
    winners = {name_of(screen, seat) for seat in screen.local.table.match.outcome.winners}
    assert {score.name for score in screen.evening.scores if score.wins} == winners
    assert len(replay_files()) == 1 and driver.faults() == []
    assert driver.shows(driver.app.words("table.scores"))
    driver.click("change", *bots(0, 1))
    driver.key(pygame.K_ESCAPE)
    driver.click("menu.pass_and_play", ("game", "daters"), *bots(3), "start")
    screen = driver.top
    play_until(driver, screen, lambda: driver.scene.spot("rematch"))
    driver.click("rematch")
    assert screen.local.table.match.outcome is None
    play_until(driver, screen, lambda: driver.scene.spot("rematch"))
    played = {score.name: score.played for score in screen.evening.scores}
    assert played == {"Player 1": 3, "Player 2": 3, "Player 3": 3, "Player 4": 2}


def test_a_turn_with_a_date_takes_three_passes_when_nobody_objects(open_window):
    driver = open_window()
    screen = start(driver, "daters", ("count", 6))
    table, dates = screen.local.table, 0
    for _ in range(6):
        seat, first = table.match.state.turn.seat, table.match.step
        holders = play_until(driver, screen, lambda: table.match.state.turn.seat != seat, dating)  # noqa: B023
        dated = any(step.pending.sealed for step in table.match.history()[first:])
        dates += dated
        assert len(holders) <= (3 if dated else 1)
    assert dates >= 3


def at_a_petition(driver, matchmakers_card):
    """Seat 0 has asked the Matchmaker, who is seat 5, for a date."""
    game = GAMES["daters"]
    setup = Setup(({},) * 5 + ({"side": "matchmaker"},))
    dealt = game.start(game.configure(setup), seed_from(3)).state
    values = {**editing_for("daters").read(dealt), "top": (), "turn": ("0",)}
    values |= {f"hand/{seat}": ("busy/yin",) for seat in range(5)}
    values |= {"hand/0": ("roses/yang",), "hand/5": (matchmakers_card,)}
    lineup = Lineup(on_bench(game, values), setup, LONG_NAMES[:6], [None] * 6)
    driver.app.push(screen := PassAndPlayScreen(driver.app, lineup, Evening(), print))
    driver.tick()
    read_intros(driver, screen)
    assert screen.holder == 0 and not driver.scene.spot("aloud")
    options = screen.table.link.options
    driver.play(screen.table, next(each for each in options if isinstance(each, act.Petition)))
    driver.settle()
    assert (screen.holder, screen.awaited) == (None, 5)
    return screen


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_date_by_petition_takes_three_passes_when_the_matchmaker_agrees_aloud(
    open_window, language
):
    driver = open_window(language)
    screen = at_a_petition(driver, "roses/yang")
    table = screen.local.table
    assert driver.faults() == []
    driver.click("aloud")
    holders = [0, *play_until(driver, screen, lambda: table.match.state.turn.seat != 0, dating)]
    guest = table.match.history()[1].answers[0].target
    assert table.match.history()[2].answers == {5: act.Grant()}
    assert [seat for seat, _ in groupby(holders)] == [0, guest, 0]


def test_a_petitions_cover_is_the_same_whether_the_matchmaker_could_refuse(open_window):
    def seen(card):
        screen = at_a_petition(driver := open_window(), card)
        choices = len(screen.local.table.match.legal(5))
        return choices, pygame.image.tobytes(driver.paint(), "RGB"), driver.app.sound_player.played

    able, unable = seen("roses/yang"), seen("busy/yin")
    assert (able[0], unable[0]) == (2, 1) and able[1:] == unable[1:]


def test_only_whoever_speaks_up_takes_the_laptop(open_window):
    driver = open_window()
    screen = at_an_objection(driver)
    asked, step = list(screen.objectors), screen.local.table.match.step
    assert asked == list(screen.local.table.match.pending.seats) and driver.faults() == []
    driver.click(("object", asked[1]))
    driver.settle()
    assert screen.table.link.position.seat is None
    driver.click("uncover")
    answer = screen.table.link.options[-1]
    driver.play(screen.table, answer)
    driver.tick()
    assert screen.holder is None and screen.objectors == asked[:1] + asked[2:]
    driver.click("nobody")
    answers = screen.local.table.match.history()[step + 1].answers
    assert answers == dict.fromkeys(asked, act.Pass()) | {asked[1]: answer}


def test_the_public_screen_is_the_same_whether_a_hint_was_taken_and_whatever_was_answered(
    open_window,
):
    def after(hint, choice):
        driver = open_window()
        screen = at_an_objection(driver)
        while not (
            able := [s for s in screen.objectors if len(screen.local.table.match.legal(s)) > 1]
        ):
            driver.click("nobody")
            play_until(driver, screen, lambda: screen.objectors, dating)
        driver.settle()
        driver.click(("object", able[0]), "uncover")
        if hint:
            driver.click("hint")
            driver.until(lambda: screen.table.guide)
        driver.play(screen.table, screen.table.link.options[choice])
        driver.send(pygame.MOUSEMOTION, pos=(1, 1))
        driver.tick()
        assert screen.objectors
        return pygame.image.tobytes(driver.paint(), "RGB")

    assert after(hint=True, choice=0) == after(hint=False, choice=0) == after(hint=True, choice=1)


def test_the_public_screens_look_and_sound_the_same_whoever_could_object(open_window):
    def seen(hands):
        game, setup = GAMES["daters"], Setup(({},) * 4)
        dealt = game.start(game.configure(setup), seed_from(3)).state
        values = {**editing_for("daters").read(dealt), "top": (), "turn": ("0",)}
        values |= {f"hand/{seat}": (card,) for seat, card in enumerate(("invite/yin", *hands))}
        lineup = Lineup(on_bench(game, values), setup, NAMES[:4], [None] * 4)
        driver = open_window()
        driver.app.push(screen := PassAndPlayScreen(driver.app, lineup, Evening(), print))
        driver.tick()
        read_intros(driver, screen)
        play_until(driver, screen, lambda: screen.objectors, dating)
        frames = []
        for press in ("nobody", "uncover"):
            driver.settle()
            frames.append(pygame.image.tobytes(driver.paint(), "RGB"))
            driver.click(press)
        return frames, driver.app.sound_player.played

    assert seen(("busy/yin", "break_up/yin", "roses/yang")) == seen(("busy/yin",) * 3)


@pytest.mark.parametrize("game", GAMES)
def test_each_person_reads_their_intro_before_anyone_moves(open_window, game):
    driver = open_window()
    screen = start(driver, game, ("count", 4), *bots(2, 3), read=False)
    read = []
    for _ in range(2):
        driver.settle()
        assert screen.local.table.match.step == 0 and screen.table.link.position.seat is None
        driver.click("uncover")
        assert screen.table.intro_open and look_for(game).intro
        read.append(screen.table.link.position.seat)
        driver.click("seen")
    assert sorted(read) == [0, 1]
    play_until(driver, screen, lambda: screen.local.table.match.step > 2)


def test_a_take_back_needs_the_table_to_agree_and_is_in_the_record(open_window):
    driver = open_window()
    screen = start(driver, "cheers")
    table = screen.local.table
    dealt, (mover,) = table.match, table.match.pending.seats
    play_until(driver, screen, lambda: table.match.step == 1)
    driver.click("take-back")
    assert screen.holder is None and driver.faults() == []
    assert driver.shows(f"Received by {name_of(screen, mover)}: 1 new card")
    assert driver.shows(f"This would be undone: {name_of(screen, mover)} ")
    driver.click("disagree")
    driver.settle()
    assert table.match.step == 1
    driver.key(pygame.K_u)
    driver.click("agree")
    driver.settle()
    assert (table.match.state, screen.awaited) == (dealt.state, mover)
    play_until(driver, screen, lambda: table.match.outcome)
    driver.tick()
    assert read_record(replay_files()[0].read_bytes()).match.history()[2].took_back.seat == mover


@pytest.mark.parametrize("must_discard", [False, True])
def test_a_take_back_of_a_turn_s_end_says_so_and_calls_nobody_you(open_window, must_discard):
    driver = open_window()
    screen = start(driver, "daters")
    table = screen.local.table

    def ended():
        match = table.match
        return act.EndTurn() in match.answers.values() and bool(match.events) != must_discard

    play_until(driver, screen, ended, lambda _: act.EndTurn() if must_discard else bot_move(screen))
    driver.click("take-back")
    assert driver.shows("undone: the choice to play no more cards")
    assert driver.shows("Received by Player") != must_discard


def test_one_person_takes_back_at_once_and_is_never_asked_only_to_pass(open_window):
    driver = open_window()
    screen = start(driver, "daters", *bots(1, 2, 3))
    table = screen.local.table

    def move(screen):
        link = screen.table.link
        assert len(link.options) > 1 or not link.position.decision.sealed
        return link.position.game.fallback(link.position.view)

    play_until(driver, screen, lambda: screen.table.link.position.can_take_back, move)
    driver.click("take-back")
    assert any(step.took_back for step in table.match.history())
    assert play_until(driver, screen, lambda: table.match.outcome, move) == []
    assert any(step.pending.sealed and 0 in step.pending.seats for step in table.match.line()[:-1])


def test_play_waits_under_the_rule_book_and_closing_the_window_asks_first(open_window):
    driver = open_window()
    screen = start(driver, "daters", *bots(0, 1, 2, 3))
    driver.click("book")
    step = screen.local.table.match.step
    for _ in range(10):
        driver.app.think(lambda: None).result()
        driver.tick(5)
    assert screen.local.table.match.step == step
    driver.key(pygame.K_ESCAPE)
    play_until(driver, screen, lambda: screen.local.table.match.step > step)
    driver.send(pygame.QUIT)
    assert isinstance(driver.top, Dialog)
    driver.click("party.stay")
    assert driver.top is screen
    driver.send(pygame.QUIT)
    driver.click("party.leave")
    assert driver.app.screens == []


def test_sides_settings_deck_and_speed_reach_the_game(open_window):
    driver = open_window()
    driver.click("menu.pass_and_play", ("game", "daters"), ("zodiac", "on"), *bots(3))
    for seat in (0, 1, 2):
        driver.click(("pick", seat, "side"))
    assert not driver.scene.spot("start")
    driver.click(
        ("pick", 0, "side"), ("speed", "slow"), "edit-deck", ("plus", 0, 0), "use", "start"
    )
    options = driver.top.local.table.match.options
    assert [side.name for side in options.sides] == ["WOMEN", "MEN", "MEN", "WOMEN"]
    assert options.zodiac and options.deck[0][0] == GAMES["daters"].deck.default[0][0] + 1
    assert driver.top.evening.speed == "slow"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_full_table_fits(open_window, language):
    driver = open_window(language)
    driver.click("menu.pass_and_play", ("game", "cheers"), ("variant", "master"), *bots(0))
    driver.click(("pick", 0, "team"), ("pick", 0, "master"))
    assert driver.faults() == []
    driver.click(("game", "daters"), ("count", 9), *[("pick", 0, "side")] * 3)
    for seat, name in enumerate(LONG_NAMES):
        driver.app.set_text(("name", seat), name)
    assert driver.faults() == []
    driver.click("start")
    screen = driver.top
    assert driver.faults() == []
    read_intros(driver, screen)
    play_until(driver, screen, lambda: screen.objectors, dating)
    driver.settle()
    assert driver.faults() == []


def test_the_cover_keeps_its_main_button_in_one_place(open_window):
    driver = open_window()
    screen = start(driver, "cheers", read=False)
    first = driver.scene.spot("uncover").rect
    read_intros(driver, screen)
    play_until(
        driver, screen, lambda: driver.scene.spot("uncover") and screen.local.table.match.step
    )
    assert driver.scene.spot("take-back") and driver.scene.spot("uncover").rect == first


@pytest.mark.parametrize("by_key", [False, True])
def test_a_seat_on_the_table_is_its_player_s_name_and_a_wrong_one_can_be_left(open_window, by_key):
    driver = open_window()
    screen = at_an_objection(driver)
    asked, nobody = list(screen.objectors), driver.scene.spot("nobody")
    driver.settle()
    driver.click(("seat", next(seat for seat in range(6) if seat not in asked)))
    assert not driver.shows("watching") and driver.scene.spot("nobody").rect == nobody.rect
    driver.click(("seat", asked[0]))
    assert screen.awaited == asked[0] and driver.faults() == []
    driver.key(pygame.K_ESCAPE) if by_key else driver.click("wrong-name")
    driver.tick()
    assert screen.objectors == asked and driver.shows("Nobody objects")


def test_names_that_differ_only_in_case_are_told_apart_everywhere(open_window):
    driver = open_window()
    driver.click("menu.pass_and_play", ("game", "cheers"))
    for seat, name in enumerate(("Ann", "ann")):
        driver.app.set_text(("name", seat), name)
    driver.click("start")
    assert driver.top.table.link.names[:2] == driver.top._lineup.names[:2] == ["Ann", "ann 2"]


def test_a_hand_is_put_away_while_several_bots_play(open_window):
    driver = open_window()
    screen = start(driver, "cheers", ("count", 6), *bots(1, 2, 4, 5))
    driver.app.launch = replace(driver.app.launch, pace=1)
    screen._set_speed("usual")
    play_until(driver, screen, lambda: screen.holder is not None and screen.table.picker.actions)
    play_until(driver, screen, lambda: not screen.table.picker.actions)
    for _ in range(3):
        driver.app.think(lambda: None).result()
        driver.tick(0.5)
    assert screen.holder is None and screen.awaited is None


def test_the_last_reader_s_hand_does_not_show_when_a_bot_moves_first(open_window):
    driver = open_window()
    driver.app.launch = replace(driver.app.launch, pace=60)
    first = start(open_window(), "cheers", ("count", 4), read=False).local.asked[0]
    screen = start(driver, "cheers", ("count", 4), *bots(first))
    assert screen.local.asked == [first] and screen.holder is None
