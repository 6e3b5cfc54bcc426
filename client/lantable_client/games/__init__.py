"""How each game looks, one folder to a game.

A folder is named after its game in the catalog and offers a `LOOK`, which `table.look` describes
and loads. A game draws from its seat's view alone, and imports no other game.
"""
