"""Entering a house deck in the window, with a chart of its balance."""
