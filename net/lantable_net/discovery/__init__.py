"""Finding tables on the local network with mDNS.

A host's `advertiser` publishes the table's listing and fingerprint. A `browser` asks for tables
every two seconds, and `sightings` keeps those that still answer. Both use one zeroconf instance
for each network (`sockets`). Anyone can send a record, so only the certificate proves a table.
"""
