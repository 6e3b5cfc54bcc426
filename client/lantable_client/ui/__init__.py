"""Layout and input, with nothing of any game or screen.

A screen draws on a `Canvas`, which builds a `Scene`: nodes to paint, and spots that can be pressed.
`input` turns the mouse and keys into presses on those spots. Nothing here makes pixels.
"""
