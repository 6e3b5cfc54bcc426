"""Any game's table, as one seat sees it.

`table_view` polls a link and hands the game's `look` a `stage` to draw from. The `picker` narrows
the legal actions to one as the player clicks, the `prompt_line` says what is wanted, and the
`animator` plays each step's events.

The `frame` around the game holds the `tools`, `remarks` and `log`. The `overlays` and the `result`
are drawn over the table, and the `sheets` are screens of their own. A `scripted_link` stands in
for the host in replays and tutorials.
"""
