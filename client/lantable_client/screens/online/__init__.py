"""A table with a running host, on this machine or another.

`party` holds the link, and draws the `lobby`, the game or the `tv` from the link's state. A press
only sends a request: the screen changes when the host's answer arrives.
"""
