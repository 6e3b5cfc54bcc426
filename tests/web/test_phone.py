"""One phone at a real host, on a supplied clock."""

import pytest

from lantable_client.app.app import App
from lantable_client.screens.dialogs.turned_away import JoinAttempt
from lantable_client.web import inputs, limits, scenes
from lantable_client.web.join import JoinScreen
from lantable_client.web.phone import language_of
from lantable_net.protocol import messages as m
from lantable_rules import Rng, seed_from
from lantable_rules.catalog import GAMES
from lantable_rules.games.daters.actions import Accept, EndTurn, Invite
from tests.client.driver import LANGUAGES, LONG_NAMES, PHONES, SIZES, Driver
from tests.client.positions import of_each_kind, opening
from tests.net.test_secrets import match_at
from tests.net.world import World
from tests.rules.games.daters.positions import Scene, card
from tests.web.handset import Handset, seated
from tests.web.page import PageModel


def lobby(game="cheers", **options):
    world = World().open(game, **options)
    return world, world.join("Ann", hosting=True)


def names(world):
    return [member.name for member in world.host.room.seats]


@pytest.mark.parametrize(
    ("browser", "chosen", "language"),
    [
        (["zh-TW", "en"], None, "zh-Hant"),
        (["zh-Hans-HK"], None, "zh-Hans"),
        (["ja", "zh-CN", "en"], None, "zh-Hans"),
        (["en-GB", "zh-CN"], None, "en"),
        ([], None, "en"),
        (["zh-TW"], "en", "en"),
        (["zh-TW"], "no such", "zh-Hant"),
    ],
)
def test_the_language_is_the_browser_s_until_one_is_chosen(browser, chosen, language):
    memory = inputs.Memory({"language": chosen})
    assert language_of(inputs.Hello(languages=browser, memory=memory)) == language


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_join_screen_fits_and_names_the_table(language):
    for size in (*PHONES, SIZES[0]):
        driver = Driver(language, size, name=LONG_NAMES[1])
        driver.app.push(JoinScreen(driver.app, None, "Mei's table"))
        assert driver.shows("Mei's table") and driver.faults() == []


def test_joining_needs_a_name_and_saves_nothing_on_the_host(home):
    world, _ = lobby()
    handset = Handset(world)
    handset.enter(" ")
    assert "Type your name first" in handset.page.text
    handset.enter("<b>王堃</b>")
    assert names(world) == ["Ann", "<b>王堃</b>"]
    memory = handset.page.state["memory"]
    assert (memory["joined"], memory["settings"]["name"]) == (True, "<b>王堃</b>")
    assert not home.exists()


def test_the_password_is_asked_for_once_and_never_kept():
    world, _ = lobby(password="sesame")
    handset = Handset(world)
    handset.enter("Mei")
    handset.enter("barley")
    assert names(world) == ["Ann"]
    handset.enter("sesame")
    assert names(world) == ["Ann", "Mei"]
    memory = handset.page.state["memory"]
    assert "sesame" not in str(memory)
    handset.phone.close()
    assert Handset(world, **memory).phone.link.me.name == "Mei"


def test_a_removed_phone_is_told_and_stays_out():
    world, host = lobby()
    handset = Handset(world)
    handset.enter("Mei")
    assert host.ask(m.Remove(handset.phone.link.member)) is None
    handset.run()
    assert "removed" in handset.page.text and not handset.page.state["memory"]["joined"]
    Handset(world).enter("Not Mei")
    assert names(world) == ["Ann"]


def test_a_latecomer_is_offered_to_watch():
    world = World().open("cheers")
    world.begin(3)
    handset = Handset(world)
    handset.enter("Mei")
    handset.tap(handset.phone.app.words("party.watch"))
    assert handset.phone.link.position.seat is None
    assert handset.page.state["memory"]["watching"]


@pytest.mark.parametrize("game", GAMES)
def test_tapping_what_is_wanted_gets_ready_and_finishes_a_game(game):
    world = World().open(game, bots=["normal"] * 3, start_at=4)
    handset, rng = Handset(world), Rng(seed_from("taps"))
    handset.enter("Mei")
    for _ in range(3000):
        if handset.phone.link.finished:
            break
        wanted = handset.page.wanted
        handset.do("tap", rng.choice(wanted)) if wanted else handset.run(0.5, 0.5)
    handset.run(5, 1)
    assert world.host.match.outcome
    assert "your-turn" in handset.page.sounds
    assert "verified" not in handset.page.text.lower()
    handset.tap("Leave")
    assert handset.phone.link and "give up your place" in handset.page.text


def test_a_press_made_on_an_earlier_question_does_nothing():
    game, world = GAMES["daters"], World()
    state = Scene("ML invite+ invite+ | FL | MS | FS", pile="gossip- " * 9).state
    handset, _ = seated(world, match_at(game, game.options(4), state), 0)
    old = handset.page.wanted
    encoder, app = scenes.SceneEncoder(), handset.phone.app
    first = encoder.encode(app.scene, [], 0, "one question")
    key = next(item[1] for item in first["spots"] if "wanted" in item[4])
    app.touch()
    encoder.encode(app.scene, [], 0, "one question")
    assert encoder.spots.id_of(key, 1) is not None, "a redrawing alone must not lose a press"
    app.touch()
    encoder.encode(app.scene, [], 0, "another that looks the same")
    assert [encoder.spots.id_of(key, scene) is None for scene in (1, 2, 3, 4)] == [1, 1, 0, 1]

    handset.phone.link.answer(Invite(card("invite+"), 1))
    handset.run(5, 1)
    step, shown = world.host.match.step, handset.page.text
    handset.show(*(inputs.Tap(**aim) for aim in old))
    handset.run()
    assert (world.host.match.step, handset.page.text) == (step, shown)


def test_a_press_that_crosses_the_next_question_does_not_answer_it():
    game, world = GAMES["daters"], World()
    state = Scene("ML invite+ | FL invite+ | MS gossip- | FS", pile="gossip- " * 9).state
    handset, clients = seated(world, match_at(game, game.options(4), state), 2)
    clients[0].answer(Invite(card("invite+"), 1))
    clients[1].answer(Accept())
    handset.run(1)
    passing = handset.page.named(handset.phone.app.words("daters_table.button.pass"))
    assert passing

    world.run(10)
    clients[0].answer(EndTurn())
    clients[1].answer(Invite(card("invite+"), 0))
    clients[0].answer(Accept())
    handset.show(inputs.Tap(**passing))
    handset.run()
    assert handset.phone.link.position.window == "quick" and handset.phone.link.options


def test_a_press_is_heard_in_the_frame_that_shows_it():
    game = GAMES["daters"]
    state = Scene("ML invite+ | FL | MS | FS", pile="gossip- " * 9).state
    handset, _ = seated(World(), match_at(game, game.options(4), state), 0)
    handset.do("back")  # Puts the introduction away.
    handset.run(2, 0.5)
    handset.page.sounds.clear()
    card_in_hand = next(it for it in handset.page.state["spots"] if "wanted drags" in it[4])
    handset.show(inputs.Tap(**handset.page.aim(card_in_hand)))
    assert handset.page.sounds == ["click"]


def present(world, seat):
    return world.host.room.seats[seat].present


def test_a_sleeper_shows_as_away_only_once_it_is_asked():
    game, world = GAMES["daters"], World()
    state = Scene("ML invite+ | FL busy- | MS | FS", pile="gossip- " * 9).state
    handset, clients = seated(world, match_at(game, game.options(4), state), 1)
    handset.sleep()
    handset.run(60, 1)
    assert present(world, 1)
    clients[0].answer(Invite(card("invite+"), 1))
    handset.run()
    assert not present(world, 1)
    handset.wake()
    assert present(world, 1) and handset.page.wanted
    assert handset.page.sounds.count("your-turn") <= 1


@pytest.mark.parametrize(("newcomer", "away"), [("Mei", True), ("Zoe", False)])
def test_a_sleeper_shows_as_away_once_someone_comes_under_its_name(newcomer, away):
    world, host = lobby()
    handset = Handset(world)
    handset.enter("Mei")
    world.join("Mei")  # Another Mei, whom this one has seen.
    handset.run()
    handset.sleep()
    world.join(newcomer)
    handset.run(limits.RELOAD_SECONDS + 1, 0.5)
    assert host.room.seats[1].present != away


@pytest.mark.parametrize("damaged", [False, True])
def test_guesses_come_back_from_the_browser_after_the_host_s_restart(damaged):
    match, seat = opening("daters")
    handset, _ = seated(World(), match, seat)
    handset.do("back")
    guess = next(it for it in handset.phone.app.scene.spots if "guess" in str(it.id))
    guess.press()
    handset.phone.app.touch()
    handset.run()
    kept = handset.page.state["memory"]
    (guesses,) = kept["settings"]["guesses"].values()
    assert "Lead?" in handset.page.text and list(guesses.values()) == ["lead"]
    if damaged:
        guesses.update(dict.fromkeys(guesses, "<no such>"))
    again = Handset(handset.world, seat, **kept)
    again.do("back")
    assert ("Lead?" in again.page.text) != damaged and "Guess" in again.page.text


def test_a_quick_question_passes_a_sleeper_by():
    game, world = GAMES["daters"], World()
    state = Scene("ML invite+ | FL | MS gossip- | FS", pile="gossip- " * 9).state
    handset, clients = seated(world, match_at(game, game.options(4), state), 2)
    handset.sleep()
    handset.run(10, 1)
    clients[0].answer(Invite(card("invite+"), 1))
    clients[1].answer(Accept())
    handset.run(1)
    assert handset.phone.link.options and handset.phone.link.position.window == "quick"
    handset.run(10, 1)
    assert present(world, 2)


@pytest.mark.parametrize("asleep", [False, True])
def test_the_timer_waits_when_the_router_takes_laptops_and_phones_at_once(asleep):
    world, host = lobby(timer=5)
    laptop, handset = world.join("Ben"), Handset(world)
    handset.enter("Mei")
    laptop.ask(m.Ready(True))
    handset.phone.link.send(m.Ready(True))
    handset.run()
    assert host.ask(m.Start()) is None
    handset.run()
    while not laptop.position.options:
        handset.run(1, 1)
    step = world.host.match.step
    laptop.drop()
    if asleep:
        handset.sleep()
    handset.run(60, 1)
    assert (world.host.match.step == step) == asleep


def test_a_headless_table_seats_no_bot_when_the_router_takes_them_all():
    world = World().open("cheers", start_at=3)
    laptops, handset = [world.join(), world.join()], Handset(world)
    handset.enter("Mei")
    while not any(laptop.position.options for laptop in laptops):
        handset.phone.link.answer(handset.phone.link.options[0])
        handset.run()
    step = world.host.match.step
    for laptop in laptops:
        laptop.vanish()
    handset.sleep()
    handset.run(200, 5)
    assert world.host.match.step == step and not any(it.covered for it in world.host.room.seats)
    for _ in range(3):  # Glances at the phone add up to the minute that a seat is kept.
        handset.wake()
        handset.run(25, 5)
        handset.sleep()
        handset.run(25, 5)
    assert any(it.covered for it in world.host.room.seats)


def test_a_reload_in_one_s_own_turn_is_not_noticed():
    match, seat = opening()
    world = World()
    handset, _ = seated(world, match, seat)
    wanted = len(handset.page.wanted)
    handset.sleep()
    handset.run(limits.RELOAD_SECONDS - 0.5)
    assert present(world, seat)
    handset.wake()
    assert len(handset.page.wanted) == wanted > 0


@pytest.mark.parametrize("asked", [False, True])
def test_sideways_it_plays_on_and_says_that_upright_is_better_unless_asked(asked):
    match, seat = opening()
    handset, _ = seated(World(), match, seat if asked else (seat + 1) % 3)
    handset.do("resize", size=(664, 390))
    assert ("upright" in handset.page.text) != asked and handset.page.wanted
    handset.do("resize", size=(390, 664))
    assert "upright" not in handset.page.text


@pytest.mark.parametrize("game", GAMES)
def test_patches_add_up_to_the_whole_scene_and_every_control_has_a_name(game, monkeypatch):
    monkeypatch.setattr(scenes, "_MOST_PICTURES", 30)
    driver, encoder, page = Driver(size=PHONES[1]), scenes.SceneEncoder(), PageModel()
    app: App = driver.app
    for match in of_each_kind(game, GAMES[game].usual_players, 2):
        driver.seat(match, match.pending.seats[0])
        page.take(encoder.encode(app.scene, app.overlay(), app.now, None))
        (whole := PageModel()).take(scenes.SceneEncoder().encode(app.scene, [], app.now, None))
        assert page.text == whole.text == " ".join(driver.texts())
        places = [
            [it[:2] for it in each.state["nodes"] if it[0] != "animation"] for each in (page, whole)
        ]
        assert places[0] == places[1]
        assert [it for it in page.state["spots"] if it[0] == "button" and not it[3]] == []


def test_a_notice_leaves_the_page_in_the_frame_that_renumbers_its_pictures(monkeypatch):
    monkeypatch.setattr(scenes, "_MOST_PICTURES", 0)
    match, seat = opening()
    handset, _ = seated(World(), match, (seat + 1) % 3)
    handset.do("resize", size=(664, 390))
    assert "upright" in handset.page.text
    handset.run(10, 1)
    assert "upright" not in handset.page.text


def test_a_latecomer_who_came_to_play_is_in_the_next_game():
    world, host = lobby(bots=["normal"] * 3, pace=60)
    assert host.ask(m.Start()) is None
    late, onlooker = Handset(world), Handset(world, 1)
    late.enter("Mei")
    late.tap("Play next game")
    onlooker.tap("Just watch")
    late.run()
    assert host.ask(m.ToLobby()) is None
    assert "Mei" in names(world) and len(world.host.room.spectators) == 1
    late.run()
    assert "The host ended the game" in late.page.text


def test_just_watching_never_shows_the_hand_of_a_seat_that_was_left():
    match, seat = opening()
    handset, _ = seated(World(), match, seat)
    handset.do("back")
    for name in ("Menu (Esc)", "Leave", "Leave"):
        handset.tap(name)
    handset.sent.clear()
    handset.tap("Just watch")
    assert "still has a seat" in handset.page.text
    assert not any(b"drags" in frame for _, frame in handset.sent)
    handset.tap("Back to my seat")
    assert handset.phone.link.position.seat == seat


def test_a_closed_table_leaves_nothing_to_press():
    world, host = lobby()
    handset = Handset(world)
    handset.enter("Mei")
    handset.tap("Mei")
    handset.do("type", handset.page.boxes[0], text="Mei-li")
    host.ask(m.Remove(handset.phone.link.member))
    handset.run()
    handset.phone.table_closed()
    handset.run()
    assert [it for it in handset.page.state["spots"] if it[3]] == []


def test_a_phone_that_sleeps_through_the_end_is_owed_the_result():
    world = World().open("cheers", bots=["normal"] * 2, start_at=3, timer=5)
    handset = Handset(world)
    handset.enter("Mei")
    handset.sleep()
    assert handset.phone.sleeps_unseen
    handset.wake()
    for _ in range(1000):
        if handset.phone.link.finished:
            break
        handset.run(5, 5)
    handset.sleep()
    assert handset.phone.sleeps_unseen, "that frame may not have arrived"
    handset.wake()
    handset.run(5, 1)
    assert "rematch" not in handset.page.text, "nobody hosts, so there will be none"
    handset.sleep()
    assert not handset.phone.sleeps_unseen


def test_a_result_outlasts_its_table_but_promises_no_review():
    world = World().open("cheers", bots=["normal"] * 2, start_at=3, timer=5)
    handset = Handset(world)
    handset.enter("Mei")
    for _ in range(1000):
        if handset.phone.link.finished:
            break
        handset.run(5, 5)
    handset.run(5, 1)
    assert "Looking back" in handset.page.text and handset.page.named("Replay")
    handset.phone.table_closed()
    handset.run()
    assert " win" in handset.page.text and "Looking back" not in handset.page.text
    assert not handset.page.named("Replay") and not handset.page.named("Leave")


@pytest.mark.parametrize(
    ("apart", "arrive_apart", "counts"), [(0.15, 0.15, False), (0.15, 2, False), (0.8, 0.4, True)]
)
def test_a_double_tap_is_timed_by_the_finger_and_not_by_the_network(apart, arrive_apart, counts):
    world, _ = lobby()
    handset = Handset(world)
    handset.enter("Mei")
    ready = handset.page.named("I'm ready")
    handset.do("tap", ready, time=100)
    handset.run(arrive_apart - 0.1)
    handset.show(inputs.Tap(**handset.page.named("Ready"), time=100 + apart))
    handset.run()
    assert handset.phone.link.me.ready != counts


def test_a_chat_bubble_keeps_off_the_introduction():
    world, host = lobby(bots=["normal"] * 2, pace=60)
    handset = Handset(world)
    handset.enter("Mei")
    handset.tap("I'm ready")
    host.ask(m.Start())

    def bubbles(text):
        handset.run()
        handset.sent.clear()
        host.ask(m.Say(text))
        handset.run()
        return any(f'"{text}"'.encode() in frame for _, frame in handset.sent)

    assert not bubbles("hello")
    handset.tap("Got it")
    assert bubbles("again")


def test_a_table_that_closes_before_it_answers_leaves_no_phone_joining():
    handset = Handset(World().open(), settings={"name": "Mei"})
    handset.phone._join.join(JoinAttempt())
    handset.phone._join.table_closed()
    assert handset.phone.app.screens == [handset.phone._join]
