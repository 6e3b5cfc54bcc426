"""Bots that are written with the package's public names."""

import time
import typing
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import lantable_net
from lantable_net.protocol import messages
from lantable_rules import Rng
from tests.party.processes import PATIENCE


def normal_bot(position, events):
    return position.game.bots["normal"](position.view, events, Rng(bytes(32)))


class OwnLink:
    """Somebody's own link: the three methods and no more."""

    def __init__(self, link):
        self.send, self.poll, self.close = link.send, link.poll, link.close


@pytest.fixture
def play(party):
    """Starts `play_seat` on a thread, which ends with its table at the latest."""
    pool = ThreadPoolExecutor()
    party.callback(pool.shutdown)
    return lambda link: pool.submit(lantable_net.play_seat, link, normal_bot)


def start_when_ready(host):
    host.until(lambda it: len(it.room.seats) == 3 and it.room.obstacle is None)
    host.link.send(messages.Start())


@pytest.fixture
def lobby(party):
    """A lobby whose host watches, with two bots and room for ours."""
    table, host = party.host(bots=["normal"] * 2)
    host.link.send(messages.Sit(False))
    host.until(lambda it: len(it.room.seats) == 2)
    return table, host


def test_a_link_that_has_been_polled_still_gets_ready_and_plays_game_after_game(party, play, lobby):
    table, host = lobby
    link = party.join(table, "Robot").joined().link
    for number in (1, 2):
        playing = play(link)
        start_when_ready(host)
        final = playing.result(PATIENCE)
        assert final.outcome and final.number == number
        host.until(lambda it: it.room.phase == "over")


def test_a_link_of_ones_own_plays_too(party, play, lobby):
    table, host = lobby
    playing = play(OwnLink(party.join(table, "Robot").link))
    start_when_ready(host)
    assert playing.result(PATIENCE).outcome


def test_a_bot_needs_no_private_import(party):
    from lantable_net import Answer, Finished, Position, Ready, Room, Said, Say, join_table

    table, _ = party.host(player=None, start_at=3, bots=["normal"] * 2)
    finished, said, deadline = None, [], time.monotonic() + PATIENCE
    with closing(join_table(table.addresses[0], "Robot", bind="127.0.0.1")) as link:
        while not finished:
            assert time.monotonic() < deadline
            for notice in link.poll(0.05):
                match notice:
                    case Room(phase="lobby", seats=seats) if not all(it.ready for it in seats):
                        link.send(Ready(True))
                    case Position(options=(_, *_)):
                        if not said:
                            link.send(Say("Good luck"))
                        link.send(Answer(notice.number, notice.step, normal_bot(notice, ())))
                    case Said():
                        said.append(notice.text)
                    case Finished():
                        finished = notice
    assert finished.verified and said[0] == "Good luck"


def test_all_that_a_guest_sends_and_is_told_is_exported_and_nothing_of_the_hosts():
    exported = [getattr(lantable_net, name) for name in lantable_net.__all__]
    (notice,) = typing.get_args(typing.get_type_hints(lantable_net.Link.poll)["return"])
    for kind in (*typing.get_args(notice), *typing.get_args(messages.GuestRequest)):
        assert kind in exported
    assert not any(kind in exported for kind in typing.get_args(messages.HostRequest))
