"""The host's save and the records that players keep."""

import pytest

from lantable_net.guest.seat_state import load_seat_state
from lantable_net.host.host import Host
from lantable_net.host.save_format import SaveInfo, describe_save
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import DiskState
from lantable_net.record.game_record import (
    Move,
    RecordFile,
    RecordWriter,
    read_record,
    verify,
    write_record,
)
from lantable_net.record.journal import PREAMBLE, SIGNATURE, entry, read_journal
from lantable_rules import Reason, Refused, seed_from
from tests.net.world import ALL_GAMES, NAMES, Stranger, World
from tests.rules import tiny
from tests.rules.subject import play_randomly

FULL = Reason("link.disk_full")
MATCH = play_randomly(tiny.GAME, tiny.GAME.options(3), seed_from(1))
RECORD = write_record(MATCH, NAMES[:3])


@pytest.fixture
def world():
    return World().open(identity=b"PRIVATE KEY", choices={"length": "long"})


def resumed(data):
    return Host.resume(data, entropy=bytes, games=ALL_GAMES)


def refusal(read, data):
    with pytest.raises(Refused) as refused:
        read(data)
    return refused.value.reason.key


def read(data):
    return read_record(data, ALL_GAMES)


def test_a_step_is_one_small_append(world):
    world.begin(2)
    world.saves.clear()
    world.run(30)
    world.play(5)
    assert [(save.replace_file, len(save.data) < 50) for save in world.saves] == [(False, True)] * 5


def test_resume_brings_back_the_same_table(world):
    host, guest = world.begin(2)
    world.play()
    for request in (m.Start(), m.SetTimer(30), m.SetPassword("key")):
        host.ask(request)
    world.play(3)
    host.ask(m.Pause(True))
    room, log, state = guest.room, guest.log, world.host.match.state
    world.crash()
    world.saves.clear()
    world.resume()
    assert (world.saves[0].replace_file, world.host.identity) == (True, b"PRIVATE KEY")
    host.seat_state = None
    host.restart()
    guest.reconnect()
    assert (guest.room, guest.log, world.host.match.state) == (room, log, state)
    assert world.join(spectator=True).ended == "net.password_needed"
    assert host.ask(m.Pause(False)) is None
    world.play()
    assert (host.verdict, guest.verdict) == ((True, "net.verified_as_seen"), (True, "net.verified"))


def test_a_sealed_answer_outlives_a_crash_and_the_deadline_waits_for_the_guests(world):
    clients = world.begin(3)
    world.play(1)
    early, late = world.asked()
    action = early.position.options[-1]
    early.answer(action)
    world.crash()
    world.resume()
    world.run(limits.RESUME_GRACE_SECONDS)
    for client in clients:
        client.reconnect()
    late.answer()
    assert world.host.match.answers[early.seat] == action


def test_a_paused_table_resumed_with_nobody_hosting_plays_on(world):
    host, guest = world.begin(2)
    host.ask(m.Pause(True))
    host.kill()
    world.crash()
    world.resume()
    guest.reconnect()
    world.run(limits.ABSENCE_SECONDS + 2)
    world.play()
    assert guest.verdict[0]


def test_the_hosting_machine_can_resume_headless_and_then_take_its_seat_again(world):
    host, guest = world.begin(2)
    host.ask(m.SetPassword("key"))
    for line in ({"own": True}, {"hosting": True}):
        world.crash()
        world.resume()
        host.line = line
        host.restart()
        assert host.seat == (0 if "hosting" in line else None)
    guest.reconnect()
    world.play()
    assert host.verdict == guest.verdict == (True, "net.verified")


def test_a_torn_last_write_loses_only_that_step(world):
    world.begin(2)
    world.play(4)
    last = len(world.saves[-1].data)
    for missing in range(1, last + 1):
        torn = world.disk[:-missing]
        for data in (torn, torn + bytes(missing)):
            assert resumed(data).match.step == describe_save(data).step == 3
            assert read(data).damage is None


def test_the_score_counts_once_wherever_the_last_write_tears(world):
    world.begin(2)
    world.play()
    whole, wins = world.disk, [member.wins for member in world.host.room.seats]
    for world.disk in (whole, whole[:-5]):
        world.resume()
        room = world.host.room
        assert (room.phase, [member.wins for member in room.seats]) == ("over", wins)


def test_any_flipped_bit_in_a_save_is_reported(world):
    world.begin(2)
    world.play(4)
    for at in range(len(PREAMBLE), len(world.disk)):
        data = bytearray(world.disk)
        data[at] ^= 1 << at % 8
        assert refusal(resumed, bytes(data)) == "net.damaged_file"


def test_a_save_stays_small(world):
    host, _ = world.begin(2)
    for _ in range(5):
        world.play()
        host.ask(m.Start())
    assert len(read_journal(world.disk).entries) == 2
    for number in range(150):
        host.ask(m.Rename(str(number)))
    assert len(read_journal(world.disk).entries) < 70
    assert resumed(world.disk).room.seats[0].name == "149"


def test_the_first_release_is_warned_in_words_that_it_has(world):
    _, guest = world.begin(2)
    old = Stranger(world).hello(spectator=True, features=())
    world.to_host(DiskState(Reason("link.disk_in_use")))
    world.run()
    *_, room = (message for message in old.messages if isinstance(message, m.Room))
    assert (guest.room.warning.key, room.warning.key) == ("link.disk_in_use", "link.disk_read_only")


def test_disk_trouble_is_shown_and_the_file_is_then_written_afresh(world):
    _, guest = world.begin(2)
    world.to_host(DiskState(FULL))
    world.saves.clear()
    world.play(2)
    assert guest.room.warning == FULL
    world.run(limits.DISK_RETRY_SECONDS + 1)
    world.disk = b""
    world.to_host(DiskState(None))
    world.play(1)
    assert [save.replace_file for save in world.saves] == [True, True, True, True, False]
    assert (guest.room.warning, resumed(world.disk).match.step) == (None, 3)


def test_a_record_holds_no_token_identity_or_password(world):
    host, guest = world.begin(2)
    host.ask(m.SetPassword("open sesame"))
    world.play()
    everything_sent = b"".join(data for _, data in guest.sent)
    assert guest.records[0].file in everything_sent
    tokens = [load_seat_state(client.seat_state).token for client in (host, guest)]
    for secret in (b"PRIVATE KEY", b"open sesame", *tokens):
        assert secret in world.disk and secret not in everything_sent


def test_a_save_describes_itself(world):
    assert describe_save(world.disk) == SaveInfo("Attic", "tiny", "lobby", (), 0, False)
    assert refusal(read, world.disk) == "net.no_game_in_file"
    world.begin(2)
    world.play(3)
    playing = SaveInfo("Attic", "tiny", "playing", ("Ann", "Ben"), 3, False)
    assert describe_save(world.disk) == playing
    assert refusal(describe_save, RECORD) == refusal(resumed, RECORD) == "net.not_a_save"


def test_a_record_reads_back():
    record = read(RECORD)
    assert (record.names, record.match.record()) == (NAMES[:3], MATCH.record())
    assert verify(record) == (True, Reason("net.moves_only"))


def test_a_cut_or_damaged_record_plays_its_valid_part_and_says_where_it_broke():
    history = MATCH.history()
    writer = RecordWriter(RecordFile(NAMES[:3], MATCH))
    ends = [len(writer.file(NAMES[:3])) - sum(map(len, writer.moves))]
    for move in writer.moves:
        ends.append(ends[-1] + len(move))
    for at in range(ends[0], len(RECORD)):
        step = sum(end <= at for end in ends) - 1
        flipped = RECORD[:at] + bytes([RECORD[at] ^ 0x40]) + RECORD[at + 1 :]
        for data, key in ((RECORD[:at], "net.cut_short"), (flipped, "net.damaged_file")):
            record = read(data)
            assert (record.damage.key, record.damage.args["step"]) == (key, step)
            assert (record.match.state, verify(record)[0]) == (history[step].state, False)


@pytest.mark.parametrize("action", [("Lay", 99), ("Lay", True), ("Lay",), ("Fold",), 3])
def test_a_record_with_a_move_that_is_not_legal_stops_before_it(action):
    start = MATCH.history()[0]
    move = entry(Move(((start.pending.seats[0], action),)))
    record = read(write_record(start, NAMES[:3]) + move)
    assert (record.match.step, record.damage) == (0, Reason("net.illegal_move", {"step": 1}))


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "net.not_our_file"),
        (b"\x89PNG\r\n" + bytes(50), "net.not_our_file"),
        (SIGNATURE + b"\0\x63" + RECORD[len(PREAMBLE) :], "net.newer_file"),
        (RECORD[:40], "net.unreadable_file"),
        (write_record(MATCH, ["Ann"]), "net.unreadable_file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_played_says_why(data, key):
    assert refusal(read, data) == key


def test_a_record_of_an_unknown_game_says_so_and_names_stay_text():
    assert refusal(read_record, RECORD) == "net.unknown_game"
    assert read(write_record(MATCH, ["\x1b[2J", "\u200b", "王堃"])).names == ("[2J", "?", "王堃")
