"""Single-machine debug mode. Nothing here is reachable from a LAN table."""
