"""The table on the wire: host a game on a LAN, find one, or take a seat at one."""
