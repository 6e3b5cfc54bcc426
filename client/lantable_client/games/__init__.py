"""How each game looks: a folder named after the game, whose `LOOK` is loaded by `table.look`.

`layout` draws the `seats`, `centre`, `hand`, `piles` and `prompt` where `places` puts them, from
the seat's `knowledge` alone. `picks` turns clicks into actions; `log` and `motion` turn events into
words and animation. `reveal` is the end screen, `book` the rule book, and `lesson` the tutorial.
"""
