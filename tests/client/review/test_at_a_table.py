"""From the result to the review, and the host showing it to everyone."""

from itertools import product

import pytest
from msgspec.structs import replace

from lantable_client.i18n import LANGUAGES
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.keys import KeysScreen
from lantable_client.screens.online.tv import TvScreen
from lantable_client.screens.review.screen import ReplayScreen
from lantable_client.ui.canvas import Canvas
from lantable_net.protocol.messages import ShowReview, Start
from lantable_rules.review.results import Progress
from tests.client.driver import PHONES, SIZES
from tests.client.offline import test_pass_and_play as one_laptop
from tests.client.review.made_up import deliver
from tests.client.screens.at_a_table import hurry, party, room, second_display, start


@pytest.fixture
def guest(host, knock):
    """At the result of a game, as is the host."""
    guest = knock("Noor")
    start(host, guest)
    hurry(host, guest)
    for driver in (host, guest):
        driver.until_spot("review")
    return guest


def step_of(driver):
    return driver.top.step if isinstance(driver.top, ReplayScreen) else None


def show(host, step, *others):
    host.top.playback.go(step)
    host.until(lambda: all(room(it).review == step for it in (host, *others)), *others)


@pytest.mark.parametrize("size", [SIZES[0], PHONES[0]])
def test_the_result_names_the_deciding_moment_in_place_and_leads_there(host, guest, reviews, size):
    (job,) = reviews
    host.resize(size)
    places = [(spot.id, spot.rect) for spot in host.scene.spots]
    assert host.shows("Looking back")
    moment = deliver(job, 0.3).deciding
    host.tick()
    move = host.app.words.reason(moment.move.words, party(host).link.names)
    assert host.shows("The deciding moment") and host.shows(move) and host.faults() == []
    assert [(spot.id, spot.rect) for spot in host.scene.spots] == places
    host.click("review")
    assert step_of(host) == moment.step and host.shows("from 38% to 100%")
    assert host.faults() == []
    host.click("close", "rematch")
    host.until(lambda: not job.wanted_by, guest)
    assert reviews == [job]


def test_the_way_into_the_review_fits_a_phone_however_far_the_work_is(host, guest, reviews):
    (job,) = reviews
    host.resize(PHONES[0])
    review = deliver(job)
    for job.progress, job.failed in (
        (Progress(0, None), False),
        (Progress(0, None), True),
        (Progress(0.3, review), False),
        (Progress(1, review._replace(deciding=None)), False),
    ):
        for language, large in product(LANGUAGES, (True, False)):
            host.app.change(language=language, large_text=large)
            host.tick()
            assert host.faults() == [], (language, large)


def test_guests_and_the_tv_follow_the_host_and_may_look_away(host, guest, reviews):
    host.click("see-table")
    tv = second_display(host)
    guest.resize(PHONES[0])
    deliver(reviews[0])
    host.click("result", "replay", "show-review")
    show(host, 5, guest)
    tv.until(lambda: step_of(tv) == step_of(guest) == 5, guest)
    assert tv.top.zoomed and tv.shows("Chances to win") and guest.shows("Chances to win")
    assert tv.faults() == guest.faults() == [] and len(reviews) == 1

    guest.click("step-back")
    show(host, 8, guest)
    assert step_of(guest) == 4
    guest.click("follow")
    assert step_of(guest) == 8
    guest.click("close")
    show(host, 9, guest)
    assert step_of(guest) is None and guest.shows("The host is showing it")
    guest.click("review")
    assert step_of(guest) == 9

    host.click("close")
    host.until(lambda: guest.top is party(guest) and isinstance(tv.top, TvScreen), guest, tv)


def test_the_next_game_brings_a_follower_back_and_calls_one_who_looked_away(host, knock):
    follower, wanderer = guests = knock("Noor"), knock("Sam")
    start(host, *guests)
    hurry(host, *guests)
    host.until_spot("replay", *guests)
    host.click("replay", "show-review")
    show(host, 3, *guests)
    wanderer.click("step-forward")
    party(host).link.send(Start())
    host.until(lambda: all(party(it).table.intro_open for it in guests), *guests)
    assert follower.top is party(follower)
    assert step_of(wanderer) == 4 and wanderer.shows("A new game has begun")


def test_the_next_game_takes_the_tv_back_from_a_review_that_was_opened_there(host, guest):
    host.click("see-table")
    tv = second_display(host)
    tv.until_spot("review", host)
    tv.click("review")
    assert step_of(tv) == 0
    party(host).link.send(Start())
    tv.until(lambda: isinstance(tv.top, TvScreen), host, guest)


def test_a_showing_takes_no_text_box_and_waits_for_a_dialog(host, guest):
    guest.click("say")
    guest.type("so cl")
    host.click("replay", "show-review")
    show(host, 2, guest)
    assert step_of(guest) == 2
    guest.type_keys("ose. z, k")
    assert guest.shows("so close. z, k") and step_of(guest) == 2
    guest.app.submit("say")
    host.until(lambda: [said.text for said in party(host).link.chat] == ["so close. z, k"], guest)

    host.click("show-review")
    host.until(lambda: guest.top is party(guest), guest)
    guest.app.input.stop_typing()
    guest.click("see-table", "menu")
    menu = guest.top
    host.click("show-review")
    show(host, 4, guest)
    assert guest.top is menu
    guest.app.back()
    guest.until(lambda: step_of(guest) == 4, host)


def test_scrubbing_sends_few_steps_and_an_old_host_is_sent_none(host, guest, monkeypatch):
    link, sent = party(host).link, []
    host.click("replay")
    monkeypatch.setattr(link, "send", sent.append)
    monkeypatch.setattr(link, "poll", list)
    host.click("show-review")
    for n in range(61):
        host.app.slide("timeline", n / 60)
        host.tick(1 / 60)
    host.settle()
    assert len(sent) <= 5 and sent[-1] == ShowReview(link.position.step)
    sent.clear()
    link.room = replace(link.room, pace=None)
    host.click("first")
    host.settle()
    assert sent == [] and host.scene.spot("show-review") is None


def test_f1_in_a_review_lists_its_own_keys(host, guest):
    host.click("replay")
    host.app.push(KeysScreen(host.app))
    assert host.shows("Play or pause") and not host.shows("Hint") and host.faults() == []


def test_a_step_beyond_the_game_shows_its_end(host, guest):
    link = party(guest).link
    link.room = replace(link.room, review=10**6)
    guest.tick()
    assert step_of(guest) == link.position.step and guest.shows("Following the host")


def test_a_game_against_bots_has_a_review_and_nobody_to_show_it_to(open_window, reviews):
    driver = open_window()
    navigation.play_with_bots(driver.app, "cheers")
    driver.until(lambda: room(driver))
    party(driver).link.send(Start())
    hurry(driver)
    driver.until_spot("review")
    driver.click("review")
    assert driver.shows("Chances to win") and driver.scene.spot("show-review") is None
    driver.app.quit()
    assert [job.wanted_by for job in reviews] == [0]


def test_pass_and_play_has_a_review_until_the_next_deal(open_window, reviews):
    driver = open_window()
    screen = one_laptop.start(driver, "cheers", *one_laptop.bots(1, 2))
    one_laptop.play_until(driver, screen, lambda: reviews)
    moment = deliver(reviews[0]).deciding
    driver.settle()
    driver.click("review")
    assert step_of(driver) == moment.step
    driver.click("close", "rematch")
    assert reviews[0].wanted_by == 0


def test_players_keep_their_portraits_in_the_review(host, knock):
    guest = knock("Noor")
    host.until(lambda: len(room(host).seats) == 2, guest)
    host.click(("up", room(host).seats[1].id))
    host.until(lambda: room(guest).seats[0].name == "Noor", guest)
    start(host, guest)
    hurry(host, guest)
    for driver in (host, guest):
        driver.until_spot("review")
        worn = [player.avatar for player in room(driver).seats]
        driver.click("review")
        assert [player.avatar for player in driver.top.table.link.players] == worn
        assert worn != sorted(worn)


def test_the_host_is_offered_show_everyone_in_the_reviews_first_frame(host, guest, reviews):
    deliver(reviews[0])
    host.tick()
    host.scene.spot("review").press()
    canvas = Canvas(SIZES[0], host.app.words)
    host.top.draw(canvas)
    assert canvas.scene.spot("show-review")


def test_a_notice_leaves_a_phone_s_step_buttons_clear_and_back_closes_the_replay(guest):
    guest.resize(PHONES[0])
    guest.click("replay")
    guest.app.flash("Mei: good game")
    (notice,) = (node for node in guest.app.overlay() if hasattr(node, "text"))
    assert notice.rect.y > guest.scene.spot("drawer").rect.bottom
    guest.app.back()
    assert guest.top is party(guest)
