"""A table moves between real laptops, each with a folder of its own."""

import pytest
from msgspec.structs import replace

from lantable_net.host.copies import Copies
from lantable_net.protocol import limits
from lantable_net.protocol.link import Standing
from lantable_net.protocol.messages import AcceptHosting, OfferHosting, Refusal
from lantable_net.runtime import opening, rivals, takeover
from lantable_net.runtime.join import connect
from lantable_net.runtime.membership import Membership
from lantable_net.runtime.session import Applicant
from lantable_net.storage.library import saved_tables
from lantable_net.transport.dialer import dial
from tests.net.real_tables import BIND, Client, play_out, start, step


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr(limits, "TAKEOVER_SECONDS", 0.3)
    monkeypatch.setattr(rivals, "WATCH_SECONDS", 0.05)


def laptop(party, table, name, **terms):
    membership = connect(table.addresses[0], Applicant(name, **terms), BIND, pace=0)
    party.callback(membership.close)
    return Client(membership).joined()


def seated(party, **terms):
    table, _ = party.host(joined=False)
    host = Client(Membership(table, BIND, 0)).joined()
    party.callback(host.link.close)
    guests = [laptop(party, table, name, **terms) for name in ("Ann", "Ben", "Cai")]
    return table, host, guests


def in_play(party, **terms):
    table, host, guests = seated(party, **terms)
    start(host, *guests)
    for _ in range(3):
        step([host, *guests])
    return table, host, guests


def all_until(clients, check):
    """A laptop changes sides only while it is read, so all of them are."""

    def holds(_):
        for client in clients:
            client.read()
        return all(map(check, clients))

    clients[0].until(holds)


def play_among_others(clients):
    """Others move when they please, so each of these answers as soon as it is asked."""
    answered = set()

    def done(_):
        for client in clients:
            if client.position.options and (client, client.position.step) not in answered:
                answered.add((client, client.position.step))
                client.move()
        return all(client.finished for client in clients)

    all_until(clients, done)


def hosted_by(name):
    def check(client):
        hosts = [member.name for member in client.room.seats if member.host]
        return client.status.standing is Standing.JOINED and hosts == [name]

    return check


def hand_over(host, heir, everyone):
    host.link.send(OfferHosting(heir.status.member))
    heir.until(lambda it: it.room.successor == it.status.member)
    heir.link.send(AcceptHosting(True))
    (name,) = (it.name for it in heir.room.seats if it.id == heir.status.member)
    all_until(everyone, hosted_by(name))
    all_until(everyone, lambda it: all(member.present for member in it.room.seats))


def take_over(heir, helper, guests):
    all_until(guests, lambda it: it.status.takeover)
    heir.link.offer()
    all_until([helper, heir], lambda it: it.status.takeover.offered_by)
    assert heir.link.hosted is None, "one laptop is not enough"
    helper.link.agree(heir.status.member)
    all_until(guests, hosted_by("Ann"))


def test_a_table_is_handed_over_in_the_lobby_and_back_in_mid_game(party):
    table, host, guests = seated(party)
    everyone = [host, *guests]
    hand_over(host, guests[0], everyone)
    assert host.link.hosted is None and not table.path.exists()
    start(guests[0], host, *guests[1:])
    step(everyone)
    views = [client.position.view for client in everyone]
    hand_over(guests[0], host, everyone)
    assert [client.position.view for client in everyone] == views
    assert {client.status.code for client in everyone} == {table.code}
    play_out(everyone)
    assert all(client.finished.verified for client in everyone)


def test_a_laptop_that_cannot_store_the_table_leaves_it_where_it_was(party, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    table, host, guests = in_play(party)
    monkeypatch.setattr(opening, "write_private", full)
    host.link.send(OfferHosting(guests[0].status.member))
    guests[0].until(lambda it: it.room.successor).link.send(AcceptHosting(True))
    guests[0].until(lambda it: any(isinstance(notice, Refusal) for notice in it.notices))
    everyone = [host, *guests]
    all_until(
        everyone,
        lambda it: Standing.RECONNECTING in {getattr(n, "standing", 0) for n in it.notices},
    )
    all_until(everyone, lambda it: hosted_by("Hana")(it) and it.room.successor is None)
    assert host.link.hosted is table and guests[0].link.hosted is None
    play_out(everyone)


@pytest.mark.parametrize(
    "returns_by", [pytest.param("resuming", marks=pytest.mark.loopback_mdns), "joining"]
)
def test_guests_carry_on_and_the_old_host_gets_their_seat_back(party, returns_by):
    table, host, guests = in_play(party)
    views = [client.position.view for client in (host, *guests)]
    host.link.close()
    take_over(guests[0], guests[1], guests)
    if returns_by == "resuming":
        back = Client(Membership(party.resume(table.path, joined=False)[0], BIND, 0))
        party.callback(back.link.close)
    else:
        back = laptop(party, guests[0].link.hosted, "Hana")
    everyone = [back.joined(), *guests]
    all_until(everyone, lambda it: hosted_by("Ann")(it) and it.position)
    assert [client.position.view for client in everyone] == views
    assert bool(saved_tables()) == (returns_by == "joining")
    play_out(everyone)
    assert all(client.finished.verified for client in everyone)


def test_a_spare_bot_takes_over_unasked_and_a_bot_plays_for_the_old_host(party):
    _, host, guests = in_play(party, attended=False, spare=True)
    host.link.close()
    all_until(guests, lambda it: it.room.seats[0].covered)
    assert sum(client.link.hosted is not None for client in guests) == 1
    play_among_others(guests)
    assert all(client.finished.verified for client in guests)


def test_a_program_that_is_no_spare_declines_the_table(party):
    _, host, guests = in_play(party, attended=False)
    host.link.send(OfferHosting(guests[0].status.member))
    all_until([host, guests[0]], lambda it: it.room.warning)
    assert host.room.warning.key == "net.hosting_declined" and host.link.hosted


def test_a_name_that_a_host_gives_for_a_holder_is_never_looked_up(party, monkeypatch):
    custody, dialled = Copies._custody, set()

    def naming_one(copies, holder):
        true = custody(copies, holder)
        named = [replace(it, address="localhost") for it in true.peers[:1]]
        return replace(true, peers=(*named, *true.peers[1:]))

    def noting(endpoints, *rest):
        dialled.update(endpoint.host for endpoint in endpoints)
        return dial(endpoints, *rest)

    monkeypatch.setattr(Copies, "_custody", naming_one)
    monkeypatch.setattr(takeover, "dial", noting)
    _, host, guests = in_play(party)
    host.link.close()
    take_over(guests[0], guests[1], guests)
    assert dialled == {BIND}
