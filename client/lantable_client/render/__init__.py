"""Turns a scene's nodes into pixels with pygame.

`shapes` draws one node. `renderer` keeps those drawings and puts pictures together from them.
`paint` repaints only what has changed.
"""
