"""The review under a replay: how it looks, and where a press leads."""

from pathlib import Path

import pygame
import pytest

from lantable_client.i18n import Words
from lantable_client.screens.navigation import open_record
from lantable_client.screens.review import graphs
from lantable_client.screens.review.moments import key_moments, moment_at, story, who_played
from lantable_client.ui.canvas import Canvas
from lantable_net.record.game_record import read_record, write_record
from lantable_rules import Match, seed_from
from lantable_rules.bots import play_out
from lantable_rules.catalog import GAMES
from lantable_rules.games.daters.roles import LEADS
from lantable_rules.reason import Reason
from lantable_rules.review.results import Moment, Move, Progress, Review
from lantable_rules.review.reviewer import review, reviewing
from tests.client.driver import LANGUAGES, LONG_NAMES, NAMES, PHONES, SIZES, Driver
from tests.client.positions import games_at
from tests.client.review.made_up import deliver, made_up

FIXTURES = Path(__file__).parents[2] / "net/fixtures/v1"


def watch(match, language="en", size=(1024, 640), names=NAMES):
    driver = Driver(language, size)
    open_record(driver.app, write_record(match, names[: match.seats]))
    return driver


def moments_on(driver):
    return [spot.id for spot in driver.scene.spots if spot.id[:1] == ("moment",)]


def curve_of(match):
    return next(progress for progress in reviewing(match) if progress.review)


@pytest.mark.parametrize(
    ("game", "players", "language"),
    [
        (game, players, language)
        for game, counts in (("cheers", (3, 6, 5)), ("daters", (9, 5, 8)))
        for players, language in zip(counts, LANGUAGES, strict=True)
    ],
)
def test_it_fits_every_window_phone_and_tv(reviews, game, players, language):
    driver = watch(games_at(game, players)[0], language, names=LONG_NAMES)
    screen = driver.top
    screen.report_open, screen.table.silent = True, True

    def check_everywhere(sizes):
        for size, tv in (*((size, False) for size in sizes), (sizes[0], True)):
            screen.zoomed = tv
            driver.resize(size)
            for large in (True, False):
                driver.app.change(large_text=large)
                assert driver.faults() == [], (screen.step, size, tv, large)
        screen.zoomed = False

    check_everywhere((SIZES[0], PHONES[0]))
    found = key_moments(deliver(reviews[0]))
    driver.tick()
    check_everywhere((*SIZES, *PHONES))
    for moment in found:
        screen.playback.go(moment.step)
        check_everywhere((SIZES[0], PHONES[0]))
    for size in PHONES:
        driver.resize(size)
        for press in (*[("graph", "clues")] * (game == "daters"), "see-table", "review"):
            driver.click(press)
            assert driver.faults() == [], (size, press)


@pytest.mark.parametrize("size", [SIZES[0], PHONES[0]])
@pytest.mark.parametrize("game", GAMES)
def test_a_turning_point_gives_the_move_the_better_one_and_the_reason(reviews, game, size):
    match = games_at(game, 4)[0]
    driver, point = watch(match, size=size), deliver(reviews[0]).turning_points[0]
    driver.top.report_open = True
    driver.tick()
    driver.click(("moment", point.step))
    said = [point.move.words, point.better.words, point.reason]
    assert all(driver.shows(driver.app.words.reason(words, NAMES)) for words in said)
    assert driver.shows(f"From {NAMES[point.seat]}'s seat: ")
    view = match.game.open_view(match.history()[point.step].state)
    assert driver.top.table.link.position.view == view
    driver.app.slide("timeline", 0.25)
    assert driver.top.step == round(match.step / 4) and not driver.shows("Better:")


def test_progress_shows_and_the_deciding_moment_stays_put_when_the_rest_arrive(reviews):
    driver = watch(games_at("daters", 6)[0])
    assert driver.shows("game… 0%") and moments_on(driver) == []
    plot = driver.scene.spot("timeline").rect
    deliver(reviews[0], 0.4)
    driver.tick()
    (deciding,) = moments_on(driver)
    place = driver.scene.spot(deciding).rect
    assert driver.shows("game… 40%") and driver.shows("Who looked like a Lead")
    deliver(reviews[0])
    driver.tick()
    assert len(moments_on(driver)) == 5 and not driver.shows("game…")
    assert (driver.scene.spot(deciding).rect, driver.scene.spot("timeline").rect) == (place, plot)


def test_nothing_of_the_screen_before_shows_through(open_window):
    def painted(driver):
        open_record(driver.app, write_record(games_at("cheers", 4)[0], NAMES[:4]))
        return pygame.image.tobytes(driver.paint(), "RGB")

    at_the_menu = open_window()
    at_the_menu.paint()
    assert painted(at_the_menu) == painted(Driver())


def test_the_table_can_take_the_reviews_room():
    driver = watch(games_at("cheers", 4)[0])
    driver.key(pygame.K_z)
    driver.click("timeline")
    driver.settle()
    assert driver.top.step and not driver.shows("Chances to win") and driver.faults() == []
    driver.click("review")
    assert driver.shows("Chances to win")


@pytest.mark.parametrize("players", [4, 5, 9])
def test_the_ticks_among_the_clues_are_the_real_leads(players):
    match = games_at("daters", players)[0]
    ticked = [it.name for it in graphs.evidence(made_up(match), NAMES) if it.icon]
    assert ticked == [NAMES[seat] for seat, role in enumerate(match.state.roles) if role in LEADS]


def test_findings_about_one_move_share_a_card_and_those_at_one_step_do_not():
    whole = made_up(games_at("cheers", 4)[0])
    point = whole.turning_points[0]
    same_move = whole.deciding._replace(step=point.step, seat=point.seat)
    same_step = whole.best_move._replace(step=point.step, seat=point.seat + 1)
    found = key_moments(
        whole._replace(deciding=same_move, turning_points=(point,), best_move=same_step)
    )
    assert moment_at(found, point.step).findings == (same_move, point)
    assert moment_at(found, point.step + 1).findings == (same_step,)


@pytest.mark.parametrize("game", GAMES)
def test_a_record_from_the_release_has_its_curve(reviews, game):
    data, driver = (FIXTURES / f"{game}-replay.lantable").read_bytes(), Driver()
    open_record(driver.app, data)
    reviews[0].progress = curve_of(read_record(data).match)
    driver.key(pygame.K_END)
    driver.settle()
    assert driver.shows("100%") and driver.shows("The deciding moment") and driver.faults() == []


@pytest.mark.parametrize("steps", [0, 3])
def test_a_damaged_record_is_reviewed_as_far_as_it_goes(reviews, steps):
    data, driver = write_record(games_at("cheers", 4)[0].history()[steps + 1], NAMES[:4]), Driver()
    open_record(driver.app, data[:-3])
    reviews[0].progress = Progress(1, review(read_record(data[:-3]).match))
    driver.click("ui.ok")
    assert driver.shows("This game was not finished.") and not driver.shows("deciding moment")
    driver.app.slide("timeline", 1)
    driver.settle()
    assert driver.top.step == steps and driver.faults() == []


def test_after_a_take_back_a_moment_leads_to_the_move_that_stood(reviews):
    played = games_at("cheers", 4)[0].history()
    (mover,) = played[0].pending.seats
    match = played[1].take_back(mover, 0)
    for position in played[1:]:
        match = match.play(position.answers)
    driver = watch(match)
    reviews[0].progress = progress = curve_of(match)
    driver.tick()
    driver.click(*moments_on(driver), "step-forward")
    moment = progress.review.deciding
    assert match.history()[driver.top.step].answers[moment.seat] == moment.move.action
    assert driver.shows(driver.app.words.reason(moment.move.words, NAMES))


def test_a_failed_review_says_so_and_the_replay_goes_on(reviews):
    driver = watch(games_at("daters", 4)[0])
    reviews[0].failed = True
    driver.click("step-forward")
    assert driver.top.step == 1 and driver.shows("could not be reviewed")


def test_a_team_is_drawn_with_the_same_pen_whether_it_wins_or_loses():
    winners = set()
    for seed in range(8):
        game = GAMES["cheers"]
        start = Match.start(game, game.options(4), seed_from(seed))
        match = play_out(start, [game.bots["normal"]] * 4, 1000)
        playback = watch(match).top.playback
        lines = graphs.chances(Canvas(SIZES[0], Words("en")), made_up(match), playback)
        assert [line.name for line in lines] == ["Team Sun", "Team Moon"]
        winners |= {line.name for line in lines if line.icon}
        if len(winners) == 2:
            return
    pytest.fail("only one team ever won")


def test_between_moments_a_tv_tells_the_move_and_asks_for_no_press(reviews):
    driver = watch(games_at("cheers", 4)[0])
    deliver(reviews[0])
    driver.top.playback.go(0)
    driver.tick()
    assert driver.shows("Press a moment")
    driver.top.zoomed = True
    driver.resize(SIZES[1])
    assert not driver.shows("Press a moment") and driver.shows("The cards are dealt")


def test_a_move_that_the_clock_made_is_not_put_down_to_the_player():
    moment = Moment(0, 0, Move(None, Reason("party.stay")), 0.3, 1)
    said = [who_played(Words("en"), NAMES, moment._replace(stood_in=it)) for it in (False, True)]
    assert said == [f"{NAMES[0]}: Stay.", f"Played for {NAMES[0]}: Stay."]


@pytest.mark.parametrize(("lost", "said"), [(False, "The winners'"), (True, "the other side")])
def test_a_deciding_move_says_whom_it_helped(lost, said):
    moment = Moment(0, 0, Move(None, Reason("party.stay")), 0.3, 1, backfired=lost)
    (shown,) = key_moments(Review((), (), (), moment))
    assert said in list(story(Words("en"), NAMES, shown))[-1].text
