"""Everything that crosses the wire. Each message is a msgpack map whose `t` names it.

A game's views, events, actions and options travel as plain data, typed `Packed` here;
the codec converts them with the types that the game lists.
"""

# Each name is defined once, in the module for its job.
# ruff: noqa: F403, F405

from typing import TypeAlias

from lantable_net.protocol.messages.base import *
from lantable_net.protocol.messages.deal import *
from lantable_net.protocol.messages.greeting import *
from lantable_net.protocol.messages.moving import *
from lantable_net.protocol.messages.news import *
from lantable_net.protocol.messages.requests import *

ToHost: TypeAlias = (
    Hello | Probe | Heartbeat | Commit | Reveal | RecordAck | Holding | MoveMessage | Request
)
ToGuest: TypeAlias = (
    Welcome
    | Goodbye
    | Heartbeat
    | Room
    | DealOffer
    | Committed
    | Update
    | AnswerHeld
    | Clock
    | GameRecord
    | Said
    | Reacted
    | Refusal
    | Custody
    | Copy
    | Transfer
)
