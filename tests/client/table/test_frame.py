"""What a table offers around any game: quick windows, hints, take-backs and the log."""

from dataclasses import replace

import pygame
import pytest
from msgspec import structs

from lantable_client.i18n import Words
from lantable_client.table import scripted_link
from lantable_client.table.frame import split
from lantable_client.table.pointing import badge_place
from lantable_client.table.sheets.past import PastScreen
from lantable_client.table.sheets.scoreboard import scores_of
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_net.protocol.messages import Answer, AskTakeBack, Score, TakenBack, Wait
from lantable_net.protocol.projection import position_for
from lantable_rules.catalog import GAMES
from lantable_rules.games.daters.events import Reshuffled, SawRole
from lantable_rules.games.daters.roles import Role
from tests.client.driver import LANGUAGES, LONG_NAMES, PHONES, Driver
from tests.client.positions import games_at, of_each_kind, opening

SHAPES = [(1024, 640), PHONES[0]]


def hear(driver, table, *notices):
    for notice in notices:
        scripted_link.ScriptedLink.show(table.link.raw, notice)
    driver.tick()


def in_a_quick_window(driver):
    match = next(m for m in of_each_kind("daters", 7, 0) if m.pending.sealed)
    seat = max(match.pending.seats, key=lambda seat: len(match.legal(seat)))
    table = driver.seat(match.previous, None)
    driver.settle()
    driver.app.sound_player.played.clear()
    hear(driver, table, replace(position_for(match, seat), window="quick", seconds_left=3))
    return table


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("pressed", ["wait", ("hand", 0), ("hand", 1), "hint"])
def test_wait_a_card_or_a_hint_asks_once_for_the_full_time(size, pressed):
    driver = Driver(size=size)
    table = in_a_quick_window(driver)
    assert driver.faults() == []
    driver.click(pressed, "wait")
    position = table.link.position
    assert table.link.raw.sent == [Wait(position.number, position.step)]


def test_a_quick_window_whose_clock_has_stopped_does_not_say_that_it_passes_by_itself():
    driver = Driver()
    table = in_a_quick_window(driver)
    assert driver.shows("No need to press")
    hear(driver, table, replace(table.link.position, events=(), seconds_left=None))
    assert not driver.shows("No need to press") and driver.faults() == []


def test_a_quick_window_does_not_nag_and_passing_does_not_lengthen_it():
    driver = Driver()
    table = in_a_quick_window(driver)
    driver.settle()
    assert "your-turn" not in driver.app.sound_player.played and table.call is None
    driver.key(pygame.K_p)
    assert [type(request) for request in table.link.raw.sent] == [Answer]


def test_a_window_that_someone_has_lengthened_has_no_wait_button():
    driver = Driver()
    table = in_a_quick_window(driver)
    hear(driver, table, replace(table.link.position, window="extended", events=()))
    driver.click(("hand", 0))
    assert driver.scene.spot("wait") is None and table.link.raw.sent == []


@pytest.mark.parametrize("game", GAMES)
def test_after_a_hint_enter_makes_the_hinted_move(game):
    driver = Driver()
    for match in of_each_kind(game, GAMES[game].usual_players, 1):
        table = driver.seat(match, match.pending.seats[0])
        driver.key(pygame.K_h)
        hinted = driver.until(lambda table=table: table.guide)
        for _ in range(8):
            if not table.link.raw.sent:
                driver.key(pygame.K_RETURN)
        assert [answer.action for answer in table.link.raw.sent] == [hinted]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_hint_fits_on_a_phone(game, language):
    driver = Driver(language, PHONES[0])
    for match in of_each_kind(game, GAMES[game].usual_players, 1):
        table = driver.seat(match, match.pending.seats[0], LONG_NAMES)
        driver.tap("hint")
        driver.until(lambda table=table: table.guide)
        assert driver.scene.cut_texts == [] and driver.scene.spot("close-remark")


@pytest.mark.parametrize("size", SHAPES)
def test_a_forgotten_table_shows_no_hint_refusal_or_choice(size):
    driver, (match, seat) = Driver(size=size), opening()
    table = driver.seat(match, seat)
    driver.settle()
    plain = driver.app.frame()
    driver.click("hint")
    driver.until(lambda: table.guide)
    table.picker = table.picker.after(next(iter(table.picker.offered)))
    table._press(("no such", "pick"))
    driver.send(pygame.MOUSEMOTION, pos=(0, 0))
    driver.app.touch()
    assert driver.shows("glows")
    table.forget()
    driver.app.touch()
    assert driver.app.frame() == plain


@pytest.mark.parametrize("across", [0, 0.5, 1])
@pytest.mark.parametrize("down", [0, 0.5, 1])
@pytest.mark.parametrize("size", [(1024, 640), (360, 600)])
def test_the_bulb_is_in_sight_and_never_covers_what_it_points_to(across, down, size):
    canvas = Canvas(size, Driver().app.words, portrait=size[0] < size[1])
    bar, table = split(canvas)
    card = Rect(table.x + across * (table.w - 70), table.y + down * (table.h - 100), 70, 100)
    bulb = badge_place(canvas, card)
    assert bulb.overlap(card) == bulb.overlap(bar) == 0 and bulb.kept_in(canvas.rect) == bulb


@pytest.mark.parametrize("size", SHAPES)
def test_undo_is_offered_only_while_the_table_allows_it(size):
    driver, (match, seat) = Driver(size=size), opening()
    table = driver.seat(match, seat)
    hear(driver, table, at := replace(table.link.position, can_take_back=True))
    assert driver.scene.spot("take-back") is None
    table.link.room = structs.replace(table.link.room, take_backs=True)
    driver.app.touch()
    driver.click("take-back")
    table.link.room = structs.replace(table.link.room, paused=True)
    driver.app.touch()
    driver.key(pygame.K_u)
    assert table.link.raw.sent == [AskTakeBack(at.number, at.step)]


def lines_of(driver, table, look_back=None):
    stage = table.stage(Canvas((1024, 640), driver.app.words))
    return list(table._log.entries(table.link, stage, look_back))


def test_kept_log_lines_follow_the_language_the_names_and_hidden_secrets():
    driver = Driver()
    table = driver.seat(games_at("daters", 5)[0].history()[0], 0)
    table.link.log.append(SawRole(0, 1, Role.MALE_LEAD))

    def newest():
        return lines_of(driver, table)[0].text

    assert "Male Lead" in newest()
    driver.app.change(hide_secrets=True)
    assert "Male Lead" not in newest()
    room = table.link.room
    renamed = room.seats[0], structs.replace(room.seats[1], name="Zed"), *room.seats[2:]
    table.link.room = structs.replace(room, seats=renamed)
    assert "Zed" in (english := newest())
    driver.app.words = Words("zh-Hans")
    assert newest() != english
    table.link.log[-1] = Reshuffled(37)
    assert "Zed" not in newest()


@pytest.mark.parametrize("undone_by", ["a new host", "a take-back"])
@pytest.mark.parametrize("answered", [False, True])
def test_a_player_is_told_when_the_timer_has_moved_for_them(answered, undone_by):
    driver, (before, after, *_) = Driver(), games_at("cheers", 4)[0].history()
    (seat,) = before.pending.seats
    table = driver.seat(before, seat)
    hear(driver, table, replace(position_for(before, seat), seconds_left=30))
    if answered:
        table.link.answer(after.answers[seat])
        driver.tick()
    hear(driver, table, position_for(after, seat))
    driver.tick(60)
    assert driver.shows("Your time ran out") != answered
    again = before if undone_by == "a new host" else after.take_back(seat, before.step)
    hear(driver, table, position_for(again, seat, whole=True))
    assert not driver.shows("Your time ran out")


def test_a_take_back_is_logged_where_it_happened():
    driver, history = Driver(), games_at("cheers", 4)[0].history()
    table = driver.seat(history[3], 0)
    earlier, at = [line.text for line in lines_of(driver, table)], len(table.link.log)
    taken = TakenBack(1, at), TakenBack(0, at)
    hear(driver, table, replace(position_for(history[5], 0, whole=True), take_backs=taken))
    lines = [line.text for line in lines_of(driver, table)]
    assert lines[-len(earlier) - 2 :] == [
        "You take a move back.",
        "王堃 takes a move back.",
        *earlier,
    ]
    assert len(lines) > len(earlier) + 2


@pytest.mark.parametrize("game", GAMES)
def test_a_pressed_line_shows_the_table_as_this_seat_saw_it(game):
    driver, then, history = Driver(), Driver(), games_at(game, 4)[0].history()[:9]
    table = driver.seat(history[0], 0)
    for match in history[1:]:
        table.link.raw.show(match)
        driver.tick()
    pressed = []
    for line in lines_of(driver, table, pressed.append):
        line.press()
    assert pressed == sorted(pressed, reverse=True) and len(set(pressed)) > 4
    driver.click(("log", "entry", 3))
    step = table.link.history[pressed[3]][1].step
    assert isinstance(driver.top, PastScreen) and step < 8

    def cards(driver):
        driver.send(pygame.MOUSEMOTION, pos=(0, 0))
        driver.settle()
        return {n.tag: n.picture for n in driver.scene.nodes if getattr(n, "tag", None)}

    # Nothing is on offer in the past, so neither is it at the table to compare with.
    hear(then, then.seat(history[step], 0), replace(position_for(history[step], 0), options=()))
    assert cards(driver) == cards(then) != {}
    assert table.link.raw.sent == []
    driver.click("now")
    assert driver.top is table and cards(driver) != cards(then)


def test_lines_from_an_absence_do_not_pretend_to_a_table_that_was_never_seen():
    driver = Driver()
    table = driver.seat(games_at("cheers", 4)[0].history()[8], 0)
    lines = lines_of(driver, table, print)
    assert len(lines) > 4 and not any(line.press for line in lines[1:])


def test_an_old_host_still_has_a_scoreboard():
    driver = Driver()
    room = driver.seat(*opening()).link.room
    seats = tuple(structs.replace(member, wins=member.id % 3) for member in room.seats)
    assert scores_of(room) == ()
    old = structs.replace(room, seats=seats, games_played=3)
    assert [(score.name, score.wins) for score in scores_of(old)][:2] == [("José", 2), ("王堃", 1)]
    kept = (Score("Gone home", 0, 3, 3),)
    assert scores_of(structs.replace(old, scores=kept)) == kept


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("seat", [0, None])
def test_hidden_secrets_can_be_peeked_at_in_the_past_by_whoever_has_any(seat, size):
    driver = Driver(size=size, hide_secrets=True)
    table = driver.seat(opening("daters")[0], seat)
    driver.app.push(PastScreen(driver.app, table.link, 0, table.stage))
    assert bool(driver.scene.spot("peek")) == (seat is not None)
    assert driver.faults() == []
    if seat is not None:
        hidden = driver.texts()
        driver.app.hold("peek", True)
        assert driver.texts() != hidden


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("game", ["cheers", "daters"])
def test_with_secrets_hidden_a_hint_s_reason_shows_only_under_the_eye(game, size):
    driver = Driver(size=size, hide_secrets=True)
    match = opening(game)[0]
    table = driver.seat(match, match.pending.seats[0])
    driver.click("hint")
    reason = driver.app.words.reason(
        driver.until(lambda: table._remarks.hint).reason, table.link.names
    )
    assert not driver.shows(reason) and driver.shows("to read why") and driver.faults() == []
    driver.app.hold("peek", True)
    assert driver.shows(reason) and driver.faults() == []


def test_the_bulb_keeps_off_other_buttons():
    canvas, card = Canvas(SHAPES[0], Driver().app.words), Rect(300, 300, 70, 100)
    beside = badge_place(canvas, card)
    canvas.spot(Spot("discard", beside.inset(-10), print))
    assert badge_place(canvas, card).overlap(beside.inset(-10)) == 0


def test_the_eye_s_tip_does_not_lie_over_what_it_shows():
    driver = Driver(size=SHAPES[1], hide_secrets=True)
    driver.seat(*opening("daters"))
    driver.app.hold("peek", True)
    assert driver.scene.spot("peek").label and driver.app.overlay() == []


def test_the_mouse_notes_a_guess_while_v_shows_the_secrets():
    driver = Driver(hide_secrets=True)
    table = driver.seat(*opening("daters"))
    driver.send(pygame.KEYDOWN, key=pygame.K_v, mod=0)
    driver.click(next(spot.id for spot in driver.scene.spots if spot.id[0] == "guess"))
    assert list(table.notes.values()) == ["lead"]
    driver.send(pygame.KEYUP, key=pygame.K_v, mod=0)
    assert not any(spot.id[0] == "guess" for spot in driver.scene.spots)


def test_a_notice_about_the_past_goes_with_it():
    driver = Driver()
    table = driver.seat(*opening())
    driver.app.push(PastScreen(driver.app, table.link, 0, table.stage))
    driver.click(("hand", 0))
    assert driver.app._flash
    driver.click("now")
    assert not driver.app._flash
