"""Who has which seat, as people come, go and come back."""

from types import SimpleNamespace

import pygame
import pytest

from lantable_client.app.settings import load_settings
from lantable_client.i18n import Words
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.online import notices
from lantable_client.screens.online.party import PartyScreen
from lantable_client.table.log import Log
from lantable_net.protocol.link import Position, SeatModel, Standing, Status
from lantable_net.protocol.messages import AddBot, HandOver, Member, Room, ToLobby
from lantable_rules.catalog import GAMES
from tests.client.driver import PHONES
from tests.client.screens.at_a_table import hurry, in_drawer, party, room, start


def test_removing_a_player_in_mid_game_asks_first(host, knock):
    guest = knock("Noor")
    start(host, guest)
    remove = ("remove", party(guest).link.member)
    host.click("menu", "party.people", remove)
    assert host.shows("Noor loses their seat")
    host.click("ui.cancel", remove, "party.remove")
    guest.until(lambda: isinstance(guest.top, Dialog), host)


def test_the_lobby_removes_a_spectator_and_lets_them_back(host, knock):
    pest = knock("Sam")
    pest.click("sit")
    host.until_spot("people", pest)
    host.click("people", ("remove", party(pest).link.member), "party.remove")
    pest.until(lambda: isinstance(pest.top, Dialog), host)
    host.until_spot("readmit")
    assert isinstance(knock("Sam").top, Dialog)
    host.click("readmit")
    host.until(lambda: not room(host).removed)
    assert isinstance(knock("Sam").top, PartyScreen)


@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
def test_a_latecomer_is_announced_and_given_any_bots_seat(host, knock, size):
    start(host)
    host.resize(size)
    late = knock("Late")
    late.click("party.watch")
    host.until(lambda: host.shows("Late has arrived"), late)
    late.until_spot("tv")
    assert late.shows("ask the host for a seat") and late.scene.spot("sit")
    late.click("tv")
    assert late.shows(f"In Lantable, join {room(late).name}")
    in_drawer(host, "latecomer")
    host.click(("hand-over", 2))
    late.until_spot("show-seat", host)
    late.key(pygame.K_ESCAPE)
    late.key(pygame.K_F3)
    assert late.app.visible() == [late.top] != [party(late)], "the room was watching this screen"
    assert late.faults() == [] and late.app.settings.tv_layout, "so a restart covers it again"
    late.click("show-seat")
    late.tick()
    assert not late.app.settings.tv_layout
    assert late.scene.spot("seen") and party(late).link.position.seat == 2


@pytest.mark.parametrize(("answer", "name"), [("same_person", "Noor"), ("just_remove", "Noor 2")])
def test_the_host_says_whether_a_namesake_is_the_guest_who_is_away(host, knock, answer, name):
    old, new = knock("Noor"), knock("Noor")
    gone = party(old).link.member
    party(old).link.close()
    host.until(lambda: len(room(host).seats) == 3 and not room(host).seats[1].present, new)
    host.click(("close", gone))
    assert host.faults() == []
    host.click(f"party.{answer}")
    host.until(lambda: [member.name for member in room(host).seats] == ["Mei", name])


def test_a_guest_under_a_new_name_is_offered_their_old_seat(host, knock):
    guest = knock("Noor")
    start(host, guest)
    guest.app.quit()
    host.until(lambda: not room(host).seats[1].present)
    back = knock("Nora")
    assert back.shows("under the name Noor") and back.faults() == []
    back.click("party.old_seat_take")
    back.until(lambda: party(back).link.position, host)
    assert party(back).link.position.seat == 1
    host.until(lambda: host.shows("Noor is now called Nora"), back)


@pytest.mark.loopback_mdns
@pytest.mark.parametrize("watching", [False, True])
def test_a_guest_who_waits_for_the_host_is_offered_their_new_table(
    host, knock, open_window, watching
):
    guest = knock("Noor")
    if watching:
        guest.until_spot("sit", host)
        guest.click("sit")
        host.until(lambda: room(host).spectators, guest)
    start(host, *([] if watching else [guest]))
    guest.until(lambda: party(guest).link.position, host)
    guest.app.change(tv_layout=watching)
    guest.app.change(name="")  # As when the name came from the command line.
    host.app.quit()
    again = open_window(name="Mei")
    navigation.host(again.app, "cheers", port=0)
    again.until(lambda: room(again))
    code = party(again).link.status.code

    def offered():
        return next((t for t in party(guest)._others.tables if t.code == code), None)

    guest.click(("join", guest.until(offered, again).id))
    guest.until_spot("tv" if watching else "ready", again)
    link = party(guest).link
    assert link.status.code == code and link.me.name == "Noor"
    assert (link.me not in link.room.seats) == watching


def test_someone_who_was_removed_in_mid_game_cannot_be_removed_again(host, knock):
    guest = knock("Noor")
    start(host, guest)
    remove = ("remove", party(guest).link.member)
    host.click("menu", "party.people", remove, "party.remove")
    host.until(lambda: host.shows("Has left"), guest)
    assert not host.scene.spot(remove) and host.faults() == []


def test_the_log_says_when_a_seat_changes_hands(host, knock):
    start(host)
    hurry(host, until=lambda: party(host).link.position.step > 3)
    late, bot = knock("Late"), room(host).seats[2].name
    late.click("party.watch")
    host.until_spot("latecomer", late)
    host.click("latecomer", ("hand-over", 2))
    host.until(lambda: host.shows(f"Late takes over {bot}'s seat"), late)


def test_a_laptop_keeps_its_guesses_through_a_restart_but_not_into_the_next_game(
    host, knock, open_window
):
    guest = knock("Noor")
    start(host, guest)
    party(guest).table.notes["row 0"] = "sun"
    guest.tick()
    guest.app.quit()
    host.until(lambda: not room(host).seats[1].present)
    back = open_window(name="Noor", guesses=load_settings()[0].guesses)
    navigation.join(back.app, f"127.0.0.1:{party(host)._hosted.port}")
    back.until(lambda: party(back).link.position, host)
    assert party(back).table.notes == {"row 0": "sun"}
    hurry(host, back)
    host.until_spot("rematch", back)
    host.click("rematch")
    back.until(lambda: party(back).table.intro_open, host)
    assert party(back).table.notes == {}


def test_two_namesakes_who_have_played_together_are_not_taken_for_one(host, knock):
    old, new = knock("Ben"), knock("Ben")
    start(host, old, new)
    hurry(host, old, new)
    party(old).link.close()
    host.until_spot("stop-waiting", new)
    host.click("stop-waiting")
    assert host.scene.spot("party.stop_waiting") and not host.scene.spot("party.same_person")


def test_a_new_game_s_seats_are_not_logged_as_taken_over():
    log, seat = Log(), SeatModel()
    ann, ben = Member(0, "Ann", 0), Member(1, "Ben", 1)
    for number, seats in ((1, (ann, ben)), (2, (ben, ann))):
        seat.apply(Room("Den", "cheers", "playing", seats))
        seat.apply(Position(GAMES["cheers"], number, 5, 0, None, whole=True))
        log.follow_seats(seat)
    stage = SimpleNamespace(words=Words("en"), seat=0, secrets_hidden=False, players=seats)
    assert list(log.entries(seat, stage)) == []


def test_a_host_among_bots_is_asked_before_a_score_ends():
    link = SeatModel()
    for played, asked in ((0, False), (1, True)):
        link.apply(Room("", "cheers", "over", (Member(0, "", 0, host=True),), games_played=played))
        assert bool(notices.cost_of_leaving(link, runs_table=True, remote=False)) == asked


def test_someone_who_is_let_back_in_is_offered_only_their_own_seat(host, knock):
    guest = knock("Noor")
    start(host, guest)
    host.click("menu", "party.people", ("remove", party(guest).link.member), "party.remove")
    guest.until(lambda: isinstance(guest.top, Dialog), host)
    host.until_spot("readmit")
    host.click("readmit", "close")
    host.until(lambda: not room(host).removed)
    back = knock("Noor")
    back.click("party.watch")
    host.until_spot("latecomer", back)
    host.click("latecomer")
    assert host.scene.spot(("hand-over", 1)) and not host.scene.spot(("hand-over", 2))
    other = knock("Late")
    other.click("party.watch")
    other.until(lambda: room(other), host)
    party(host).link.send(HandOver(1, party(other).link.member))
    host.until(lambda: host.top is party(host))
    host.click("menu", "party.people")
    give = host.scene.spot(("give", back.until(lambda: party(back).link.member)))
    assert give.press is None and "Noor" in give.tip and host.faults() == []


@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
def test_a_spectator_can_change_their_name(host, knock, size):
    guest = knock("Noor")
    guest.resize(size)
    guest.click("sit")
    guest.until(lambda: room(guest).spectators, host)
    guest.click("menu", "party.rename")
    guest.type("a")
    guest.click("ui.ok")
    host.until(lambda: [member.name for member in room(host).spectators] == ["Noora"], guest)


def test_the_key_for_chat_is_listed_at_a_table_that_has_chat(host):
    start(host)
    host.click("menu", "keys.title")
    assert "T" in host.texts()


def test_a_guest_under_a_new_name_keeps_their_score_though_their_seat_has_gone(host, knock):
    guest = knock("Noor")
    start(host, guest)
    hurry(host, guest)
    party(guest).link.close()
    host.until_spot("stop-waiting")
    host.click("stop-waiting", "party.stop_waiting")
    party(host).link.send(ToLobby())
    host.until(lambda: room(host).phase == "lobby")
    party(host).link.send(AddBot("normal"))
    host.until_spot("start")
    host.click("start")
    host.until(lambda: party(host).link.position)
    back = knock("Nora")
    back.click("party.old_seat_take")
    back.until_spot("party.play_next", host)
    back.click("party.play_next")
    host.until(lambda: [member.name for member in room(host).spectators] == ["Nora"], back)
    played = {score.name: score.played for score in room(host).scores}
    assert played["Nora"] == 1 and "Noor" not in played


def test_a_guest_who_was_removed_while_away_gets_in_at_the_first_try(host, knock):
    guest = knock("Noor")
    gone = party(guest).link.member
    party(guest).link.close()
    host.until(lambda: len(room(host).seats) == 2 and not room(host).seats[1].present)
    host.click(("close", gone), "party.remove")
    host.until(lambda: len(room(host).seats) == 1)
    assert isinstance(knock("Noor").top, PartyScreen)


def test_a_laptop_is_asked_before_it_gives_up_its_seat_at_the_result():
    link, seats = SeatModel(), (Member(0, "Mei", 0, host=True, present=True), Member(1, "Ann", 1))
    link.apply(Status(Standing.JOINED, 1))
    link.apply(Room("", "cheers", "over", seats))
    assert notices.cost_of_leaving(link, runs_table=False, remote=False).key == "party.leave_next"
    link.apply(Room("", "cheers", "over", seats[1:]))  # A headless table has no next game.
    assert notices.cost_of_leaving(link, runs_table=False, remote=False) is None
    assert notices.cost_of_leaving(link, runs_table=False, remote=True).key == "party.leave_result"
