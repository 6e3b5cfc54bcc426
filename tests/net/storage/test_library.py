import errno
import os
import stat
import sys
import time

import pytest

from lantable_net.guest.seat_state import SeatState, SeatStateWriter, load_seat_state
from lantable_net.host.save_format import describe_save
from lantable_net.protocol import limits
from lantable_net.protocol.events import Save
from lantable_net.protocol.link import Position
from lantable_net.protocol.messages import Answer
from lantable_net.storage import files, library, seats
from lantable_net.storage.files import read_file
from lantable_net.storage.library import keep_replay, replay_files, saved_tables, tidy_saves
from lantable_net.storage.seats import SeatFile
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Refused
from tests.net.real_tables import play_out, step


def saved_step(table):
    return describe_save(table.path.read_bytes()).step


def refusal(call, *arguments):
    with pytest.raises(Refused) as refused:
        call(*arguments)
    return refused.value.reason.key


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


def test_a_step_is_synced_before_any_guest_is_sent_it(party, monkeypatch):
    table, clients = party.game()
    host, synced, sent = table._host, [saved_step(table)], []
    sync, send = files._sync, TlsConnection.send

    def spy_on_sync(descriptor):
        sync(descriptor)
        synced.append(saved_step(table))

    def spy_on_send(connection, data):
        if connection in table._listener._connections:
            sent.append((host.match.step, synced[-1]))
        send(connection, data)

    monkeypatch.setattr(files, "_sync", spy_on_sync)
    monkeypatch.setattr(TlsConnection, "send", spy_on_send)
    for _ in range(3):
        step(clients)
    assert len(set(sent)) >= 3
    assert all(played == on_disk for played, on_disk in sent)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_everything_kept_is_for_its_owner_only(party, home):
    umask = os.umask(0)
    party.callback(os.umask, umask)
    table, clients = party.game()
    play_out(clients)
    # With every writer stopped, no temporary file can vanish between listing and looking.
    for client in clients:
        client.link.close()
    table.close()
    paths = [home, *home.rglob("*")]
    assert {path.suffix for path in paths} >= {".lantable", ".seat"}
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.parametrize(
    ("code", "key"), [(errno.ENOSPC, "link.disk_full"), (errno.EROFS, "link.disk_read_only")]
)
def test_a_failing_disk_warns_everyone_while_play_goes_on_and_then_catches_up(
    party, monkeypatch, code, key
):
    monkeypatch.setattr(limits, "DISK_RETRY_SECONDS", 0.05)
    table, clients = party.game()

    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as broken:
        broken.setattr(files, "_sync", fail)
        for _ in range(3):
            step(clients)
        for client in clients:
            assert client.until(lambda it: it.room.warning).room.warning.key == key
        assert saved_step(table) < clients[0].position.step
    clients[1].until(lambda it: not it.room.warning)
    assert saved_step(table) == clients[0].position.step
    step(clients)
    assert saved_step(table) == clients[0].position.step
    assert list(table.path.parent.glob(".*.part")) == []


def test_a_whole_game_is_played_with_nowhere_to_write(party, home):
    home.write_text("A file is in the way.")
    table, clients = party.game()
    assert clients[0].room.warning
    play_out(clients)
    assert [client.finished.path for client in clients] == [None] * 4
    assert saved_tables() == replay_files() == []
    table.close()


def test_a_save_in_use_is_neither_offered_nor_resumed(party):
    table, _ = party.game()
    assert saved_tables() == []
    assert refusal(party.resume, table.path) == "link.save_in_use"
    table.close()
    assert [saved.info.name for saved in saved_tables()] == ["Kitchen"]


def test_a_torn_write_loses_only_itself(party):
    table, clients = party.game()
    step(clients)
    seen = table.path.stat().st_size, clients[0].position.step
    step(clients)
    for client in clients[1:]:
        client.link.close()
    table.close()
    table.path.write_bytes(table.path.read_bytes()[: seen[0] + 3])
    _, host = party.resume(table.path)
    # The first position: if the lost move was the host's own, its guest then sends it again.
    notices = host.until(lambda it: it.position).notices
    assert next(n for n in notices if isinstance(n, Position)).step == seen[1]


def test_a_damaged_save_is_reported_and_kept(party, monkeypatch):
    table, clients = party.game()
    step(clients)
    table.close()
    damaged = bytearray(table.path.read_bytes())
    damaged[len(damaged) // 3] ^= 0xFF
    table.path.write_bytes(damaged)
    age(table.path, 10**8)
    monkeypatch.setattr(library, "MOST_SAVES", 0)
    tidy_saves()
    [saved] = saved_tables()
    assert saved.damage.key == refusal(party.resume, table.path)
    assert table.path.read_bytes() == damaged


def test_the_latest_saves_are_kept_however_old(party, monkeypatch):
    monkeypatch.setattr(library, "MOST_SAVES", 2)
    table, _ = party.game()
    lobby, _ = party.host()
    copies = [table.path.with_stem(f"copy{number}") for number in range(4)]
    for number, copy in enumerate(copies):
        copy.write_bytes((lobby if number == 0 else table).path.read_bytes())
        age(copy, 30 * 86400 * (1 + number))
    assert [saved.path for saved in saved_tables()] == copies
    tidy_saves()
    lobby.close()
    assert set(table.path.parent.glob("*.lantable")) == {table.path, *copies[:2]}
    assert len(list(table.path.parent.glob(".*.lock"))) <= 3


def test_no_replay_is_ever_deleted(home):
    first = keep_replay(b"first", "../../cheers")
    for number in range(600):
        first.with_stem(f"old{number}").touch()
    age(first, 10**8)
    keep_replay(b"last", "cheers")
    assert len(replay_files()) == 602 and first.parent == home / "replays"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses any user's home")
def test_a_home_of_no_such_user_is_named(monkeypatch):
    monkeypatch.setenv("LANTABLE_HOME", "~nosuchuser/x")
    assert refusal(replay_files) == "link.bad_home"


def test_a_file_that_cannot_be_read_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr("lantable_net.storage.files.LARGEST_FILE", 3)
    (tmp_path / "big").write_bytes(b"1234")
    assert refusal(read_file, tmp_path / "big") == "link.file_too_large"
    assert refusal(read_file, tmp_path / "none") == "link.no_file"
    assert refusal(read_file, tmp_path) == "link.not_a_file"


def remembered(table="table", name=None):
    seat = SeatFile.unused(table, name)
    if seat:
        seat.release()
    return seat and load_seat_state(seat.seat_state)


def keep_seat(table, token, seconds_ago, watching=False):
    seat = SeatFile.new(table, "Bo")
    seat.remember(SeatStateWriter().save(SeatState(token * 32)))
    seat.set_watching(watching)
    seat.release()
    age(seat._file.held.path, seconds_ago)


def test_the_latest_seats_are_kept_however_old(monkeypatch):
    monkeypatch.setattr(seats, "MOST_SEATS", 2)
    for table, years in (("oldest", 3), ("older", 2), ("old", 1), ("new", 0)):
        keep_seat(table, b"a", years * 365 * 86400)
    assert remembered("older") and not remembered("oldest")


@pytest.mark.parametrize("name", ["Bo", None])
def test_having_watched_since_does_not_cost_a_player_their_seat(name):
    keep_seat("table", b"p", 60)
    keep_seat("table", b"w", 0, watching=True)
    assert remembered(name=name).token == b"p" * 32


def test_a_seat_survives_any_torn_entry(home):
    seat, writer, seat_state = SeatFile.new("table", "Bo"), SeatStateWriter(), SeatState(bytes(32))
    seat.remember(writer.save(seat_state))
    [path] = home.glob("seats/*.seat")
    whole = path.stat().st_size
    seat_state.answer = Answer(1, 2, ("Discard",))
    seat.remember(writer.save(seat_state))
    seat.release()
    data = path.read_bytes()
    for size in range(whole, len(data) + 1):
        path.write_bytes(data[:size])
        assert remembered() == (seat_state if size == len(data) else SeatState(seat_state.token))
    assert remembered("another table") is None


def test_a_seat_catches_up_after_a_failed_write_and_goes_by_its_latest_name(monkeypatch):
    seat, writer, seat_state = SeatFile.new("table", "Bo"), SeatStateWriter(), SeatState(bytes(32))
    seat.remember(writer.save(seat_state))
    seat_state.answer = Answer(1, 2, ("Discard",))
    with monkeypatch.context() as broken:
        broken.setattr(files.os, "write", lambda *_: os.close(-1))
        seat.remember(writer.save(seat_state))
    assert seat.failing
    seat.rename("Mo\udcff")
    seat.release()
    assert not seat.failing
    assert (remembered(name="Bo"), remembered(name="Mo\udcff")) == (None, seat_state)


def test_a_seat_that_cannot_be_filed_elsewhere_stays_where_it_was(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    seat = seats.SeatFile.new("old", "Ann")
    seat.remember(Save(SeatState(bytes(32)).written(), replace_file=True))
    seat.release()
    monkeypatch.setattr(files, "write_private", full)
    seats.refile_seat("old", "new")
    assert seats.is_free_seat("old")
