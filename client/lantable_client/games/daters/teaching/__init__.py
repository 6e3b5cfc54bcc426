"""The rule book, its illustrations and the tutorial."""
