"""Between bytes and plain data, safely. The wire and the files share this."""

import gc
from typing import Any

import msgpack
import msgspec

from lantable_net.protocol.limits import NESTING


class Malformed(Exception):
    """Bytes from a peer or a file are not what they must be. Our own mistakes are `TypeError`."""


# Sorted, so that equal values give equal bytes and a set's order gives nothing away.
dumps = msgspec.msgpack.Encoder(order="sorted").encode
_skim = msgspec.msgpack.Decoder(msgspec.Raw).decode


def loads(data: bytes) -> Any:
    """One msgpack value, with arrays as tuples."""
    try:
        # Skimming allocates nothing, and proves that every length is backed by real bytes.
        _skim(data)
        value = msgpack.unpackb(data, use_list=False, strict_map_key=False, max_ext_len=0)
    except (msgspec.DecodeError, ValueError, TypeError, RecursionError) as error:
        raise Malformed("not msgpack") from error
    level = [value]
    for _ in range(NESTING + 1):
        # The items of every container on this level, at the speed of C.
        level = gc.get_referents(*level)
        if not level:
            return value
    raise Malformed("nested too deeply")


def typed(value: Any, kind: Any) -> Any:
    """Plain data as an instance of `kind`. A bool or a float never passes for an int."""
    try:
        return msgspec.convert(value, kind, builtin_types=(bytes,))
    except (msgspec.ValidationError, OverflowError) as error:
        raise Malformed(str(error)) from error
