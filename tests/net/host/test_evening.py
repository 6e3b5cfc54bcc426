"""Coming and going: no game, seat or score is lost, and the host can keep order."""

import pytest

from lantable_net.guest.seat_state import SeatState
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Listing, NetworkState
from tests.net.world import World


def wins(client):
    return {score.name: (score.played, score.wins) for score in client.room.scores}


@pytest.mark.parametrize("watched", [False, True], ids=["headless", "with a host who watches"])
def test_a_game_waits_through_an_outage_of_everyone(watched):
    world = World().open(start_at=3, bots=["normal"], timer=5)
    host = watched and world.join(hosting=True, spectator=True)
    guests = [world.join(), world.join()]
    if host:
        assert [guest.ask(m.Ready(True)) for guest in guests] and host.ask(m.Start()) is None
    for guest in guests:
        guest.drop()
    step = world.host.match.step
    world.run(1000)
    assert world.host.match.step == step
    guests[0].reconnect()
    world.run(limits.RESUME_GRACE_SECONDS)
    assert not any(member.covered for member in guests[0].room.seats)
    guests[1].reconnect()
    world.play()
    assert {guest.verdict for guest in guests} == {(True, "net.verified")}


@pytest.mark.parametrize(
    ("guests", "dropped", "offline", "waits"),
    [
        (2, 2, False, True),
        (1, 1, True, True),
        (2, 1, True, True),
        (2, 1, False, False),
        (1, 1, False, False),
        (2, 0, True, False),
    ],
)
def test_the_timer_plays_for_nobody_whom_the_host_s_network_has_lost(
    guests, dropped, offline, waits
):
    world = World().open(timer=5)
    _, *others = world.begin(1 + guests)
    world.to_host(NetworkState(offline))
    for guest in others[:dropped]:
        guest.drop()
    world.run(500)
    pending = world.host.match.pending
    assert (pending is not None) == waits
    assert not waits or any(guest.seat in pending.seats for guest in others[:dropped])
    world.to_host(NetworkState(offline=False))
    for guest in others[:dropped]:
        guest.reconnect()
    world.play()
    assert all(guest.verdict[1] == "net.verified" for guest in others[:dropped]) or not waits


def test_a_bot_in_one_lost_guest_s_seat_starts_no_clock_for_another():
    world = World().open(timer=5)
    host, ben, cai = world.begin(3)
    for guest in (ben, cai):
        guest.drop()
    assert host.ask(m.Cover(ben.seat)) is None
    world.run(500)
    assert cai.seat in world.host.match.pending.seats


def test_a_headless_table_with_no_network_gives_no_seat_to_a_bot():
    world = World().open(start_at=3, timer=5)
    local, *others = [world.join() for _ in range(3)]
    world.to_host(NetworkState(offline=True))
    for guest in others:
        guest.vanish()
    world.run(500)
    assert world.host.match.pending and not any(each.covered for each in local.room.seats)


@pytest.mark.parametrize(
    "how", ["watches and leaves", "leaves", "leaves and is renamed", "vanishes and is renamed"]
)
def test_a_score_belongs_to_its_person_all_evening(how):
    world = World().open()
    host, ben, _ = world.begin(3)
    world.play()
    before = wins(host)
    assert before["Ben"][0] == 1
    if not how.startswith("leaves"):
        ben.ask(m.Sit(False))
        host.ask(m.ToLobby())
    if how.endswith("renamed"):
        phone_s_token = ben.seat_state
        ben.kill() if how.startswith("vanishes") else ben.ask(m.Leave())
        world.run(2 * limits.ABSENCE_SECONDS)
        assert not host.room.spectators and wins(host) == before
        world.join("Benny", seat_state=phone_s_token)
        before["Benny"] = before.pop("Ben")
    else:
        ben.ask(m.Leave())
        assert wins(host) == before
        assert world.join("Ben").room.scores
    assert wins(host) == before
    world.crash()
    world.resume()
    host.reconnect()
    host.ask(m.ToLobby())
    assert wins(host) == before
    assert sum(member.wins for member in host.room.seats) == sum(w for _, w in before.values())


def test_a_guest_who_comes_back_has_the_same_face():
    world = World().open()
    host, ben, _ = world.begin(3)
    world.play()
    faces = {member.name: member.avatar for member in host.room.seats}
    ben.ask(m.Leave())
    host.ask(m.ToLobby())
    world.join("Ben")
    assert {member.name: member.avatar for member in host.room.seats} == faces


@pytest.mark.parametrize("seated_again", [True, False])
def test_a_guest_who_is_let_back_in_is_one_person(seated_again):
    world = World().open("cheers", bots=["normal"] * 2, pace=1.0)
    host, ben = world.begin(2)
    own = ben.seat
    host.ask(m.Remove(ben.id))
    host.ask(m.Readmit())
    back = world.join("Ben", spectator=True)
    bot = next(seat for seat, member in enumerate(host.room.seats) if member.level)
    assert host.ask(m.HandOver(bot, back.id)) == "net.has_a_seat"
    host.ask(m.Rename("Ben"))
    assert len({member.name for member in host.room.seats}) == 4
    if seated_again:
        assert host.ask(m.HandOver(own, back.id)) is None
    world.play()
    assert [score.played for score in host.room.scores if score.name == "Ben"] == [1]


def test_a_guest_on_another_device_has_their_name_and_score_once_the_old_place_is_removed():
    world = World().open()
    host, ben, _ = world.begin(3)
    world.play()
    before = wins(host)
    host.ask(m.ToLobby())
    ben.drop()
    back = world.join("Ben")
    assert back.room.seats[-1].name == "Ben 2"
    host.ask(m.Remove(ben.id, heir=back.id))
    assert (host.room.seats[-1].name, wins(host)) == ("Ben", before)


def test_a_phone_that_was_removed_while_away_is_told_once_and_may_come_again():
    world = World().open()
    host, phone = world.join(hosting=True), world.join()
    token = phone.seat_state
    phone.drop()
    host.ask(m.Remove(phone.id))
    pest = world.join(peer="127.0.0.9")
    pest_s_token = pest.seat_state
    host.ask(m.Remove(pest.id))
    assert [world.join(seat_state=pest_s_token).ended for _ in "12"] == ["net.removed"] * 2
    assert world.join(seat_state=token).ended == "net.removed"
    assert world.join(seat_state=token).joined


@pytest.mark.parametrize(("seconds", "told"), [(2, False), (8, True)])
def test_a_player_who_was_away_is_told_once_that_the_clock_has_moved_for_them(seconds, told):
    world = World().open(timer=5)
    asked = next(client for client in world.begin(3) if client.position.options)
    for away in (seconds, 0):
        asked.drop()
        world.run(away)
        asked.reconnect()
    assert sum(getattr(it, "played_for_you", False) for it in asked.notices) == told


def test_but_not_of_a_move_that_they_have_taken_back():
    world = World().open(timer=5)
    clients = world.begin(3)
    asked = next(client for client in clients if client.position.options)
    world.run(6)
    assert asked.ask(m.AskTakeBack(1, 1)) is None
    for client in clients:
        client.ask(m.VoteTakeBack(1, 1, True))
    assert world.host.match.took_back and world.host._table.phase.record.played_for == {}


@pytest.mark.parametrize("has_notes", [False, True], ids=["a phone", "a laptop"])
def test_so_is_one_who_comes_back_after_the_host_has_restarted(has_notes):
    world = World().open(timer=5, choices={"length": "long"})
    host, *guests = world.begin(3)
    world.play_until(lambda: not host.position.decision.sealed and not host.position.options)
    asked = next(guest for guest in guests if guest.position.options)
    token = world.host._table.state.seats[asked.seat].token
    asked.kill()
    world.run(8)
    world.crash()
    world.resume()

    def told():
        back = world.join(seat_state=asked.seat_state if has_notes else SeatState(token).written())
        return any(getattr(it, "played_for_you", False) for it in back.notices)

    assert told()
    for other in (each for each in (host, *guests) if each is not asked):
        other.restart()
    world.play(3)
    world.clients[-1].kill()
    assert not told(), "they have moved for themselves since"


@pytest.mark.parametrize("given_away", [False, True])
def test_a_seat_s_secrets_are_not_forgotten_under_a_new_name(given_away):
    world = World().open("cheers", bots=["normal"] * 2, pace=1.0)
    host, ben = world.begin(2)
    seat, token = ben.seat, ben.seat_state
    if given_away:
        ben.drop()
        host.ask(m.HandOver(seat, world.join(spectator=True).id))
        ben.reconnect()
    else:
        ben.ask(m.Leave())
    back = world.join("Benny", spectator=True, seat_state=token)
    bot = next(seat for seat, member in enumerate(host.room.seats) if member.level)
    assert host.ask(m.HandOver(bot, back.id)) == "net.has_a_seat"


def test_a_game_s_choices_are_kept_through_another_game_and_a_crash():
    world = World().open("cheers", choices={"variant": "master"})
    host = world.join(hosting=True)
    host.ask(m.ChooseGame("daters"))
    world.crash()
    world.resume()
    host.reconnect()
    host.ask(m.ChooseGame("cheers"))
    assert host.room.choices == {"variant": "master"}


def test_the_same_person_on_another_device_costs_the_rematch_no_bot():
    world = World().open("cheers", bots=["normal"] * 2)
    host, ben, _ = world.begin(3)
    world.play()
    before = {(member.name, member.avatar) for member in host.room.seats}
    ben.drop()
    host.ask(m.Remove(ben.id, if_absent=True, heir=world.join("Ben").id))
    host.ask(m.Start())
    assert {(member.name, member.avatar) for member in host.room.seats} == before


def test_removing_a_phone_s_second_browser_does_not_keep_out_its_first():
    world, at = World().open(), "127.0.0.9"
    host, first, second = world.join(hosting=True), world.join(peer=at), world.join(peer=at)
    tokens = first.seat_state, second.seat_state, None
    host.ask(m.Remove(second.id))
    first.ask(m.Leave())
    assert [world.join(peer=at, seat_state=it).joined for it in tokens] == [True, False, False]


def test_a_latecomer_takes_a_bot_s_seat_in_mid_game():
    world = World().open("cheers", bots=["normal"] * 2, pace=1.0)
    host, _ = world.begin(2)
    world.play(5)
    late = world.join("Late", spectator=True)
    seat = next(seat for seat, member in enumerate(host.room.seats) if member.level)
    assert host.ask(m.HandOver(seat, late.id)) is None
    assert (late.seat, late.position.view) == (seat, world.host.match.view(seat))
    world.play()
    assert late.verdict == (True, "net.verified_as_seen")


@pytest.mark.parametrize(("bots", "seats"), [(2, 4), (3, 4), (4, 6), (5, 6)])
def test_play_next_game_replaces_a_bot_rather_than_make_the_table_odd(bots, seats):
    world = World().open("cheers", bots=["normal"] * bots, pace=1.0)
    (host,) = world.begin(1)
    assert world.join("Late", spectator=True).ask(m.Sit(True)) is None
    host.ask(m.ToLobby())
    assert (len(host.room.seats), host.room.seats[-1].name) == (seats, "Late")


def test_a_removed_guest_stays_out_until_the_host_relents():
    world = World().open()
    host, pest = world.join(hosting=True), world.join(peer="127.0.0.9")
    host.ask(m.Remove(pest.id))
    for spectator in (False, True):
        assert world.join("Other", peer="127.0.0.9", spectator=spectator).ended == "net.removed"
    assert world.join().joined and host.room.removed == 1
    host.ask(m.Readmit())
    assert world.join(peer="127.0.0.9").joined


def test_a_guest_who_was_not_waited_for_is_welcome_back_with_their_score():
    world = World().open()
    host, _, late = world.begin(3)
    world.play()
    before = wins(host)
    assert host.ask(m.Remove(late.id, if_absent=True)) == "net.not_absent"
    late.drop()
    assert host.ask(m.Remove(late.id, if_absent=True)) is None
    late.reconnect()
    assert late.joined and (wins(host), host.room.removed) == (before, 0)
    assert host.ask(m.Start()) is None and late.seat is not None


def test_spectators_who_have_gone_make_room(monkeypatch):
    monkeypatch.setattr(limits, "SPECTATORS", 3)
    world = World().open()
    for _ in range(5):
        watcher = world.join(spectator=True)
        assert watcher.joined
        watcher.drop()


def test_a_restless_crowd_cannot_fill_the_network():
    world = World(fragments=False).open()
    player = world.join()
    crowd = [world.join(spectator=True) for _ in range(2 * limits.CROWD)]
    player.notices.clear()
    for turn in range(4):
        for number, watcher in enumerate(crowd):
            watcher.ask(m.Rename(f"{turn} {number}"))
        world.run(limits.HEARTBEAT_SECONDS)
    assert len(player.heard(m.Room)) <= 4
    assert player.room.spectators == world.host.room.spectators
    assert crowd[-1].heard(m.Refusal)[-1].reason.key == "net.slow_down"
    assert player.ask(m.Ready(True)) is None and player.room.seats[0].ready


@pytest.mark.parametrize("steps", [0, 2])
def test_resuming_an_older_save_warns_everyone_at_once(steps):
    world = World().open()
    host, guest = world.begin(2)
    older = world.disk
    world.play(steps)
    world.crash()
    world.disk = older
    world.resume()
    guest.reconnect()
    assert guest.room.rewound == bool(steps)
    host.reconnect()
    assert host.room.rewound == bool(steps)


def test_a_namesake_gets_the_name_and_score_of_a_place_that_the_table_forgets():
    world = World().open()
    host, ben, _ = world.begin(3)
    name = host.room.seats[1].name
    world.play()
    ben.ask(m.Sit(False))
    host.ask(m.ToLobby())
    ben.vanish()
    again = world.join(name)
    world.run(2 * limits.ABSENCE_SECONDS)
    assert [each.name for each in host.room.members if each.id == again.id] == [name]
    assert [score.played for score in host.room.scores if score.name == name] == [1]


@pytest.mark.parametrize("crash", [False, True])
def test_a_namesake_who_was_here_beside_them_gets_nothing_from_a_forgotten_place(crash):
    world = World().open()
    host, ben, _ = world.begin(3)
    name = host.room.seats[1].name
    world.play()
    ben.ask(m.Sit(False))
    host.ask(m.ToLobby())
    other = world.join(name)
    world.run(20)
    ben.drop()
    if crash:
        world.crash()
        world.resume()
        host.reconnect()
        other.reconnect()
    world.run(2 * limits.ABSENCE_SECONDS)
    names = {each.id: each.name for each in host.room.members}
    assert ben.id not in names and names[other.id] == f"{name} 2"
    assert [score.played for score in host.room.scores if score.name.startswith(name)] == [1]


def test_a_namesake_with_a_score_keeps_it_in_the_other_s_seat():
    world = World().open()
    host, ben, other = world.join(hosting=True), world.join("Ben"), world.join("Ben")
    for guest in (ben, other):
        guest.ask(m.Ready(True))
    host.ask(m.Start())
    world.play()
    other.ask(m.Sit(False))
    for request in (m.ToLobby(), m.AddBot("normal"), m.Start()):
        host.ask(request)
    ben.drop()
    world.run(10)
    assert host.ask(m.HandOver(1, other.id)) is None
    played = {score.name: score.played for score in host.room.scores}
    assert (played["Ben"], played["Ben 2"]) == (1, 1)


def test_a_guest_with_a_score_cannot_take_another_s_by_renaming():
    world = World().open()
    host, ben, cy = world.begin(3)
    name = host.room.seats[1].name
    world.play()
    host.ask(m.ToLobby())
    ben.ask(m.Leave())
    cy.ask(m.Rename(name))
    played = {score.name: score.played for score in host.room.scores}
    assert (played[name], played[f"{name} 2"]) == (1, 1)


def test_a_player_who_leaves_the_result_and_comes_straight_back_changes_nothing():
    world = World().open(bots=["normal"])
    host, ben = world.begin(2)
    world.play()
    before, seat = host.room.seats, ben.seat
    ben.ask(m.Leave())
    assert Listing.of(host.room).players == len(before) - 1
    assert world.join("Ben").seat == seat and wins(host)["Ben"][0] == 1
    assert host.ask(m.Start()) is None
    assert [each.name for each in host.room.seats] == [each.name for each in before]


def test_a_score_follows_a_player_who_watches_before_returning_to_their_seat():
    world = World().open()
    host, ben, _ = world.begin(3)
    world.play()
    before = [each.wins for each in host.room.seats], wins(host)
    ben.ask(m.Leave())
    world.join("Ben", spectator=True).ask(m.Leave())
    assert world.join("Ben").seat == 1
    assert ([each.wins for each in host.room.seats], wins(host)) == before


@pytest.mark.parametrize("leavers", [1, 2])
def test_latecomers_fill_the_seats_that_were_left_before_they_replace_a_bot(leavers):
    world = World().open("cheers", bots=["normal"] * 3)
    host, *guests = world.begin(1 + leavers)
    world.play()
    for guest in guests:
        guest.ask(m.Leave())
    for name in "XY"[:leavers]:
        assert world.join(name, spectator=True).ask(m.Sit(True)) is None
    host.ask(m.ToLobby())
    assert len(host.room.seats) == 4 + leavers
