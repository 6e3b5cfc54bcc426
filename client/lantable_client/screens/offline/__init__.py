"""Screens with no network.

`pass_and_play` and `debug` run a `local_game`: a real host in memory, with a link for each seat.
A `lesson` has no host, and hands positions to a scripted link. The `deck_editor` has no table.
"""
