"""The table moves to another window, by the presses that its players would make."""

import errno
from contextlib import closing
from dataclasses import replace

import pygame
import pytest
from msgspec import structs

from lantable_client.screens import navigation
from lantable_client.screens.online.moving.hand_over import HandOverScreen
from lantable_client.screens.online.moving.takeover import TakeoverScreen
from lantable_client.ui.canvas import Canvas
from lantable_net.discovery.browser import Browser, FoundTable
from lantable_net.host import moving
from lantable_net.host.save_format import last_snapshot
from lantable_net.protocol import limits
from lantable_net.protocol.events import Listing
from lantable_net.protocol.link import SeatModel, Standing, Status, Takeover
from lantable_net.protocol.messages import Cover, Member, OfferHosting, Room, Say, SetTimer
from lantable_net.record.journal import read_journal
from lantable_net.runtime import opening, session
from lantable_net.runtime.hosted_table import HostedTable
from lantable_net.runtime.opening import resume_table
from lantable_net.storage import files, seats
from lantable_net.storage.seats import SeatFile
from lantable_net.transport.addresses import Endpoint
from lantable_rules.reason import because
from tests.client.driver import LANGUAGES, LONG_NAMES, PHONES, Driver
from tests.client.screens.at_a_table import hurry, party, play_out, room, start, until_asked


def member(driver):
    return party(driver).link.member


def test_the_lobby_says_what_would_let_the_table_outlive_its_host(host, knock):
    assert host.shows("depends on the host's laptop")
    ann = knock("Ann")
    host.until(lambda: host.shows("needs one more laptop"), ann)
    host.click("survival", ("moving.trust", member(ann)), "moving.trust")
    ann.until(lambda: ann.shows("Ann is the trusted spare") and ann.shows("trusts Ann"), host)
    ben = knock("Ben")
    assert ben.shows("can carry on without its host")


def test_a_host_who_closes_the_window_can_hand_the_game_over_first(host, knock):
    ann, ben = knock("Ann"), knock("Ben")
    start(host, ann, ben)
    play_out(host, ann, ben, steps=3)
    host.send(pygame.QUIT)
    host.click("moving.hand_over", ("moving.give", member(ben)))
    ben.until_spot("moving.decline", host)
    ben.click("moving.decline")
    host.until(lambda: host.shows("Ben did not take over"), ben)
    host.click(("moving.give", member(ann)))
    ann.until_spot("moving.accept", host)
    ann.click("moving.accept")
    ben.until(lambda: not host.app.screens and room(ben).seats[1].host, host, ann)
    assert party(ann).link.hosting and party(ann)._hosted
    assert party(ben).link.position.view is not None and room(ben).phase == "playing"


def test_the_news_of_a_declined_hand_over_passes(host, knock, monkeypatch):
    monkeypatch.setattr(moving, "_DECLINED_SECONDS", 0.5)
    ann = knock("Ann")
    host.click("survival", ("moving.give", member(ann)))
    ann.until_spot("moving.accept", host)
    ann.click("moving.decline")
    host.until(lambda: room(host).warning)
    host.until(lambda: not room(host).warning)
    assert not host.shows("did not take over")


def test_an_offer_that_is_called_off_goes_from_the_guest_s_screen(host, knock):
    ann = knock("Ann")
    host.click("survival", ("moving.give", member(ann)))
    ann.until_spot("moving.accept", host)
    host.key(pygame.K_ESCAPE)
    ann.until(lambda: ann.top is party(ann), host)
    assert room(ann).successor is None


def test_so_does_one_whose_sheet_is_closed_at_once(host, knock):
    ann = knock("Ann")
    host.click("survival")
    host.until_spot(("moving.give", member(ann)), ann)
    host.scene.spot(("moving.give", member(ann))).press()
    host.top.dismiss()
    party(host).update()
    party(host).link.send(Say("after both"))
    host.until(lambda: party(host).link.chat)
    assert room(host).successor is None


def test_a_host_who_quits_during_a_hand_over_leaves_a_save_that_the_successor_outranks(host, knock):
    ann, table = knock("Ann"), party(host)._hosted
    host.click("survival", ("moving.give", member(ann)))
    ann.until_spot("moving.accept", host)
    # Ann's window is not run again, so she has the save and has yet to say that she is hosting.
    ann.scene.spot("moving.accept").press()
    session = party(ann)._membership._session
    host.until(lambda: session.inheritance)
    host.app.quit()
    assert last_snapshot(read_journal(table.path.read_bytes())).state.epoch < session.inheritance[1]


def test_a_question_that_goes_with_the_link_is_not_answered(host, knock, monkeypatch):
    ann, sent = knock("Ann"), []
    host.click("survival", ("moving.give", member(ann)))
    ann.until_spot("moving.accept", host)
    monkeypatch.setattr(party(ann)._membership, "send", sent.append)
    party(ann).link.status = Status(Standing.RECONNECTING)
    ann.until(lambda: ann.top is party(ann))
    assert sent == []


def test_guests_carry_on_with_one_press_each(host, knock, monkeypatch):
    monkeypatch.setattr(limits, "TAKEOVER_SECONDS", 0.5)
    ann, ben = knock("Ann"), knock("Ben")
    start(host, ann, ben)
    host.app.quit()
    ben.until_spot("wait", ann)
    assert "out of reach" in ben.app.title
    ben.click("wait")
    assert ben.shows("Waiting to reach the host")
    ann.until(lambda: ann.shows("Carry on without Mei") and ann.scene.spot("carry-on"), ben)
    ann.click("carry-on")
    ben.until_spot("agree", ann)
    assert ann.shows("Waiting for 1 more to press Agree. Yet to answer: Ben")
    ben.click("agree")
    ben.until(
        lambda: all(it.top is party(it) for it in (ann, ben)) and ben.shows("Ann is the"), ann
    )
    assert [it.present for it in room(ann).seats[:1]] == [False] and party(ann).link.hosting


def test_a_laptop_that_is_away_is_not_counted_on(host, knock):
    ann = knock("Ann")
    knock("Ben")
    party(ann).link.close()
    host.until(lambda: host.shows("Too few laptops"))
    assert not host.shows("can carry on")


def test_whoever_leaves_or_returns_while_the_host_is_lost_is_told_how_things_stand(
    host, knock, open_window, monkeypatch
):
    monkeypatch.setattr(limits, "TAKEOVER_SECONDS", 0.5)
    monkeypatch.setattr(session, "FIRST_CONTACT_SECONDS", 0.5)
    ann, ben, table = knock("Ann"), knock("Ben"), party(host)._hosted
    start(host, ann, ben)
    host.app.quit()
    ann.until_spot("carry-on", ben)
    ann.click("carry-on")
    ben.until_spot("agree", ann)
    ben.send(pygame.QUIT)
    assert ben.shows("Leaving throws it away") and ben.faults() == []
    ben.click("party.leave")
    listing = Listing.of(room(ann))
    found = FoundTable(listing, ("127.0.0.1",), table.port, table.listening.fingerprint)
    for where in (found, f"127.0.0.1:{table.port}"):
        back = open_window(name="Ben")
        navigation.join(back.app, where)
        back.until(lambda back=back: back.shows("is offering to take over"), ann)
        assert back.shows("If you were the host, press Resume") and back.faults() == []


def test_a_headless_table_seats_its_old_host_and_promises_a_latecomer_nothing(host, open_window):
    table = party(host)._hosted
    start(host)
    party(host).dismiss()
    with closing(resume_table(table.path, bind="127.0.0.1", headless=True)) as headless:
        address, late = f"127.0.0.1:{headless.port}", open_window(name="Ann")
        navigation.join(host.app, address)
        host.until(lambda: party(host).link.position)
        assert party(host).link.position.seat == 0 and not party(host).link.hosting
        navigation.join(late.app, address)
        late.until_spot("party.watch")
        assert late.shows("the only one") and not late.scene.spot("party.play_next")
        late.click("party.watch")
        late.until(lambda: party(late).link.position)
        assert not (late.shows("ask the host") or late.scene.spot("sit"))
        party(host).dismiss()
    navigation.resume(host.app, table.path)
    assert host.until(lambda: party(host).link.position).seat == 0 and party(host).link.hosting
    party(host).dismiss()
    with closing(resume_table(table.path, bind="127.0.0.1", headless=True)) as headless:
        navigation.join(host.app, f"127.0.0.1:{headless.port}")
        assert host.until(lambda: party(host).link.position).seat == 0
        party(host).dismiss()


def test_a_spare_that_cannot_save_carries_on_all_the_same(host, knock, monkeypatch):
    def refuse(path, data):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(limits, "TAKEOVER_SECONDS", 0.5)
    ann = knock("Ann")
    host.click("survival", ("moving.trust", member(ann)), "moving.trust", "close")
    start(host, ann)
    host.app.quit()
    for module in (opening, files):
        monkeypatch.setattr(module, "write_private", refuse)
    ann.until_spot("carry-on")
    ann.click("carry-on")
    ann.until(lambda: party(ann).link.hosting and room(ann).warning)
    assert room(ann).phase == "playing" and room(ann).warning.key == "link.disk_read_only"
    party(ann).link.send(Cover(0))
    hurry(ann)
    assert party(ann).link.finished.verdict == because("net.verified")


def test_a_host_whose_disk_has_failed_keeps_their_seat_through_a_hand_over(
    host, knock, monkeypatch
):
    ann = knock("Ann")
    start(host, ann)
    monkeypatch.setattr(SeatFile, "copy_to", lambda seat, table: None)
    party(host).link.send(OfferHosting(member(ann)))
    ann.until_spot("moving.accept", host)
    ann.click("moving.accept")
    host.until(lambda: room(host).seats[1].host and room(host).seats[0].present, ann)
    assert party(host).link.position.seat == 0


def test_an_old_host_who_is_too_late_for_a_game_is_offered_the_next(host, open_window):
    other = open_window(name="Ann")
    navigation.host(other.app, "cheers", port=0)
    other.until(lambda: room(other))
    start(other)
    party(host)._hosted.moved = Endpoint("127.0.0.1", party(other)._hosted.port)
    party(host)._end(because("net.under_way"))
    host.until_spot("party.play_next", other)


class Hosting:
    hosted = True
    send = offer = agree = withdraw = print


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
def test_every_state_of_both_sheets_fits(language, size):
    driver, seat = Driver(language, size), SeatModel()
    people = [Member(n, name, n, host=n == 0, laptop=n > 0) for n, name in enumerate(LONG_NAMES)]
    seat.member, full = 1, Room("Attic", "daters", "playing", (*people,), holders=(*range(1, 9),))
    pair = structs.replace(full, seats=(*people[:2],), holders=())
    rooms = full, pair, structs.replace(pair, holders=(1,)), structs.replace(full, successor=2)
    forged = because("net.holder_refused", name=LONG_NAMES[3], term_why="net.copy_forged")
    takeovers = (
        Takeover(5),
        Takeover(5, 1, (1,), forged),
        Takeover(5, 2, (2,)),
        Takeover(1, 1, (1,)),
    )
    driver.app.screens[:] = [HandOverScreen(driver.app, seat, Hosting())]
    for seat.room in rooms:
        driver.app.touch()
        assert driver.faults() == []
    driver.app.screens[:] = [TakeoverScreen(driver.app, seat, Hosting())]
    for takeover in takeovers:
        seat.status = replace(Status(Standing.RECONNECTING), takeover=takeover)
        driver.app.touch()
        assert driver.faults() == []


def test_a_host_who_goes_on_purpose_is_not_called_out_of_reach(host, knock):
    ann = knock("Ann")
    start(host, ann)
    host.app.quit()
    ann.until(lambda: ann.shows("The host has closed the table for now"))


def test_a_result_offers_to_carry_on_without_a_lost_host(host, knock):
    ann = knock("Ann")
    start(host, ann)
    hurry(host, ann)
    ann.until_spot("leave", host)
    link = party(ann).link
    link.status = Status(Standing.RECONNECTING, link.member, takeover=Takeover(2))
    ann.until_spot("wait")
    ann.click("wait", "takeover")
    assert isinstance(ann.top, TakeoverScreen)


def test_a_host_whose_own_network_is_down_is_told_once_someone_is_away(host, knock, monkeypatch):
    ann = knock("Ann")
    start(host, ann)
    monkeypatch.setattr(type(party(host)._hosted), "trouble", because("link.no_network"))
    host.tick()
    assert not host.shows("not on a network")
    party(ann).link.close()
    host.until(lambda: host.shows("not on a network") and host.shows("Ann is away"))


def test_no_clock_runs_for_a_lone_guest_while_the_host_has_no_network(host, knock, monkeypatch):
    ann = knock("Ann")
    start(host, ann)
    until_asked(ann, host)
    party(host).link.send(SetTimer(600))
    ann.app.quit()
    host.until(lambda: party(host).link.position.seconds_left and not room(host).seats[1].present)
    assert not host.shows("waiting for Ann")
    monkeypatch.setattr(HostedTable, "offline", True)
    host.until(lambda: party(host).link.position.seconds_left is None)
    assert host.shows("The game is waiting for Ann") and host.faults() == []


def test_no_clock_runs_while_the_host_is_lost(host, knock):
    ann = knock("Ann")
    party(host).link.send(SetTimer(60))
    start(host, ann)
    until_asked(ann, host)
    table, canvas = party(ann).table, Canvas((1024, 640), ann.app.words)
    assert table.stage(canvas).deadline is not None
    host.app.quit()
    ann.until(lambda: ann.shows("Waiting to reach the host"))
    assert table.stage(canvas).deadline is None


def test_a_host_whose_seat_cannot_be_copied_keeps_its_file(host, knock, monkeypatch):
    monkeypatch.setattr(SeatFile, "copy_to", lambda seat, table: False)
    ann, pin = knock("Ann"), party(host)._hosted.listening.fingerprint
    host.click("survival", ("moving.give", member(ann)))
    ann.until_spot("moving.accept", host)
    ann.click("moving.accept")
    host.until(lambda: host.shows("Ann is the host"), ann)
    assert seats._seats(seats.hosting_key(pin))


def test_a_guest_whose_own_network_is_down_is_told(host, knock, monkeypatch):
    ann = knock("Ann")
    start(host, ann)
    monkeypatch.setattr(Browser, "trouble", because("link.no_network"))
    party(ann).link.status = Status(Standing.RECONNECTING, member(ann))
    ann.until(lambda: ann.shows("not on a network") and ann.shows("Your seat is kept"))
    assert ann.faults() == []


def test_such_a_guest_is_not_urged_to_take_over_from_a_host_who_may_be_playing_on(
    host, knock, monkeypatch
):
    ann = knock("Ann")
    start(host, ann)
    party(ann).link.status = Status(Standing.RECONNECTING, member(ann), takeover=Takeover(1))
    ann.until(lambda: ann.shows("You can play on"))
    ann.settle()
    monkeypatch.setattr(Browser, "trouble", because("link.no_network"))
    ann.until(lambda: party(ann)._network_trouble)
    assert not ann.shows("You can play on")
    assert isinstance(ann.top, TakeoverScreen) and ann.scene.spot("carry-on")
    assert ann.faults() == []
