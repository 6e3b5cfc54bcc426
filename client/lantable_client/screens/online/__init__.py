"""A table with a running host, on this machine or another.

`party` holds the link, and draws the `lobby`, the game or the `tv` from the link's state. A press
only sends a request: the screen changes when the host's answer arrives.

On each frame it also updates the parts that act unasked: `attention` calls the player, `pacing`
tells the host when to wait, `shared_review` follows the host's review, and `moving` and
`other_tables` deal with a lost host.
"""
