"""House deck files.

`toml_reader` forgives what editors and keyboards do to TOML and keeps each value's line number.
`deck_file` turns those values into a game's deck, or refuses with the line and the cause.
`balance` measures a deck with games between bots.
"""
