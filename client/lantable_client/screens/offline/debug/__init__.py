"""Single-machine debug mode. Nothing here is reachable from a LAN table.

The `screen` shows a `session`, a game that can be rewound, from one seat or from `all_seats`. The
`inspector` beside it shows the data, and the `position_editor` makes a new position to play from.
"""
