"""What every game's table must do, whichever game it is."""

from dataclasses import replace
from itertools import chain, cycle, product

import pygame
import pytest
from msgspec import structs

from lantable_client.screens.offline.lesson import LessonScreen
from lantable_client.screens.online.invitation import Invitation
from lantable_client.screens.online.tv import TvLayout
from lantable_client.table import scripted_link
from lantable_client.table.look import look_for
from lantable_client.table.result import Result
from lantable_client.table.scripted_link import open_position
from lantable_client.table.sheets.book import BookScreen
from lantable_client.table.sheets.past import PastScreen
from lantable_client.ui.geometry import Rect
from lantable_net.host.playing.take_backs import vote_on
from lantable_net.protocol.limits import QUICK_SECONDS
from lantable_rules import Rng, seed_from
from lantable_rules.catalog import GAMES
from tests.client.driver import LANGUAGES, LONG_NAMES, PHONES, SIZES, Driver
from tests.client.positions import TABLES, games_at, of_each_kind
from tests.rules.subject import spread, subject


def windows(language):
    """Every size in turn, with the usual text and the larger."""
    return cycle([Driver(language, s, large_text=large) for large, s in product((0, 1), SIZES)])


def phones(language):
    """Every phone in turn, and the smallest most often."""
    return cycle([Driver(language, size) for size in (*PHONES, PHONES[0])])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_nothing_overlaps_clips_or_leaves_the_window(game, players, language):
    smallest, others, upright = Driver(language), windows(language), phones(language)
    for match in of_each_kind(game, players, 1):
        asked = match.pending.seats[0]
        for driver in (smallest, next(others), next(upright)):
            for seat in (None, (asked + 1) % players, asked):
                table = driver.seat(match, seat, LONG_NAMES)
                driver.settle()
                assert driver.faults() == [], (match.step, seat, driver.app.pixels)
            for pick in max(table.picker.actions, key=len)[:-1]:
                driver.click(pick)
                assert driver.faults() == [], (match.step, pick, driver.app.pixels)
            scripted_link.ScriptedLink.show(table.link.raw, open_position(match, whole=True))
            driver.settle()
            assert driver.faults() == [], (match.step, "everything shown", driver.app.pixels)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_end_screen_fits_and_names_the_winners(game, players, language):
    games = games_at(game, players)
    shapes = (zip(games, each(language), strict=False) for each in (windows, phones))
    for match, driver in chain(*shapes):
        table = driver.seat(match, 0, LONG_NAMES)
        driver.settle()
        assert driver.faults() == []
        result = Result(table)
        result.toggle()
        table.draw = lambda canvas, result=result: result.draw(canvas, [])
        driver.app.touch()
        assert driver.faults() == []
        assert all(driver.shows(LONG_NAMES[seat]) for seat in match.outcome.winners)


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_option_has_clicks_of_its_own(game, players):
    look = look_for(game)
    for finished in games_at(game, players):
        for match in spread(finished.history()[:-1], 40):
            view = match.view(match.pending.seats[0])
            owners = {}
            for action in match.game.legal(view):
                paths = list(look.paths(view, action))
                assert paths, action
                assert all(owners.setdefault(path, action) == action for path in paths)
            assert not any(path[:n] in owners for path in owners for n in range(len(path)))


@pytest.mark.parametrize("hand", ["mouse", "keyboard"])
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_legal_action_can_be_made(game, players, hand):
    driver = Driver()
    press = driver.click if hand == "mouse" else driver.press_by_keyboard
    for match in of_each_kind(game, players, 0):
        seat = match.pending.seats[0]
        table, tried = driver.seat(match, seat), set()
        for action in match.legal(seat):
            path = next(iter(look_for(game).paths(match.view(seat), action)))
            # Each click is tried at each depth; the same click after another is no new ground.
            steps = {(type(action), depth, pick) for depth, pick in enumerate(path)}
            if not steps <= tried:
                tried |= steps
                table = driver.seat(match, seat)
                press(*path)
                assert [answer.action for answer in table.link.raw.sent] == [action]


@pytest.mark.parametrize("game", GAMES)
def test_a_click_that_leads_nowhere_says_why_and_sends_nothing(game):
    driver, refused = Driver(), 0
    for match in of_each_kind(game, GAMES[game].usual_players, 1):
        for seat in (match.pending.seats[0], (match.pending.seats[0] + 1) % match.seats):
            table = driver.seat(match, seat)
            for pick in max(table.picker.actions, key=len, default=())[:-1][:1]:
                driver.click(pick)
            targets = [
                s.id for s in driver.scene.spots if getattr(s.press, "func", 0) == table._press
            ]
            for pick in (pick for pick in targets if table.picker.after(pick) is None):
                driver.app.sound_player.played.clear()
                driver.click(pick)
                assert "refuse" in driver.app.sound_player.played
                refused += 1
            assert table.link.raw.sent == []
    assert refused > 10


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_step_is_animated_logged_and_ends_on_the_plain_layout(game, language):
    driver, fresh, moved = Driver(language), Driver(language), 0
    for finished in games_at(game, GAMES[game].players[-1]):
        history = finished.history()[-25:]
        table = driver.seat(history[0], 0, LONG_NAMES)
        for match in history[1:]:
            table.link.raw.show(match)
            driver.tick()
            driver.tick(0.15)
            moved += driver.app.frame() != driver.scene.at(driver.app.now + 60)
            assert driver.scene.cut_texts == []
        fresh.seat(finished, 0, LONG_NAMES)
        driver.settle()
        on_table = Rect(0, 0, 790, 640)
        assert [n for n in driver.app.frame() if on_table.contains(n.rect.centre)] == [
            n for n in fresh.app.frame() if on_table.contains(n.rect.centre)
        ]
    assert moved > 20


# How a seat may be looking at its table: the window's size, and what to open there.
SIGHTS = {
    "window": ((1024, 640), lambda driver, table: None),
    "phone": (PHONES[0], lambda driver, table: None),
    "drawer": (PHONES[0], lambda driver, table: driver.click("drawer")),
    "intro": (PHONES[0], lambda driver, table: table.introduce()),
    "chart": ((1024, 640), lambda driver, table: driver.click("chart")),
    "tv": ((1024, 640), lambda driver, table: put_on_tv(table)),
}


def put_on_tv(table):
    show = TvLayout(table, Invitation(table.app, None))
    table.tv, table.draw = True, lambda canvas: show.draw(canvas, table.link.room)


def ask_quickly(driver, table, before, after):
    if not before.pending.sealed:
        return False
    asked = replace(table.link.position, window="quick", seconds_left=QUICK_SECONDS)
    scripted_link.ScriptedLink.show(table.link.raw, asked)
    driver.tick()
    assert bool(driver.scene.spot("wait")) == bool(asked.options)
    return True


def put_to_the_vote(driver, table, before, after):
    if not after or before.pending.sealed:
        return False
    table.link.raw.show(after)
    driver.settle()
    (mover,), link = before.pending.seats, table.link
    others = tuple(seat for seat in range(before.seats) if seat != mover)
    link.room = structs.replace(link.room, vote=vote_on(after, mover, before, others))
    driver.app.touch()
    assert driver.shows("move back")
    return True


def look_back(driver, table, before, after):
    if not after:
        return False
    table.link.raw.show(after)
    driver.settle()
    if not driver.scene.spot(("log", "entry", 0)):
        return False
    driver.click(("log", "entry", 0))
    assert isinstance(driver.top, PastScreen)
    return True


def call_back(driver, table, before, after):
    scripted_link.ScriptedLink.show(table.link.raw, replace(table.link.position, seconds_left=40))
    driver.click("book")
    driver.app.call_player(table)
    driver.tick()
    assert driver.scene.spot("call") and bool(table.deadline) == bool(table.link.options)
    return True


# What only some positions, or their next steps, can bring up. Each returns whether it has.
OCCASIONS = {"quick": ask_quickly, "vote": put_to_the_vote, "past": look_back, "call": call_back}
SIGHTS |= dict.fromkeys(OCCASIONS, SIGHTS["window"])


def impressions(driver, sight, before, after, seat):
    """The pixels of a position and of a moment in its next step, and the sounds of both."""
    driver.app.now = 0
    driver.app.sound_player.played.clear()
    table = driver.seat(before, seat)
    SIGHTS[sight][1](driver, table)
    driver.app.touch()
    driver.settle()
    if sight in OCCASIONS and not OCCASIONS[sight](driver, table, before, after):
        return None
    frames = [pygame.image.tobytes(driver.paint(), "RGB")]
    enabled = [(s.id, s.wanted, s.press is None, s.tip, s.label) for s in driver.scene.spots]
    if after and sight not in OCCASIONS:
        table.link.raw.show(after)
        driver.tick()
        driver.tick(0.2)
        frames.append(pygame.image.tobytes(driver.paint(), "RGB"))
        driver.settle()
    return frames, enabled, list(driver.app.sound_player.played)


def twins_differ(game, sight):
    """For each of a few positions, whether a redeal of the secrets shows or sounds different."""
    probe, rng = subject(game.id).probe, Rng(seed_from("pixel twins"))
    driver = Driver(size=SIGHTS[sight][0])
    for match in of_each_kind(game.id, game.usual_players, int(sight == "window")):
        seats = match.pending.seats[0], (match.pending.seats[0] + 1) % match.seats, None
        for seat in {"tv": seats[2:], "intro": seats[:2]}.get(sight, seats):
            one = replace(match, previous=None, events=())
            other = replace(one, state=probe.redeal(match.state, seat, rng))
            answers = {
                asked: next((a for a in one.legal(asked) if a in other.legal(asked)), None)
                for asked in match.pending.seats
            }
            steps = [None, None]
            if None not in answers.values():
                steps = [one.play(answers), other.play(answers)]
                if any(probe.reveals(s.previous.state, answers, s.state, seat) for s in steps):
                    steps = [None, None]
            seen = [
                impressions(driver, sight, *(it and replace(it, game=game) for it in pair), seat)
                for pair in zip((one, other), steps, strict=True)
            ]
            if any(seen):
                yield seen[0] != seen[1]


def has(game, sight):
    if sight == "quick":
        return any(at.pending.sealed for at in of_each_kind(game, GAMES[game].usual_players, 0))
    return sight != "chart" or look_for(game).chart


TWINS = [(game, sight) for game in GAMES for sight in SIGHTS if has(game, sight)]


@pytest.mark.parametrize(("game", "sight"), TWINS)
def test_redealing_the_secrets_changes_no_pixel_and_no_sound(game, sight):
    assert set(twins_differ(GAMES[game], sight)) == {False}


@pytest.mark.parametrize(("game", "sight"), [each for each in TWINS if each[1] != "drawer"])
def test_the_pixel_twin_test_catches_a_view_that_is_another_seats(game, sight):
    honest = GAMES[game]

    def view(state, seat):
        return honest.view(state, 0 if seat is None else (seat + 1) % honest.usual_players)

    assert any(twins_differ(replace(honest, view=view), sight))


@pytest.mark.parametrize("game", GAMES)
def test_secrets_can_be_set_to_show_only_while_a_key_is_held(game):
    match = games_at(game, GAMES[game].usual_players)[0].history()[1]
    plain, careful = Driver(), Driver(hide_secrets=True)

    def table_of(driver):
        return [node for node in driver.app.frame() if node.rect.right < 792]

    for driver in (plain, careful):
        driver.seat(match, 0)
        driver.settle()
    assert table_of(careful) != table_of(plain)
    careful.send(pygame.KEYDOWN, key=pygame.K_v, mod=0)
    assert table_of(careful) == table_of(plain)
    careful.send(pygame.KEYUP, key=pygame.K_v, mod=0)
    assert table_of(careful) != table_of(plain)


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_gives_a_reason_and_rings_a_legal_move(game):
    driver = Driver()
    for match in of_each_kind(game, GAMES[game].usual_players, 0):
        seat = match.pending.seats[0]
        table = driver.seat(match, seat)
        driver.settle()
        driver.key(pygame.K_h)
        assert driver.until(lambda table=table: table.guide) in match.legal(seat)
        rng = Rng(seed_from("hint", match.step))
        reason = match.game.hint(match.view(seat), tuple(table.link.log), rng).reason
        assert driver.shows(driver.app.words.reason(reason, table.link.names))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_rule_book_fits_and_marks_rulings_and_house_content(game, language):
    book = look_for(game).book
    assert {"published", "ruling", "house"} <= {p.source for page in book for p in page.paragraphs}
    for driver in (Driver(language), Driver(language, (1920, 1080), large_text=True)):
        driver.app.push(BookScreen(driver.app, game))
        for number, page in enumerate(book):
            driver.click(("page", number))
            assert driver.faults() == []
            for _ in range(40):
                if not driver.scene.spot(("text", "down")):
                    break
                driver.key(pygame.K_PAGEDOWN)
            if page.paragraphs:
                assert driver.shows(driver.app.words(page.paragraphs[-1].key)[-12:])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_tutorial_can_be_played_to_a_win(game, language):
    driver = Driver(language, large_text=language == "en")
    driver.app.push(screen := LessonScreen(driver.app, game, lambda: None))
    press = driver.press_by_keyboard if language == "zh-Hant" else driver.click
    while beat := screen.beat:
        if screen.plays_itself:
            driver.tick(2)
            assert screen.beat is not beat
            continue
        driver.settle()
        assert driver.faults() == [], beat.text_key
        if screen.lesson.learner in beat.answers:
            driver.play(screen.table, beat.answers[screen.lesson.learner], press)
        else:
            press("next")
        assert screen.beat is not beat
    driver.settle()
    assert driver.shows(driver.app.words("table.verdict.won"))
    assert driver.faults() == []
