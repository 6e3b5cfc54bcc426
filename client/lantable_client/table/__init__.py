"""Any game's table, as one seat sees it.

`table_view` polls a link and hands the game's `look` a `stage` to draw from. The `picker` narrows
the host's options to one as the player clicks, and the `animator` plays each step's events. The
`frame` holds the `tools`, `remarks` and `log`; `overlays` and the `result` come up over the table.
"""
