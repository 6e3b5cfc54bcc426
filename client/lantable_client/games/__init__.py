"""How each game looks: a folder named after the game, whose `LOOK` is loaded by `table.look`.

A name has the same job in every game's folder:

- `layout` draws the table, by `board` in a wide window and by `phone` in portrait. Those hold the
  `seats`, `centre`, `hand`, `piles` and `prompt`, and the `places` where they go.
- `knowledge` and `last_move` work out what to show, from one seat's view and log alone.
- `cards` has the pictures, and `wording` the names of things.
- `picks` gives the clicks that make each action.
- `log` turns events into sentences, and `motion` into flights, `banners` and sounds.
- `sheets` open over the table, `teaching` is the rule book and tutorial, and `editors` is what
  debug mode and the deck editor show.
"""
