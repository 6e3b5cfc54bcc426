"""Records whose checksums are right and whose contents are not."""

import pytest

from lantable_net.protocol.commit_reveal import Deal, commitment, terms_of
from lantable_net.record.game_record import Move, verify, write_record
from lantable_net.record.journal import PREAMBLE, entry
from lantable_rules import Match, seed_from
from tests.net.host.test_saving import read
from tests.net.world import NAMES
from tests.rules import tiny

OPTIONS = tiny.GAME.options(2)
TERMS = terms_of(tiny.GAME, OPTIONS)
HOST_VALUE, *VALUES = (seed_from(number) for number in range(3))
START = Match.start(tiny.GAME, OPTIONS, seed_from("start"))
NO_MOVES = write_record(START, NAMES[:2])


def deal_of(values):
    commitments = [value and commitment(TERMS, seat, value) for seat, value in enumerate(values)]
    return Deal(commitment(TERMS, None, HOST_VALUE), HOST_VALUE, commitments, [*values])


def verdict(deal):
    match = Match.start(tiny.GAME, OPTIONS, deal.seed(TERMS))
    verified, reason = verify(read(write_record(match, NAMES[:2], deal)))
    return verified, reason.key


def test_a_deal_is_called_verified_only_if_a_player_took_part():
    assert verdict(deal_of(VALUES)) == (True, "net.verified")
    assert verdict(deal_of([None, None])) == (True, "net.moves_only")


def test_a_value_that_was_not_committed_to_is_caught():
    deal = deal_of(VALUES)
    deal.values[1] = seed_from("aces")
    assert verdict(deal) == (False, "net.broken_commitment")


def test_a_commitment_copied_from_another_seat_is_caught():
    deal = deal_of(VALUES)
    deal.commitments[1], deal.values[1] = deal.commitments[0], deal.values[0]
    assert verdict(deal) == (False, "net.broken_commitment")


@pytest.mark.parametrize("values", [VALUES[:1], [*VALUES, seed_from("aces")]], ids=len)
def test_a_deal_has_one_place_for_each_seat(values):
    assert verdict(deal_of(values)) == (False, "net.wrong_seed")


def test_the_host_s_value_changes_the_seed():
    deal = deal_of(VALUES)
    seed = deal.seed(TERMS)
    deal.host_value = seed_from("aces")
    assert deal.seed(TERMS) != seed


def test_a_second_opening_is_damage():
    assert read(NO_MOVES + NO_MOVES[len(PREAMBLE) :]).damage.key == "net.damaged_file"


def test_a_move_names_each_asked_seat_once_and_no_other():
    (seat,) = START.pending.seats
    answer = (seat, ("Lay", START.legal(seat)[0].card))
    assert read(NO_MOVES + entry(Move((answer,), (seat,)))).match.step == 1
    for move in (Move((answer, answer)), Move((answer,), (1 - seat,))):
        record = read(NO_MOVES + entry(move))
        assert (record.match.step, record.damage.key) == (0, "net.illegal_move")
