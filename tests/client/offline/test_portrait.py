"""The tutorial and the replay on a phone."""

import pytest

from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.navigation import open_record
from lantable_client.screens.offline.lesson import LessonScreen
from lantable_client.table.look import look_for
from lantable_client.ui.canvas import Canvas
from lantable_net.record.game_record import write_record
from lantable_rules import Reason
from lantable_rules.catalog import GAMES
from tests.client.driver import LANGUAGES, LONG_NAMES, NAMES, PHONES, Driver
from tests.client.positions import games_at

SCREENS = [(PHONES[0], language) for language in LANGUAGES] + list(
    zip(PHONES[1:], LANGUAGES, strict=False)
)


def anchors_of(driver):
    app = driver.app
    canvas = Canvas(tuple(side / app.scale for side in app.pixels), app.words, portrait=True)
    driver.top.draw(canvas)
    return canvas.anchors


@pytest.mark.parametrize(("size", "language"), SCREENS)
@pytest.mark.parametrize("game", GAMES)
def test_the_coach_never_hides_a_seat_or_what_it_points_to(game, size, language):
    driver = Driver(language, size)
    driver.app.push(screen := LessonScreen(driver.app, game, lambda: None))
    while beat := screen.beat:
        if screen.plays_itself:
            driver.tick(2)
            continue
        driver.settle()
        assert driver.faults() == [], beat.text_key
        anchors, move = anchors_of(driver), beat.answers.get(screen.lesson.learner)
        view = screen.table.link.position.view
        first = [path[0] for path in look_for(game).paths(view, move)][:1] if move else []
        note = anchors["coach"]
        for name in (*beat.points_at, *first):
            assert anchors[name].bottom <= note.y or anchors[name].y >= note.bottom, (beat, name)
        for seat in range(len(screen.table.link.names)):
            place = anchors["place", seat]
            hidden = min(place.bottom, note.bottom) - max(place.y, note.y)
            # Cheers' goal lies just under your own row, with no room for a note below it.
            spared = seat == screen.lesson.learner and game == "cheers" and "goal" in beat.points_at
            assert hidden < 10 or spared, (beat, seat)
        if move:
            driver.play(screen.table, move)
        else:
            driver.click("next")
        assert screen.beat is not beat
    driver.settle()
    assert driver.shows(driver.app.words("table.verdict.won"))
    assert driver.faults() == []


@pytest.mark.parametrize("remote", [False, True])
def test_a_tutorial_taken_at_a_table_or_on_a_phone_leads_only_back(remote):
    driver = Driver("en", PHONES[0])
    driver.app.remote = remote
    if remote:
        driver.app.push(Dialog(driver.app, "party.left_table", Reason("party.ended")))
    else:
        open_record(driver.app, write_record(games_at("cheers", 4)[0].history()[0], NAMES[:4]))
    table = driver.top
    driver.app.push(screen := LessonScreen(driver.app, "cheers", pytest.fail))
    while beat := screen.beat:
        if move := beat.answers.get(screen.lesson.learner):
            driver.play(screen.table, move, lambda *path: [finger(driver, pick) for pick in path])
        else:
            finger(driver, "next")
        assert screen.beat is not beat
    driver.settle()
    assert not driver.scene.spot("bots")
    finger(driver, "leave")
    assert driver.top is table


def finger(driver, id):
    driver.tick(2)
    for _ in range(1 + driver.scene.spot(id).previews):
        driver.app.tap(id)
        driver.tick(1)


def test_a_folded_note_is_in_the_drawer():
    driver = Driver("en", PHONES[0])
    driver.app.push(screen := LessonScreen(driver.app, "cheers", lambda: None))
    first = screen.beat
    driver.click("fold")
    assert "coach" not in anchors_of(driver)
    driver.click("drawer")
    assert driver.faults() == []
    driver.click("next")
    assert screen.beat is not first and "coach" in anchors_of(driver)


@pytest.mark.parametrize(("size", "language"), SCREENS)
@pytest.mark.parametrize("game", GAMES)
def test_a_replay_fits_a_phone(game, size, language):
    match = games_at(game, GAMES[game].players[-1])[0].history()[20]
    driver = Driver(language, size)
    open_record(driver.app, write_record(match, LONG_NAMES[: match.seats]))
    driver.click("step-forward")
    driver.settle()
    assert driver.top.step == 1 and driver.faults() == []
    driver.click("drawer", ("turn", 1), "timeline")
    driver.settle()
    assert driver.faults() == []
    driver.click("close-drawer")
    assert driver.top.table.link.position.view == match.history()[10].view(0)
    assert driver.faults() == []


@pytest.mark.parametrize("seat", [None, 1])
def test_a_replay_shows_a_take_back_and_drops_the_move_from_its_log(seat):
    dealt = games_at("cheers", 4)[0].history()[0]
    (mover,) = dealt.pending.seats
    undone = dealt.play({mover: dealt.legal(mover)[0]}).take_back(mover, 0)
    driver = Driver()
    open_record(driver.app, write_record(undone, NAMES[:4]))
    driver.click(*[("turn", 1)] * (0 if seat is None else seat + 1))
    link, sentence = driver.top.table.link, driver.app.words("table.took_back", name=NAMES[mover])
    view, log = link.position.view, list(link.log)
    driver.click("step-forward")
    assert link.log != log and not driver.shows(sentence)
    driver.click("step-forward")
    assert (link.position.view, link.log) == (view, log) and driver.shows(sentence)
