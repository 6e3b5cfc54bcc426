"""Small screens that float over another. Each reports a choice through a callback."""
