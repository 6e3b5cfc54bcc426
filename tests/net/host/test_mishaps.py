"""Sleep, power cuts and missed endings, and what the check of the deal makes of them."""

import pytest
from msgspec import structs

from lantable_net.host.playing.open_decision import OpenDecision
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Woke
from lantable_net.protocol.projection import update_for
from tests.net.world import World


def long_game(**options):
    world = World().open(choices={"length": "long"}, **options)
    return world, *world.begin(2)


def test_nobody_s_time_runs_out_while_the_host_sleeps():
    world, host, guest = long_game(timer=5)
    world.now += 30
    world.to_host(Woke())
    world.run(limits.RESUME_GRACE_SECONDS)
    assert world.host.match.step == 0
    world.run(5.5)
    assert world.host.match.step == 1
    world.play()
    assert host.verdict[0] and guest.verdict[0]


def test_a_guest_that_lost_its_last_notes_accuses_nobody():
    world, _, guest = long_game()
    on_disk = guest.seat_state
    world.play(4)
    guest.seat_state = on_disk
    guest.restart()
    world.play()
    assert guest.verdict == (True, "net.verified_forgotten")


@pytest.mark.parametrize("ruse", ["after a restart", "as if it had been away"])
def test_a_forged_move_is_still_caught(monkeypatch, ruse):
    world, _, guest = long_game()
    collect = OpenDecision.collect

    def forge(play, now):
        collect(play, now)
        if not play.complete:
            return
        if others := [a for a in play.match.legal(1) if a != play.held[1]]:
            play.held[1] = others[-1]
            play.stood_in |= set() if ruse == "after a restart" else {1}

    def as_whole(end, update):
        if end is not guest or not isinstance(update, m.Update):
            return update
        return update_for(world.host.match, 1, 1, whole=True, seconds_left=update.seconds_left)

    if ruse == "after a restart":
        guest.restart()
        world.play(1)
    else:
        world.cheat(as_whole)
    monkeypatch.setattr(OpenDecision, "collect", forge)
    world.play()
    assert guest.verdict == (False, "net.forged_move")


def test_renaming_covering_and_a_rematch_leave_a_house_deck_s_deal_verified():
    world, host, guest = long_game(deck=((5,),) * 6)
    watcher = world.join(spectator=True)
    for _ in range(2):
        guest.ask(m.Rename("Bea"))
        guest.drop()
        host.ask(m.Cover(1))
        world.play(2)
        guest.reconnect()
        watcher.restart()
        world.play()
        assert [client.verdict[0] for client in (host, guest, watcher)] == [True] * 3
        assert host.ask(m.Start()) is None


def test_a_move_adds_the_same_to_a_guest_s_memory_however_long_the_game():
    world = World().open("cheers")
    guest = world.begin(4)[1]
    sizes = []
    for _ in range(60):
        sizes.append(len(guest.seat_state))
        before, player = guest.seat_state, world.asked()[0]
        player.answer(player.position.options[-1])
        assert guest.seat_state.startswith(before)
    assert 0 < sizes[59] - sizes[43] <= sizes[19] - sizes[3]


def test_the_record_is_owed_until_it_has_arrived():
    world, _, guest = long_game()
    world.cheat(lambda end, x: None if end is guest and isinstance(x, m.GameRecord) else x)
    world.play()
    assert world.host.owes_record
    world.tamper = None
    guest.reconnect()
    assert guest.records and not world.host.owes_record


def test_a_room_cannot_change_its_size_under_a_game():
    world = World().open()
    host, guest, _ = world.begin(3)
    world.cheat(lambda _, x: structs.replace(x, seats=x.seats[:2]) if type(x) is m.Room else x)
    host.feed(m.Rename("Al"))
    world.run()
    assert guest.ended == "net.bad_host"


def test_a_host_that_wakes_sends_its_overdue_heartbeat_at_once():
    world, _, _ = long_game()
    world.now += 3.5
    world.to_host(Woke())
    assert world.host.next_deadline() <= world.now
