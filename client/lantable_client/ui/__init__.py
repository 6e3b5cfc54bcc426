"""Layout and input, with nothing of any game or screen.

A screen draws on a `canvas`, which builds a `scene`: `nodes` to paint, an `animation` over them,
and spots that can be pressed. Painting them is the job of `render`, or of a phone's browser.

`input` turns the mouse and fingers into presses on those spots, and `keyboard` does so for keys,
with the `focus` and an `editor` for typing. Every press passes the `guard` against slips.

`typeset` breaks text into lines. `shaping` measures a line: `fonts` picks a font or an `emoji` for
each character, and `direction` puts them in order.
"""
