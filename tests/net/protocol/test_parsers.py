"""The codec and the file readers, on real data and on data that has been got at."""

import tracemalloc
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import (
    HEADER_BYTES,
    Deframer,
    decode_to_guest,
    decode_to_host,
    encode,
    frame,
)
from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.projection import position_for, position_from, update_for
from lantable_net.protocol.serialization import Malformed, dumps, loads
from lantable_net.record.game_record import write_record
from lantable_rules import seed_from
from tests.fuzz import targets
from tests.net.world import ALL_GAMES, NAMES
from tests.rules import tiny
from tests.rules.subject import play_randomly, spread

LEAVES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 12),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(max_size=5),
    st.binary(max_size=3),
    st.just(()),
    st.just({}),
)


@pytest.fixture(scope="module", params=ALL_GAMES)
def match(request):
    game = ALL_GAMES[request.param]
    return play_randomly(game, game.options(game.players[-1]), seed_from("parsers"))


def mutated(value, data):
    """The value with one part, at any depth, replaced, dropped or doubled."""
    if not isinstance(value, dict | tuple) or not value:
        return data.draw(LEAVES)
    is_map = isinstance(value, dict)
    items = list(value.items() if is_map else enumerate(value))
    at = data.draw(st.integers(0, len(items) - 1))
    key, item = items[at]
    how = data.draw(st.sampled_from(["inside"] * 5 + ["replace", "drop", "double"]))
    if how in ("drop", "double"):
        items[at : at + 1] = [] if how == "drop" else [items[at]] * 2
    else:
        items[at] = (key, mutated(item, data) if how == "inside" else data.draw(LEAVES))
    return dict(items) if is_map else tuple(item for _, item in items)


def got_at(samples, data):
    payloads = list(data.draw(st.sampled_from(samples)))
    at = data.draw(st.integers(0, len(payloads) - 1))
    payloads[at] = msgpack.packb(mutated(loads(payloads[at]), data))
    return targets.SEPARATOR.join(payloads)


@given(st.data())
def test_no_altered_message_faults_a_host_or_a_guest(data):
    targets.wire(got_at(targets.wire_samples(), data))


@given(st.data())
def test_an_altered_file_is_read_or_refused(data):
    targets.record(got_at(targets.record_samples(), data))


@given(st.binary(max_size=200))
def test_any_bytes_are_a_message_or_malformed(data):
    for decode in (decode_to_host, decode_to_guest):
        with suppress(Malformed):
            assert isinstance(decode(data), m.Message)
    targets.record(data)


@given(st.lists(st.binary(max_size=20), max_size=5), st.integers(1, 9))
def test_frames_come_out_whole_however_they_are_cut(payloads, size):
    stream, deframer, found = b"".join(map(frame, payloads)), Deframer(20), []
    for at in range(0, len(stream), size):
        deframer.feed(stream[at : at + size])
        found += iter(deframer.next_frame, None)
    assert found == payloads


def test_an_update_gives_the_projection(match):
    for at in spread(match.history(), 12):
        for seat in (*(at.pending.seats[:1] if at.pending else ()), None):
            payload = encode(update_for(at, seat, 0, whole=True))[HEADER_BYTES:]
            update = decode_to_guest(payload)
            assert position_from(at.game, update) == position_for(at, seat, whole=True)


def test_a_state_cannot_be_sent(match):
    pack, state = game_codec(match.game), match.state
    for attempt in (
        lambda: pack.view.pack(state),
        lambda: pack.events.pack([state]),
        lambda: pack.actions.pack([state]),
        lambda: encode(m.Update(0, 0, None, state)),
        lambda: encode(m.Update(0, 0, None, (), events=(state,))),
    ):
        with pytest.raises(TypeError):
            attempt()


def test_a_game_thirty_times_as_long_as_a_random_one_fits_a_frame(match):
    log = encode(update_for(match, 0, 0, whole=True))
    record = write_record(match, NAMES[: match.seats])
    assert 30 * max(len(log), len(record)) < limits.HOST_FRAME_BYTES


@pytest.mark.parametrize("action", [("Lay", True), ("Lay", 1.0), ("Lay", "1"), ("Lay", 1, 2), ()])
def test_only_an_int_is_an_int(action):
    with pytest.raises(Malformed):
        game_codec(tiny.GAME).actions.unpack_one(action)


def test_nesting_is_limited():
    assert loads(b"\x91" * limits.NESTING + b"\x01")
    for opener in (b"\x91", b"\x81\xa1k"):
        with pytest.raises(Malformed):
            loads(opener * (limits.NESTING + 1) + b"\x01")


def test_a_claimed_length_allocates_nothing():
    claim = b"\xdd\x00\xff\xff\xff"
    update = dumps({"t": "update", "game": 0, "step": 0, "seat": 0, "view": 0})[:-1] + claim
    tracemalloc.start()
    try:
        with pytest.raises(Malformed):
            loads(b"\xdc\x0b\x00" * 1000)
        with pytest.raises(Malformed):
            decode_to_guest(update)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 100_000
