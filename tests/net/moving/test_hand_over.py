"""The host gives the table to a guest."""

import pytest

from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from tests.net.moving.laptops import PORT
from tests.net.moving.scenes import at_one_host, gathered, hand_over, in_play, sent, take_over


def frozen(players=4):
    """The successor has been sent the save, and has yet to open it."""
    lan, (host, heir, *others) = in_play(players)
    host.ask(m.OfferHosting(heir.id))
    heir.ask(m.AcceptHosting(True))
    assert heir.inherited
    return lan, host, heir, others


@pytest.mark.parametrize("scene", [gathered, in_play])
def test_everyone_follows_and_the_old_host_becomes_a_holder(scene):
    lan, (host, heir, *_) = scene()
    before = lan.host.match
    hand_over(lan, host, heir)
    assert at_one_host(lan, heir) and host.id in host.room.holders and not host.disk
    assert (lan.host.match and lan.host.match.state) == (before and before.state)


def test_guests_cannot_move_the_table():
    lan, (host, guest, other, _) = in_play()
    for message in (m.OfferHosting(guest.id), m.OfferHosting(None), m.StepDown("192.0.2.2", 1)):
        assert guest.ask(message) == "net.host_only"
    for successor in (None, other.id):
        host.ask(m.OfferHosting(successor))
        for message in (m.AcceptHosting(True), m.AcceptHosting(False), m.NowHosting(PORT)):
            guest.ask(message)
        assert host.room.successor == successor
    other.ask(m.NowHosting(PORT))
    lan.work(1)
    assert at_one_host(lan, host) and not sent(guest, m.Transfer)
    lan.play(1)


def test_a_phone_cannot_be_offered_it():
    lan, (host, *_) = gathered(2)
    assert host.ask(m.OfferHosting(lan.join(holds=False).id)) == "net.cannot_host"


def test_a_yes_does_not_outlast_the_offer():
    lan, (host, guest, *_) = in_play()
    host.ask(m.OfferHosting(guest.id))
    lan.cheat(lambda to, it: None if isinstance(it, m.Transfer) else it)
    guest.ask(m.AcceptHosting(True))
    host.ask(m.OfferHosting(None))
    lan.work(1)
    lan.cheat(lambda to, it: m.Transfer(b"", (9, 9)) if isinstance(it, m.Heartbeat) else it)
    lan.run(1)
    assert guest.joined and not guest.inherited


@pytest.mark.parametrize("removed", [False, True])
def test_it_ends_when_the_successor_leaves(removed):
    _, (host, heir, *_) = in_play()
    host.ask(m.OfferHosting(heir.id))
    host.ask(m.Remove(heir.id)) if removed else heir.ask(m.Leave())
    assert host.room.successor is None


def test_the_table_stands_still_until_the_host_offers_it_to_another():
    lan, host, heir, others = frozen()
    heir.kill()
    lan.work(2 * limits.TAKEOVER_SECONDS)
    assert lan.host.match.step == 2 and not any(it.takeover for it in others)
    host.ask(m.OfferHosting(others[0].id))
    lan.work(1)
    others[0].ask(m.AcceptHosting(True))
    lan.work(2)
    assert at_one_host(lan, others[0])


def test_the_successor_carries_on_if_the_host_dies_once_the_save_is_sent():
    lan, host, heir, _ = frozen()
    host.kill()
    lan.work(6)
    assert at_one_host(lan, heir) and heir.position.step == 2


@pytest.mark.parametrize("players", [2, 4])
def test_a_successor_that_opened_the_table_gives_way_if_it_was_called_off(players):
    lan, host, heir, _ = frozen(players)
    lan.split(heir)
    lan.work(1)
    host.ask(m.OfferHosting(None))
    lan.work(1)
    assert len(lan.hosts) == 2
    lan.split()
    lan.work(2)
    assert at_one_host(lan, host)
    lan.play()
    assert all(client.verdict[0] for client in lan.clients)


def test_a_copy_from_after_the_calling_off_outranks_the_successor_s():
    lan, host, _, others = frozen()
    host.ask(m.OfferHosting(None))
    others[0].reconnect()
    assert others[0].standby.held.vault.epoch == lan.host.epoch > (1, 99)


def test_nothing_that_a_host_does_while_cut_off_outranks_the_majority():
    lan, host, heir, (first, second) = frozen()
    heir.inherited = None
    lan.split(host)
    lan.run(limits.TAKEOVER_SECONDS)
    take_over(lan, first, second)
    host.ask(m.OfferHosting(None))
    lan.split()
    lan.work(3)
    assert at_one_host(lan, first)


@pytest.mark.parametrize("ended_by", ["the host", "the successor's return"])
def test_nobody_s_time_runs_out_while_the_table_stands_still(ended_by):
    lan, (host, heir, *_) = in_play(timer=5)
    host.ask(m.OfferHosting(heir.id))
    lan.cheat(lambda to, it: None if isinstance(it, m.Transfer) else it)
    heir.ask(m.AcceptHosting(True))
    lan.run(10)
    host.ask(m.OfferHosting(None)) if ended_by == "the host" else heir.restart()
    lan.work(2)
    assert at_one_host(lan, host) and lan.host.match.step == 2
