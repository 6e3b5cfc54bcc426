"""The import path and the class names that programs written for version 1.0 use."""

from lantable_net.protocol import messages
from lantable_net.protocol.messages import *  # noqa: F403

Beat = messages.Heartbeat
Frozen = messages.DealOffer
Recorded = messages.GameRecord
Settled = messages.RecordAck
Taken = messages.AnswerHeld
