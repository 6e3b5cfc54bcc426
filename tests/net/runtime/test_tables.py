"""Hosting and joining over real TLS on loopback."""

import logging
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import lantable_net
from lantable_net.host.host import Host
from lantable_net.protocol.events import NetworkState, Received
from lantable_net.protocol.link import Position, Standing
from lantable_net.protocol.messages import Answer, Leave, Remove, Rename, Said, Say, Sit, Start
from lantable_net.runtime import thread_link
from lantable_net.runtime.hosted_table import HostedTable
from lantable_net.storage.library import replay_files, saved_tables
from lantable_net.transport.loop import network_loop
from lantable_rules import Rng
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Refused
from tests.net.real_tables import BIND, play_out, start, step
from tests.party.processes import eventually


def normal_bot(position, events):
    return position.game.bots["normal"](position.view, events, Rng(bytes(32)))


def test_a_whole_game_ends_alike_for_all_and_leaves_one_replay(party, caplog):
    caplog.set_level(logging.DEBUG, "lantable_net")
    table, host = party.host(password="open sesame")
    guests = [party.join(table, name, password="open sesame") for name in ("阿美", "Bo", "Cy")]
    start(host, *guests)
    play_out([host, *guests])
    assert len({client.position.outcome.winners for client in (host, *guests)}) == 1
    for client in (host, *guests):
        assert client.status.code == table.code
        assert client.finished.verified
        assert [client.finished.path] == replay_files()
        assert client.finished.path.read_bytes() == client.finished.file
    table.close()
    assert {guest.ended() for guest in guests} == {"net.table_closed"}
    assert saved_tables() == []
    assert table.code in caplog.text
    assert "sesame" not in caplog.text
    assert "\\x" not in caplog.text


@pytest.mark.parametrize("game", GAMES)
def test_the_public_names_seat_a_custom_bot(party, game):
    table, _ = party.host(game, player=None, start_at=4, bots=["normal"] * 3)
    link = lantable_net.join_table(table.addresses[0], "Robot", bind=BIND)
    party.callback(link.close)
    logs = []

    def choose(position, events):
        logs.append(events)
        return normal_bot(position, events)

    final = lantable_net.play_seat(link, choose)
    assert final.outcome
    assert logs[-1][: len(logs[0])] == logs[0]


def test_a_bot_plays_a_rematch_on_the_same_link_and_a_latecomer_waits_for_it(party):
    table, host = party.host(bots=["normal"] * 3)
    host.link.send(Sit(False))
    robot = party.join(table, "Robot").link
    with ThreadPoolExecutor() as pool, ExitStack() as unblock:

        def play(link):
            unblock.callback(link.close)
            return pool.submit(lantable_net.play_seat, link, normal_bot)

        first = play(robot)
        host.until(lambda it: "Robot" in it.names and not it.room.obstacle).link.send(Start())
        assert first.result(60).number == 1
        host.until(lambda it: it.finished).link.send(Remove(host.room.seats[0].id))
        second = [play(robot), play(party.join(table, "Latecomer").link)]
        host.until(lambda it: len(it.room.spectators) == 2).link.send(Start())
        for game in second:
            assert (game.result(60).number, game.result().seat is None) == (2, False)


def test_a_bot_that_picks_a_move_not_on_offer_is_told(party):
    table, _ = party.host(player=None, start_at=4, bots=["normal"] * 3)
    with pytest.raises(Refused) as refused:
        lantable_net.play_seat(party.join(table, "Robot").link, lambda position, events: "flip")
    assert refused.value.reason.key == "link.not_an_option"


def test_a_bot_whose_table_closes_is_told(party):
    table, host = party.host()
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(lantable_net.play_seat, party.join(table, "Robot").link, normal_bot)
        host.until(lambda it: [member.ready for member in it.room.seats][1:] == [True])
        table.close()
        assert playing.exception(60).reason.key == "net.table_closed"


def test_playing_with_bots_opens_no_socket_and_resumes_with_none(party, monkeypatch):
    network_loop()
    for method in ("bind", "connect", "sendto"):
        monkeypatch.setattr(socket.socket, method, lambda *_: pytest.fail("it used the network"))
    table, host = party.host(network=False, bots=["normal"] * 3)
    start(host)
    table.close()
    table, host = party.resume(table.path)
    assert (table.port, table.code, table.addresses) == (None, "", ())
    assert host.until(lambda it: it.position).position.seat == 0


def test_a_locked_table_resumes_headless_and_then_with_its_host_again(party):
    table, host = party.host(password="open sesame", bots=["normal"] * 3)
    start(host)
    table.close()
    headless, watcher = party.resume(table.path, headless=True)
    assert watcher.until(lambda it: it.position).position.seat is None
    assert watcher.room.spectators == ()
    headless.close()
    _, back = party.resume(table.path)
    assert back.until(lambda it: it.position).position.seat == host.position.seat


def test_a_headless_table_waits_for_a_player_who_missed_the_end(party):
    table, watcher = party.host(player=None, start_at=4)
    guests = [party.join(table, f"Guest {n}").joined() for n in range(4)]
    for guest in guests:
        guest.until(lambda it: it.position)
    for _ in range(2000):
        actor = next(guest for guest in guests if guest.position.options)
        action = normal_bot(actor.position, actor.events)
        if table._host.match.play({actor.position.seat: action}).outcome:
            break
        number = actor.position.step
        actor.link.send(Answer(1, number, action))
        for guest in guests:
            guest.until(lambda it, number=number: it.position.step > number)
    away = (actor.position.seat + 1) % 4
    guests[away].link.close()
    watcher.until(lambda it: not it.room.seats[away].present)
    actor.link.send(Answer(1, actor.position.step, action))
    watcher.until(lambda it: it.finished)
    with ThreadPoolExecutor() as pool:
        pool.submit(table.close)
        back = party.join(table, f"Guest {away}")
        assert back.ended() == "net.table_closed"
    assert back.finished.verified


def test_a_resumed_table_is_the_same_table_and_its_guests_return(party):
    table, clients = party.game()
    for _ in range(3):
        step(clients)
    before = [(it.position.seat, it.position.view, it.events) for it in clients]
    table.close()
    for guest in clients[1:]:
        guest.standing(Standing.RECONNECTING).position = None
    [saved] = saved_tables()
    again, clients[0] = party.resume(saved.path)
    for client in clients:
        client.until(lambda it: it.position)
    assert (again.code, again.port) == (table.code, table.port)
    assert [(it.position.seat, it.position.view, it.events) for it in clients] == before
    play_out(clients)
    assert all(client.finished.verified for client in clients)


@pytest.mark.loopback_mdns
def test_guests_find_their_table_on_a_new_port_and_tell_the_newcomer_on_the_old_one_nothing(
    party, monkeypatch
):
    table, clients = party.game()
    table.close()
    for guest in clients[1:]:
        guest.standing(Standing.RECONNECTING).position = None
    heard_by, handle = set(), Host.handle

    def spy(host, signal, now):
        if isinstance(signal, Received) and signal.connection > 1:
            heard_by.add(host.room.name)
        return handle(host, signal, now)

    monkeypatch.setattr(Host, "handle", spy)
    party.host(name="Usurper", port=table.port)
    again, _ = party.resume(table.path)
    assert again.port != table.port
    for guest in clients[1:]:
        assert guest.until(lambda it: it.position).status.code == table.code
    assert heard_by == {"Kitchen"}


def test_a_password_goes_only_to_the_table_that_asked_for_it(party, monkeypatch):
    monkeypatch.setattr("lantable_net.runtime.session.FIRST_CONTACT_SECONDS", 0)
    table, _ = party.host(password="open sesame")
    address = table.addresses[0]
    assert party.join(address, "Bo").ended() == "net.password_needed"
    assert party.join(address, "Bo", password="guess").ended() == "net.wrong_password"
    table.close()
    party.host(port=table.port)
    assert party.join(address, "Bo", password="open sesame").ended() == "link.different_table"


def test_two_clients_of_one_name_on_one_machine_stay_distinct(party):
    table, host = party.host()
    first = party.join(table, "Bo").joined()
    second = party.join(table, "Bo").joined()
    assert first.status.member != second.status.member
    host.until(lambda it: [member.present for member in it.room.seats] == [True] * 3)


def test_restarted_clients_each_get_their_own_seat_back(party):
    table, clients = party.game()
    step(clients)
    for gone in clients[1:3]:
        gone.link.close()
    for number in (0, 1):
        back = party.join(table, f"Guest {number}").until(lambda it: it.position)
        was = clients[1 + number]
        assert (back.position.seat, back.events) == (was.position.seat, was.events)
        assert back.position.options == was.position.options


def test_a_new_name_takes_this_machines_unused_seat_only_when_there_is_no_other(party):
    table, clients = party.game()
    assert party.join(table, "Stranger").ended() == "net.under_way"
    clients[2].link.close()
    assert (
        party.join(table, "Watcher", spectator=True).until(lambda it: it.position).position.seat
        is None
    )
    back = party.join(table, "New name").until(lambda it: it.position)
    assert back.position.seat == clients[2].position.seat


def test_a_name_alone_claims_no_seat(party, monkeypatch, tmp_path):
    table, clients = party.game()
    clients[1].link.close()
    monkeypatch.setenv("LANTABLE_HOME", str(tmp_path / "another machine"))
    assert party.join(table, "Guest 0").ended() == "net.under_way"


def test_leaving_or_being_removed_forgets_the_seat(party, home):
    table, host = party.host()
    leaver, removed = (party.join(table, name).joined() for name in ("Bo", "Cy"))
    assert len(list(home.glob("seats/[0-9a-f]*.seat"))) == 2
    leaver.link.send(Leave())
    leaver.link.close()
    host.link.send(Remove(removed.status.member))
    removed.ended()
    host.until(lambda it: it.names == ["Hana"])
    assert list(home.glob("seats/[0-9a-f]*.seat")) == []


def test_leaving_while_the_host_is_away_ends_the_link(party):
    table, clients = party.game()
    table.close()
    clients[1].standing(Standing.RECONNECTING).link.send(Leave())
    assert clients[1].ended()


def test_what_is_asked_before_joining_is_not_lost(party):
    table, host = party.host()
    party.join(table, "Bo").link.send(Rename("Bob"))
    host.until(lambda it: it.names == ["Hana", "Bob"])


def test_no_table_at_the_address_ends_the_link(party, monkeypatch):
    monkeypatch.setattr("lantable_net.runtime.session.FIRST_CONTACT_SECONDS", 0)
    with socket.socket() as closed:
        closed.bind((BIND, 0))
        assert party.join(f"{BIND}:{closed.getsockname()[1]}", "Bo").ended() == "link.nobody_there"


def test_a_refused_table_leaves_its_port_free(party):
    with socket.create_server((BIND, 0)) as probe:
        port = probe.getsockname()[1]
    with pytest.raises(Refused):
        party.host("chess", port=port)
    assert party.host(port=port)[0].port == port


def test_a_window_that_reads_nothing_stalls_nobody_and_loses_no_event(party, monkeypatch):
    table, stalled = party.host(player=None, start_at=4, bots=["normal"] * 3)
    watcher = party.join(table, "Watcher", spectator=True).joined()
    lantable_net.play_seat(party.join(table, "Robot").link, normal_bot)
    watcher.until(lambda it: it.finished)
    mailbox = thread_link.Mailbox()
    monkeypatch.setattr(thread_link, "MOST_NOTICES", 6)
    for notice in watcher.notices:
        mailbox.put(notice)
    kept = mailbox.take(0)
    assert len(kept) <= 6 < len(watcher.notices)
    assert [e for it in kept if isinstance(it, Position) for e in it.events] == watcher.events
    assert stalled.until(lambda it: it.finished).events == watcher.events


def test_a_slow_bot_delays_nobody_and_a_broken_one_is_played_for(party, monkeypatch):
    thinking, release = threading.Event(), threading.Event()

    def stuck(view, events, rng):
        thinking.set()
        release.wait(60)
        raise RuntimeError("a bug in a bot")

    monkeypatch.setitem(GAMES["cheers"].bots, "hard", stuck)
    party.callback(release.set)
    table, _ = party.host(player=None, start_at=4, bots=["hard"] * 4)
    assert thinking.wait(60)
    watcher = party.join(table, "Watcher", spectator=True).until(lambda it: it.position)
    before = watcher.position.step
    release.set()
    watcher.until(lambda it: it.position.step > before + 2)


def test_a_fault_in_one_connection_costs_only_a_reconnect(party, monkeypatch):
    _, clients = party.game()
    handle = Host.handle

    def faulty(host, signal, now):
        if isinstance(signal, Received) and b"boom" in signal.data:
            raise RuntimeError("a bug in the host")
        return handle(host, signal, now)

    monkeypatch.setattr(Host, "handle", faulty)
    for unlucky in clients[:2]:
        unlucky.notices.clear()
        unlucky.link.send(Say("boom"))
        unlucky.until(lambda it: any(getattr(notice, "whole", 0) for notice in it.notices))
    clients[0].link.send(Say("still here"))
    clients[3].until(lambda it: any(isinstance(notice, Said) for notice in it.notices))
    step(clients)


def test_launching_does_not_wait_for_the_network_libraries():
    code = (
        "import sys; import lantable_net.runtime.in_memory, lantable_net.storage.library;"
        "print(*{'zeroconf', 'cryptography', 'asyncio', 'ssl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_a_host_that_never_had_a_network_has_no_outage(party, monkeypatch):
    told, handle = [], Host.handle

    def note(host, event, now):
        told.extend([event.offline] if isinstance(event, NetworkState) else [])
        return handle(host, event, now)

    monkeypatch.setattr(Host, "handle", note)
    monkeypatch.setattr(HostedTable, "offline", True)
    party.host()
    assert set(eventually(lambda: told)) == {False}
