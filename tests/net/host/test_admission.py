"""The handshake, heartbeats, rejoining, passwords and limits."""

import msgpack
import pytest
from msgspec.structs import replace

from lantable_net.host import requests
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import encode, frame
from lantable_net.protocol.events import Received
from lantable_net.protocol.link import Standing
from lantable_rules import Reason
from lantable_rules.game import Decision
from tests.net.world import Stranger, World


@pytest.fixture
def world():
    return World().open()


def raw(**fields):
    return frame(msgpack.packb(fields))


def test_another_version_gets_its_own_message_whatever_its_hello_holds(world):
    stranger = Stranger(world).send(raw(t="hello", protocol=2, token=[1.5], badge={"new": 1}))
    assert stranger.goodbye == "net.other_protocol"
    assert stranger.messages[0].reason.args == {"host": 1, "guest": 2}


def test_a_guest_names_a_host_of_another_version(world):
    world.cheat(lambda end, message: None)
    guest = world.join()
    guest.feed(Received(guest.wire.number, raw(t="welcome", protocol=7)))
    assert guest.status.reason == Reason("net.other_protocol", {"host": 7, "guest": 1})


def test_other_rules_and_unknown_games_are_named(world):
    assert world.join(games={}).ended == "net.unknown_game"
    world.cheat(lambda _, x: replace(x, rules_version=2) if isinstance(x, m.Room) else x)
    assert world.join().ended == "net.other_rules"


def test_unknown_fields_are_ignored():
    world = World().open("cheers")
    hello = raw(t="hello", protocol=1, token=bytes(32), run=0, name="Zoe", colour="teal")
    assert Stranger(world).send(hello).messages[1].seats[0].name == "Zoe"


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"GET / HTTP/1.1\r\n", "net.too_large"),
        ((limits.GUEST_FRAME_BYTES + 1).to_bytes(4, "big"), "net.too_large"),
        (frame(b""), "net.bad_message"),
        (frame(b"\xdd\x00\xff\xff\xff" * 600), "net.bad_message"),
        (frame(b"\x91" * 5000 + b"\x00"), "net.bad_message"),
        (raw(t="reveal_all"), "net.bad_message"),
        (raw(t="ready", ready=1), "net.bad_message"),
        (raw(t="answer", game=True, step=0, action=[]), "net.bad_message"),
        (encode(m.Hello(1, bytes(32), 0, "Again")), "net.bad_message"),
        (encode(m.Said(1, "Ann", "forged")), "net.bad_message"),
        (encode(m.Ready(True)) * 201, "net.too_fast"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_costs_only_its_own_connection(world, data, key):
    host, guest = world.begin(2)
    assert Stranger(world).hello(spectator=True).send(data).goodbye == key
    world.play()
    assert host.verdict == guest.verdict == (True, "net.verified")


def test_nothing_is_taken_or_told_before_the_hello(world):
    assert Stranger(world).send(m.Say("hi")).goodbye == "net.bad_message"
    stranger = Stranger(world)
    world.begin(2)
    for _ in range(6):
        stranger.send(m.Heartbeat())
        world.run(1)
    assert (stranger.goodbye, len(stranger.messages)) == ("net.slow_hello", 1)


def test_a_fault_in_one_connection_drops_only_it(world, monkeypatch):
    host, guest, other = world.begin(3)
    with monkeypatch.context() as patch:
        patch.setattr(requests, "grant", lambda *_: 1 / 0)
        guest.ask(m.Ready(True))
    assert (guest.status.standing, guest.status.reason.key) == (
        Standing.RECONNECTING,
        "net.host_fault",
    )
    assert host.joined and other.joined
    guest.reconnect()
    world.play()
    assert guest.verdict == (True, "net.verified")


@pytest.mark.parametrize("offset", [0.0, 0.3, 0.74])
def test_a_dead_link_shows_on_both_sides_within_five_seconds(world, offset):
    host, guest = world.begin(2)
    world.run(30 + offset)
    assert guest.joined and host.room.seats[1].present
    guest.ask(m.React("wow"))
    guest.vanish()
    world.run(3)
    assert guest.joined and host.room.seats[1].present
    world.run(1.9)
    assert (guest.status.standing, host.room.seats[1].present) == (Standing.RECONNECTING, False)
    assert guest.ask(m.Say("hello?")) == "net.not_connected"


def test_a_restarted_guest_replaces_its_half_open_link_and_gets_everything_back(world):
    world.begin(3)
    world.play_until(lambda: world.host.match.step == 3)
    guest = next(client for client in world.asked() if client.seat)
    before, log = guest.position, guest.log
    world.run(2)
    guest.restart()
    after = guest.position
    assert (after.seat, after.view, after.options) == (before.seat, before.view, before.options)
    assert (guest.log, after.whole, after.seconds_left) == (log, True, before.seconds_left - 2)
    assert all(member.present for room in world.clients[0].heard(m.Room) for member in room.seats)


def test_a_seat_is_reclaimed_by_token_and_never_by_name(world):
    _, guest = world.begin(2)
    guest.drop()
    assert world.join("Ben").ended == "net.under_way"
    assert world.join("Ben", seat_state=guest.seat_state[:40]).ended == "net.under_way"
    assert world.join("Somebody", seat_state=guest.seat_state, peer="127.0.0.2").seat == 1


def test_a_second_program_with_the_token_ends_the_first(world):
    _, guest = world.begin(2)
    twin = world.join(seat_state=guest.seat_state)
    assert (guest.ended, twin.joined) == ("net.replaced", True)


def test_the_host_s_token_gives_a_socket_nothing(world):
    host, _ = world.begin(2)
    assert (world.join(seat_state=host.seat_state).ended, host.joined) == ("net.host_only", True)


def test_a_join_whose_welcome_was_lost_takes_one_seat(world):
    world.cheat(lambda end, message: None)
    guest = world.join()
    world.tamper = None
    guest.vanish()
    guest.reconnect()
    assert len(guest.room.seats) == 1


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("arrived", [False, True])
@pytest.mark.parametrize("step", [0, 1], ids=["open", "sealed"])
def test_an_answer_across_a_reconnect_counts_once(world, step, arrived, restart):
    world.begin(3)
    world.play(step)
    guest = world.asked()[0]
    action = guest.position.options[-1]
    if arrived:
        world.cheat(lambda end, message: None if end is guest else message)
    else:
        guest.vanish()
    guest.answer(action)
    world.tamper = None
    guest.vanish()
    guest.restart() if restart else guest.reconnect()
    assert guest.position.step > step or not guest.position.options
    world.play()
    assert world.host.match.history()[step + 1].answers[guest.seat] == action
    assert (guest.heard(m.Refusal), guest.verdict) == ([], (True, "net.verified"))


def test_an_answer_given_while_offline_is_sent_on_return(world):
    world.begin(2)
    guest = world.asked()[0]
    guest.drop()
    assert guest.answer() is None
    guest.reconnect()
    assert world.host.match.step == 1


def test_a_password_is_asked_of_newcomers_only():
    world = World().open(password="乾杯123")
    assert world.join(hosting=True).room.locked
    assert world.join().ended == "net.password_needed"
    assert world.join(spectator=True, password="乾杯").ended == "net.wrong_password"
    guest = world.join(password="乾杯１２３")
    guest.options = {}
    guest.restart()
    assert guest.joined


def test_guesses_are_limited_for_each_peer_and_for_the_table():
    world = World().open(password="key")
    assert {world.join(password="no").ended for _ in range(5)} == {"net.wrong_password"}
    assert world.join(password="key").ended == "net.too_many_guesses"
    assert world.join(password="key", peer="127.0.0.2").joined
    endings = [world.join(password="no", peer=f"127.0.1.{n}").ended for n in range(26)]
    assert endings[-2:] == ["net.wrong_password", "net.too_many_guesses"]
    world.run(60)
    assert world.join(password="key").joined


def test_spectators_are_limited_and_forgotten_when_they_stay_away(world, monkeypatch):
    assert limits.SPECTATORS >= 100
    monkeypatch.setattr(limits, "SPECTATORS", 3)
    *_, last = [world.join(spectator=True) for _ in range(3)]
    assert world.join(spectator=True).ended == "net.too_many_spectators"
    last.kill()
    world.run(limits.ABSENCE_SECONDS + 10)
    assert world.join(spectator=True).joined


def test_connections_are_limited_for_each_peer_and_in_all(world):
    host, guest = world.begin(2)
    for _ in range(limits.CONNECTIONS_PER_PEER):
        assert not Stranger(world, "127.0.0.2").closed
    assert Stranger(world, "127.0.0.2").goodbye == "net.too_many_connections"
    for _ in range(limits.CONNECTIONS - limits.CONNECTIONS_PER_PEER - 2):
        assert not Stranger(world, "127.0.0.3").closed
    assert world.join(spectator=True).ended == "net.too_many_connections"
    guest.restart()
    assert guest.ended is None
    world.run(limits.HANDSHAKE_SECONDS + 1)
    guest.reconnect()
    assert guest.joined and host.joined


def test_one_peer_cannot_reconnect_without_end(monkeypatch):
    monkeypatch.setattr(limits, "CONNECT_RATE", (3, 1.0))
    world = World().open()
    assert [Stranger(world).goodbye for _ in range(4)] == [None] * 3 + ["net.too_many_connections"]
    assert world.join(peer="127.0.0.2").joined
    world.run(1)
    assert world.join().joined


def test_answers_at_full_speed_are_not_a_flood(monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_RATE", (4, 0.0))
    world = World().open(choices={"length": "long"})
    _, guest = world.begin(2)
    world.play()
    assert guest.verdict == (True, "net.verified")


def test_closing_in_mid_game_keeps_guests_waiting_and_otherwise_ends_them(world):
    host, guest = world.begin(2)
    world.shut_down()
    assert (guest.status.standing, guest.status.reason.key) == (
        Standing.RECONNECTING,
        "net.host_away",
    )
    world.resume()
    host.reconnect()
    guest.reconnect()
    world.play()
    world.shut_down()
    assert (guest.ended, guest.seat_state) == ("net.table_closed", b"")


def test_a_newcomer_caught_by_the_closing_is_not_promised_a_way_back(world):
    world.begin(2)
    world.latency = lambda: 1.0
    newcomer = world.join(spectator=True)
    world.shut_down()
    world.run(2)
    assert newcomer.ended == "net.table_closed"


LIES = {
    "a skipped step": (m.Update, lambda x: replace(x, step=x.step + 1, whole=False)),
    "another seat": (m.Update, lambda x: replace(x, seat=0)),
    "a seat that is not there": (m.Update, lambda x: replace(x, decision=Decision("lead", (9,)))),
    "no question and no outcome": (m.Update, lambda x: replace(x, decision=None, options=())),
    "a view of the wrong shape": (m.Update, lambda x: replace(x, view=(True, *x.view[1:]))),
    "an unknown event": (m.Update, lambda x: replace(x, events=(("Boom",),))),
    "a deadline of NaN": (m.Update, lambda x: replace(x, seconds_left=float("nan"))),
    "a long name": (m.Room, lambda x: replace(x, name="x" * 25)),
    "one member twice": (m.Room, lambda x: replace(x, spectators=x.seats[:1])),
    "an unknown setting": (m.Room, lambda x: replace(x, choices={"a": "b"})),
    "an odd deck": (m.Room, lambda x: replace(x, deck=((1,),))),
    "a wild key": (m.Room, lambda x: replace(x, warning=Reason("\x1b[2J"))),
    "a second welcome": (m.Room, lambda x: m.Welcome(1, 1, {})),
    "a guest's message": (m.Room, lambda x: m.Start()),
    "too few commitments": (m.Committed, lambda x: replace(x, commitments=())),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_guest_leaves_a_host_that_talks_nonsense(world, lie, caplog):
    kind, change = LIES[lie]
    host, guest = world.gather(2)
    world.cheat(lambda end, x: change(x) if end is guest and isinstance(x, kind) else x)
    host.ask(m.Start())
    assert guest.ended == "net.bad_host"
    assert not any(record.exc_info for record in caplog.records)


def test_a_guest_cleans_the_host_s_text_and_caps_its_frames(world):
    guest = world.join()
    guest.feed(Received(guest.wire.number, encode(m.Said(1, "\u202eAnn", "a\x1b\x00b"))))
    assert guest.heard(m.Said) == [m.Said(1, "Ann", "ab")]
    guest.feed(Received(guest.wire.number, (limits.HOST_FRAME_BYTES + 1).to_bytes(4, "big")))
    assert guest.ended == "net.bad_host"
