"""Finding tables on the local network with mDNS.

A host's `advertiser` publishes the table's listing and fingerprint. A `browser` asks for tables
every two seconds and lists those that still answer. Both use one zeroconf instance for each
network (`sockets`). Anyone can send a record, so only its certificate proves which table it is.
"""
