"""How much the phones' server puts up with. The table's own limits apply behind these."""

PHONES = 32
SOCKETS = 200
BODY_BYTES = 8 * 1024
HEADER_BYTES = 4 * 1024
UNSENT_BYTES = 512 * 1024
EVENTS_AT_ONCE = 32

REQUEST_SECONDS = 5.0
"""For a TLS handshake, and for a request's body."""
IDLE_SOCKET_SECONDS = 10.0
PING_SECONDS = 2.0
SILENCE_SECONDS = 6.0
"""A page answers every ping. One that is silent this long is asleep, and its stream is closed."""
RELOAD_SECONDS = 3.0
"""How long a page may be gone before the table is told that its player is away."""
FORGET_SEATED_SECONDS = 15 * 60.0
FORGET_UNSEATED_SECONDS = 60.0

# As (burst, refill per second).
OPEN_RATE = (60, 10.0)
"""For each address. It is also how fast the secret can be guessed."""
REQUEST_RATE = (1000, 300.0)
"""For each address."""
INPUT_RATE = (120, 40.0)
"""For each page."""
