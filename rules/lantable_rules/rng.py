"""Randomness that is the same in every process and on every Python."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b, sha256
from struct import Struct
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 32
_WORDS_PER_BLOCK = 16
_WORD_RANGE = 1 << 32
_words = Struct(f"<{_WORDS_PER_BLOCK}I").unpack


def seed_from(*parts: int | str) -> bytes:
    """A full-length seed named by a few numbers or words, for games that must repeat."""
    return sha256("\0".join(map(str, parts)).encode("utf-8", "surrogatepass")).digest()


class Rng:
    """A stream of 32-bit words: BLAKE2b of a block number, keyed with the seed.

    A state stores `seed` and `counter`, and `Rng(seed, counter)` carries on from there.
    """

    __slots__ = ("_block", "counter", "seed")

    def __init__(self, seed: bytes, counter: int = 0) -> None:
        if len(seed) != SEED_BYTES:
            raise ValueError(f"a seed is {SEED_BYTES} bytes, not {len(seed)}")
        self.seed = seed
        self.counter = counter
        self._block: tuple[int, ...] = ()

    def below(self, bound: int) -> int:
        """A uniform integer in `range(bound)`."""
        if not 0 < bound <= _WORD_RANGE:
            raise ValueError(f"cannot draw below {bound}")
        # Words past the last whole multiple of the bound would favour the small results.
        limit = _WORD_RANGE - _WORD_RANGE % bound
        while True:
            number, index = divmod(self.counter, _WORDS_PER_BLOCK)
            if index == 0 or not self._block:
                self._block = _words(blake2b(number.to_bytes(8, "little"), key=self.seed).digest())
            self.counter += 1
            word = self._block[index]
            if word < limit:
                return word % bound

    def fraction(self) -> float:
        """A uniform number in [0, 1)."""
        return self.below(_WORD_RANGE) / _WORD_RANGE

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

    def new_seed(self) -> bytes:
        """A seed for a separate stream."""
        return b"".join(self.below(_WORD_RANGE).to_bytes(4, "little") for _ in range(8))
