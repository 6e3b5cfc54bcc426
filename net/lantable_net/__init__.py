"""The table on the wire: host a game on a LAN, find one, or take a seat at one.

The names here are enough to seat a bot of your own:

    link = join_table("192.168.1.20", "Robot")
    try:
        final = play_seat(link, lambda position, events: position.options[0])
    finally:
        link.close()

The other names are what `Link.send` takes from a guest, and what `Link.poll` yields.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lantable_net.protocol.link import Finished, Link, Notice, Position, Standing, Status
    from lantable_net.protocol.messages import (
        Answer,
        AskTakeBack,
        Leave,
        Member,
        Pick,
        Prefer,
        React,
        Reacted,
        Ready,
        Refusal,
        Rename,
        Room,
        Said,
        Say,
        Seen,
        Sit,
        VoteTakeBack,
        Wait,
    )
    from lantable_net.runtime.autoplay import play_seat
    from lantable_net.runtime.join import join_table

__all__ = [
    "Answer",
    "AskTakeBack",
    "Finished",
    "Leave",
    "Link",
    "Member",
    "Notice",
    "Pick",
    "Position",
    "Prefer",
    "React",
    "Reacted",
    "Ready",
    "Refusal",
    "Rename",
    "Room",
    "Said",
    "Say",
    "Seen",
    "Sit",
    "Standing",
    "Status",
    "VoteTakeBack",
    "Wait",
    "join_table",
    "play_seat",
]

if not TYPE_CHECKING:
    # Loaded on first use, so that opening the window does not wait for asyncio and TLS.
    def __getattr__(name):
        if name in __all__:
            for path in ("protocol.messages", "protocol.link", "runtime.autoplay", "runtime.join"):
                if hasattr(module := import_module(f"{__name__}.{path}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
