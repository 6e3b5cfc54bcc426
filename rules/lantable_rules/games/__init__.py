"""One folder to a game, each with the same names for the same roles.

`options` are agreed in the lobby, and `setup` deals a `state` from them. Each seat gets a `view`,
from which `legal` lists its `actions`. `apply` turns answers into the next state and its `events`,
by way of `mechanics`. `bots` choose from a view alone, and `sample` guesses a state that fits one.
"""
