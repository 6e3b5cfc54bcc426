"""Tables with no network.

Pass and play and `debug` run a real host in memory, with a link for each seat. A lesson or a
replay has no host, and hands positions to a scripted link.
"""
