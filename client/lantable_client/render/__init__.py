"""Turns a scene's nodes into pixels with pygame.

`shapes` draws one node. `paint` caches those drawings and repaints only what has changed.
"""
