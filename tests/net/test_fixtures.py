"""What each format wrote must open for good."""

import pytest
from msgspec.structs import replace

from lantable_net.guest.guest import Guest
from lantable_net.host.save_format import describe_save, read_save
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import HEADER_BYTES, Deframer, decode_to_host, frame
from lantable_net.protocol.events import Opened, Received, Send
from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.link import Finished, Position
from lantable_net.record.game_record import read_record, verify
from lantable_net.record.journal import preamble
from lantable_rules.catalog import GAMES
from tests.net.make_fixtures import FIXTURES, GUEST_NAME, SAVED_AT_STEP, guest_entropy
from tests.net.world import World

pytestmark = pytest.mark.parametrize("game", ["cheers", "daters"])


def fixture(game, name, folder="v1"):
    return (FIXTURES / folder / f"{game}-{name}").read_bytes()


def frames(stream):
    deframer = Deframer(limits.HOST_FRAME_BYTES)
    deframer.feed(stream)
    return list(iter(deframer.next_frame, None))


def test_a_replay_plays_and_verifies(game):
    record = read_record(fixture(game, "replay.lantable"))
    assert (record.names, verify(record)[1].key) == (("Ann", "Bo", "Kai", "王堃"), "net.verified")
    assert record.match.outcome is not None


def test_a_save_resumes_and_a_remembered_seat_is_reclaimed(game):
    world = World()
    world.disk = fixture(game, "save.lantable")
    step = describe_save(world.disk).step
    world.resume(pace=1.0)
    guest = world.join(seat_state=fixture(game, "seat.bin"))
    played = read_record(fixture(game, "replay.lantable")).match.history()
    assert step >= SAVED_AT_STEP
    assert (guest.position.view, tuple(guest.log)) == (played[step].view(3), played[step].log(3))


def test_a_guest_holds_its_side_of_the_transcript(game):
    said = [decode_to_host(payload) for payload in frames(fixture(game, "to-host.bin"))]
    answers = {x.step: x for x in said if isinstance(x, m.Answer)}
    guest = Guest(GUEST_NAME, entropy=guest_entropy())
    outputs = guest.handle(Opened(1), 0)
    for payload in frames(fixture(game, "to-guest.bin")):
        news = guest.handle(Received(1, frame(payload)), 0)
        outputs += news
        for now in (x for x in news if isinstance(x, Position) and x.options):
            action = game_codec(now.game).actions.unpack_one(answers[now.step].action)
            outputs += guest.handle(m.Answer(now.number, now.step, action), 0)
    says = [decode_to_host(x.data[HEADER_BYTES:]) for x in outputs if isinstance(x, Send)]
    # What a greeting says of versions is all that is new.
    says[0] = replace(says[0], features=(), versions=None, seen=None)
    assert says == [x for x in said if not isinstance(x, m.Ready | m.Say)]
    (finished,) = (x for x in outputs if isinstance(x, Finished))
    assert (finished.verdict.key, finished.file) == (
        "net.verified",
        fixture(game, "replay.lantable"),
    )


def test_a_replay_with_a_take_back_plays_and_verifies(game):
    data = fixture(game, "replay.lantable", "v2")
    record = read_record(data)
    assert data.startswith(preamble(2)) and record.match.game.rules_version == 2
    assert sum(bool(step.took_back) for step in record.match.history()) == 1
    assert record.match.outcome is not None and verify(record)[1].key == "net.verified"


def test_a_moved_table_resumes_with_its_keys_and_its_guest_finishes_the_game(game):
    world = World()
    world.disk = fixture(game, "save.lantable", "v2")
    _, _, keys = read_save(world.disk, GAMES)
    assert [(each.holders, len(key)) for each, key in keys.generations] == [((1, 3, 4), 16)]
    world.resume()
    host = world.join(hosting=True)
    guest = world.join(seat_state=fixture(game, "seat.bin", "v2"))
    assert world.host.epoch == (1, host.id) and not guest.room.rewound
    played = read_record(fixture(game, "replay.lantable", "v2")).match.history()[SAVED_AT_STEP]
    assert (guest.position.view, tuple(guest.log)) == (played.view(3), played.log(3))
    for seat in (0, 2):
        host.ask(m.Cover(seat))
    world.play()
    assert guest.verdict == (True, "net.verified")
