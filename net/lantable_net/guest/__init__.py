"""A guest, with no I/O. It trusts its host no more than the host trusts it.

`Guest` keeps the connection, and `validation` checks what arrives on it. `GameTracker` follows
the deal and the game, noting what it saw in an `Audit`, with which it checks the record at the
end. `SeatState` is the part that survives a restart.

`Standby` is for a lost host. It has the `HeldCopy` of the save, and either answers another laptop's
offer or makes its own, a `Candidacy`.
"""
