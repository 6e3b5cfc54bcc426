"""The release's guest follows a table that has moved, as it does after a resume."""

import pytest

from lantable_net.protocol import limits
from lantable_net.protocol.messages import AcceptHosting, OfferHosting, Ready, Start
from lantable_net.runtime.membership import Membership
from tests.net.real_tables import BIND, Client, Party
from tests.net.runtime.test_moving import all_until, hosted_by, laptop, play_among_others, take_over


@pytest.mark.parametrize("how", ["hand-over", "takeover"])
def test_its_guest_follows_a_moved_table(release, monkeypatch, how):
    monkeypatch.setattr(limits, "TAKEOVER_SECONDS", 0.3)
    with Party() as party:
        table, _ = party.host(joined=False)
        host = Client(Membership(table, BIND, 0)).joined()
        party.callback(host.link.close)
        heir, helper = guests = [laptop(party, table, name) for name in ("Ann", "Ben")]
        old = release.bot(table.addresses[0], "Old")
        for guest in guests:
            guest.link.send(Ready(True))
        host.until(lambda it: len(it.room.seats) == 4 and not it.room.obstacle)
        assert host.room.holders == tuple(guest.status.member for guest in guests)
        host.link.send(Start())
        all_until([host, *guests], lambda it: it.position)
        if how == "takeover":
            host.link.close()
            take_over(heir, helper, guests)
            host = laptop(party, heir.link.hosted, "Hana")
        else:
            host.link.send(OfferHosting(heir.status.member))
            heir.until(lambda it: it.room.successor).link.send(AcceptHosting(True))
        everyone = [host, *guests]
        all_until(everyone, lambda it: hosted_by("Ann")(it) and it.position)
        old.expect("Back at the table")
        play_among_others(everyone)
        assert "Deal verified" in old.finish()
        winners = ", ".join(heir.names[seat] for seat in heir.position.outcome.winners)
        assert old.expect(r"Winners: (.*)")[1] == winners
