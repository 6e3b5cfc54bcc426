"""Looks back on a game: each side's chances, the moves that cost most, and the best one.

`reviewer` walks the game, `verdict` judges one move, and `results` holds what they find.
A game takes part through its `Analysis`.
"""
