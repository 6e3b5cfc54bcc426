"""A guest, with no I/O. It trusts its host no more than the host trusts it.

`Guest` keeps the connection, and `validation` checks what arrives on it. `GameTracker` follows
the deal and the game, noting what it saw in an `Audit`, with which it checks the record at the
end. `SeatState` is the part that survives a restart. `takeover` is for a lost host.
"""
