"""What a host and its guests agree on: the messages, their bytes, the deal and the limits.

`messages` lists all that crosses the wire, and `codec` turns it into frames. `projection` is the
only way in which a game leaves the host: it cuts out what one seat may know. `events` is the
vocabulary between the host or a guest and whatever does their I/O.
"""
