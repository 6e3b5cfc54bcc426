"""How much a table puts up with. Every limit is well above real use."""

NAME_LENGTH = 16
TABLE_NAME_LENGTH = 24
CHAT_LENGTH = 200
PASSWORD_LENGTH = 64
RECENT_CHAT = 30
TIMER_SECONDS = range(5, 3601)

GUEST_FRAME_BYTES = 16 * 1024
HOST_FRAME_BYTES = 8 * 1024 * 1024
"""A whole log or a record is one frame."""
NESTING = 16

CONNECTIONS = 256
CONNECTIONS_PER_PEER = 160
SPECTATORS = 128
MEMBERS = 160

HANDSHAKE_SECONDS = 5.0
BEAT_SECONDS = 0.75
SILENT_BEATS = 6
"""Silence is counted in our own beats, so that a stall of ours is not blamed on the peer."""
DEAL_SECONDS = 10.0
"""For each of the deal's two rounds."""
ABSENCE_SECONDS = 60.0
RESUME_GRACE_SECONDS = 20.0
"""Added to a running deadline after a resume, while the guests find their way back."""
THINKING_SECONDS = 20.0
DISK_RETRY_SECONDS = 5.0

# As (burst, refill per second).
MESSAGE_RATE = (200, 50.0)
CHAT_RATE = (10, 1.0)
CONNECT_RATE = (400, 50.0)
GUESS_RATE = (5, 1 / 12)
TABLE_GUESS_RATE = (30, 1 / 2)
