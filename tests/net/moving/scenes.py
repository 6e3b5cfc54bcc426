"""Tables in the states from which the tests start."""

from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from tests.net.moving.laptops import Lan
from tests.net.moving.simulation import ROOMY
from tests.net.world import ALL_GAMES


def gathered(players=4, game="tiny", **options):
    lan = Lan(games={**ALL_GAMES, "tiny": ROOMY}).open(game, **options)
    return lan, lan.gather(players)


def in_play(players=4, game="tiny", steps=2, **options):
    lan, clients = gathered(players, game, **options)
    assert clients[0].ask(m.Start()) is None
    lan.play(steps)
    return lan, clients


def lose(lan, host):
    host.kill()
    lan.run(limits.TAKEOVER_SECONDS)


def take_over(lan, heir, *helpers):
    heir.offer()
    lan.work()
    for helper in helpers:
        helper.agree(heir)
    lan.work(limits.CALL_SECONDS + 1)


def hand_over(lan, host, heir):
    assert host.ask(m.OfferHosting(heir.id)) is None
    heir.ask(m.AcceptHosting(True))
    lan.work(2)


def at_one_host(lan, host):
    living = [client for client in lan.clients if client.guest and not client.ended]
    return lan.hosts == [host.hosted] and all(
        it.joined and it.wire.host is host.hosted for it in living
    )


def sent(client, *kinds):
    return [message for _, message in client.transcript() if isinstance(message, kinds)]
