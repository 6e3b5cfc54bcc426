"""What screens are built from. Each widget is a function that adds to a canvas or makes a picture.

A widget keeps no state: its screen holds the `Scroll` or `Editor`, and passes it in each time.
"""
