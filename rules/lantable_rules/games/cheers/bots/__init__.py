"""`normal` takes the best step toward its own goal. `hard` forms a `belief` about the others'
goals, then tries each move in a quick `race` over row `shapes`. `hint` gives its choice one of the
`reasons`, which follow from a move's `effects`.
"""
