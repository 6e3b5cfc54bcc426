"""The table in a wide window, and the parts of it that `phone` draws too."""
