from collections import Counter
from hashlib import blake2b
from itertools import permutations

import pytest

from lantable_rules import Rng, seed_from

SEED = bytes(range(32))


def words(rng, count):
    return [rng.below(2**32) for _ in range(count)]


def test_the_stream_is_keyed_blake2b_of_the_block_number():
    stream = b"".join(blake2b(bytes([block]) + bytes(7), key=SEED).digest() for block in range(3))
    assert b"".join(word.to_bytes(4, "little") for word in words(Rng(SEED), 48)) == stream


def test_known_answers():
    assert seed_from("abc").hex().startswith("ba7816bf8f01cfea414140de5dae2223")
    assert Rng(SEED).shuffled(range(10)) == [9, 1, 6, 5, 7, 2, 3, 0, 4, 8]
    assert Rng(SEED).new_seed().hex()[:16] == "9212bc97156556f6"


def test_seed_parts_do_not_run_together():
    assert seed_from(1, 23) != seed_from(12, 3)


@pytest.mark.parametrize("counter", [1, 15, 16, 17, 40])
def test_a_stream_carries_on_from_its_counter(counter):
    assert words(Rng(SEED, counter), 20) == words(Rng(SEED), counter + 20)[counter:]


def test_a_bound_that_does_not_divide_the_word_range_is_unbiased():
    # Taking the remainder alone would put half of the draws in the first third.
    rng = Rng(SEED)
    thirds = Counter(rng.below(3 << 30) >> 30 for _ in range(3000))
    assert all(900 < thirds[third] < 1100 for third in range(3))


def test_every_order_is_equally_likely():
    rng = Rng(SEED)
    seen = Counter(tuple(rng.shuffled(range(4))) for _ in range(24 * 200))
    chi_squared = sum((seen[order] - 200) ** 2 / 200 for order in permutations(range(4)))
    assert chi_squared < 49.7  # The 99.9th percentile at 23 degrees of freedom.


def test_fractions_fill_the_unit_interval():
    rng = Rng(SEED)
    assert {int(rng.fraction() * 10) for _ in range(200)} == set(range(10))


def test_misuse_is_an_error():
    with pytest.raises(ValueError, match="32 bytes"):
        Rng(b"short")
    for bound in (0, -1, 2**32 + 1):
        with pytest.raises(ValueError, match="cannot draw"):
            Rng(SEED).below(bound)
