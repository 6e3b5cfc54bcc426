"""TLS connections between a host and its guests. Nothing here knows what the bytes mean.

Each table has a self-signed certificate (`identity`), which guests know by its fingerprint. The
host's `listener` accepts connections; a guest's `dialer` tries all of a host's addresses and keeps
the first with the right certificate. Each end gets a `TlsConnection`, whose `send` never waits: a
peer that stops reading is dropped. All of it runs on one background thread (`loop`).
"""
