"""A recorded game and its review.

The `screen` draws the table at the `playback`'s step, with the `report` around it: `graphs` and key
`moments`. `work` finds those in another process, and `recap` offers them when a game has ended.
"""
