"""A phone follows its table to a new host by its address."""

import pytest

from lantable_net.host.moving import moved_save
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import PhonesAt
from tests.net.world import World

PHONE = "10.0.0.5"


def table_with_a_phone(*, moved=True, other_peer="10.0.0.6", hides=False, timer=None):
    world = World().open(timer=timer)
    host, phone, other = (
        world.join(hosting=True),
        world.join(peer=PHONE),
        world.join(peer=other_peer),
    )
    for guest in (phone, other):
        guest.ask(m.Ready(True))
    phone.ask(m.Prefer(hide_secrets=hides))
    host.ask(m.Start())
    for client in world.clients:
        client.kill()
    if moved:
        world.disk = moved_save(world.disk, world.games, (1, other.id))
    world.resume()
    return world, phone


def test_the_link_is_told_to_everyone_and_https_follows_the_table():
    world, link = World().open(), "https://10.0.0.1:24748/#7K2MQX4D"
    world.join(hosting=True)
    guest = world.join()
    world.to_host(PhonesAt(link))
    world.run(0.1)
    assert guest.room.phones == link
    world.disk = moved_save(world.disk, world.games, (1, guest.id))
    world.resume()
    assert world.host.phones_use_https and not world.host.room.phones


@pytest.mark.parametrize("hides", [False, True])
def test_a_hidden_role_stays_hidden_even_from_an_address_that_names_nobody(hides):
    world, _ = table_with_a_phone(hides=hides)
    at = PHONE, "10.0.0.9", "10.0.0.6"
    assert [world.host.phone_should_hide_secrets(each) for each in at] == [hides, hides, False]


@pytest.mark.parametrize("hides", [False, True])
def test_it_stays_hidden_in_another_browser_and_on_a_borrowed_phone(hides):
    world = World().open()
    world.join(hosting=True)
    phone, _ = world.join(peer=PHONE), world.join(peer="10.0.0.6")
    phone.ask(m.Prefer(hide_secrets=hides))
    at = PHONE, "10.0.0.9", "10.0.0.6"
    assert [world.host.phone_should_hide_secrets(each) for each in at] == [hides, False, False]
    phone.drop()
    assert [world.host.phone_should_hide_secrets(each) for each in at] == [hides] * 3


@pytest.mark.parametrize("ended_by", ["a scan", "a bot"])
def test_no_clock_runs_for_a_phone_that_has_yet_to_follow(ended_by):
    world, phone = table_with_a_phone(timer=5)
    old_host, _, new_host = world.clients
    old_host.line["hosting"], new_host.line["hosting"] = False, True
    for client in (old_host, new_host):
        client.restart()
    world.run(500)
    step = world.host.match.step
    assert phone.seat in world.host.match.pending.seats and step <= 1
    if ended_by == "a scan":
        world.join(phone.name, peer=PHONE)
    else:
        assert new_host.ask(m.Cover(phone.seat)) is None
    world.run(30)
    assert world.host.match.step > step


def test_it_gets_its_seat_once_and_then_only_its_new_token_does():
    world, phone = table_with_a_phone()
    assert world.host.awaited_phones[PHONE] == phone.name
    back = world.join(phone.name, peer=PHONE)
    assert (back.id, back.position.view) == (phone.id, phone.position.view)
    back.drop()
    assert world.join(phone.name, peer=PHONE).ended == "net.under_way"
    back.restart()
    assert back.id == phone.id


@pytest.mark.parametrize(
    ("table", "arrival"),
    [
        ({"moved": False}, {}),
        ({"other_peer": PHONE}, {}),
        ({}, {"peer": "10.0.0.9"}),
        ({}, {"name": "Zoe"}),
        ({}, {"spectator": True}),
    ],
)
def test_nobody_else_does(table, arrival):
    world, phone = table_with_a_phone(**table)
    assert world.join(**{"name": phone.name, "peer": PHONE} | arrival).id != phone.id


@pytest.mark.parametrize("other_peer", [PHONE, "10.0.0.6"])
def test_phones_are_expected_whether_or_not_their_address_names_them(other_peer):
    assert table_with_a_phone(other_peer=other_peer)[0].host.expects_phones
    assert not table_with_a_phone(other_peer=other_peer, moved=False)[0].host.expects_phones


@pytest.mark.parametrize(
    ("name", "typed", "same"),
    [
        ("Pia", "pia", True),
        ("Maximiliana Wolf", "Maximiliana Wolf", True),
        ("Pia", "Zoe 2", False),
    ],
)
def test_whoever_is_handed_their_own_seat_has_their_name_face_and_score(name, typed, same):
    world = World().open()
    host, phone, other = world.join(hosting=True), world.join(name), world.join()
    for guest in (phone, other):
        guest.ask(m.Ready(True))
    host.ask(m.Start())
    world.host._table.state.seats[1].wins = 2
    before = world.host.room.seats[1]
    phone.drop()
    back = world.join(typed, spectator=True)
    host.ask(m.HandOver(1, back.id))
    after = world.host.room.seats[1]
    assert after.id == back.id
    assert (after.name, after.wins) == ((name, 2) if same else (typed, 0))
    assert (after.avatar == before.avatar) == same
    assert [(score.name, score.wins) for score in world.host.room.scores] == [(name, 2)]
