"""Runs the host and guests, which do no I/O themselves, and hands out a `Link` to each.

A driver feeds its side events and carries out the outputs in order. `hosted_table` and `join` do
that over the network, on one thread; `in_memory` runs a whole table on its caller's clock.
"""
