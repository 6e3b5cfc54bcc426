"""The table on the wire: host a game on a LAN, find one, or take a seat at one.

The names here are enough to seat a bot of your own:

    link = join_table("192.168.1.20", "Robot")
    try:
        final = play_seat(link, lambda position, events: position.options[0])
    finally:
        link.close()
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lantable_net.protocol.link import Link, Position
    from lantable_net.runtime.autoplay import play_seat
    from lantable_net.runtime.join import join_table

__all__ = ["Link", "Position", "join_table", "play_seat"]

_MODULES = {
    "Link": "protocol.link",
    "Position": "protocol.link",
    "join_table": "runtime.join",
    "play_seat": "runtime.autoplay",
}

if not TYPE_CHECKING:
    # Loaded on first use, so that opening the window does not wait for asyncio and TLS.
    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
