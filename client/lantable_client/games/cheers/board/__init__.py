"""The table itself: where things lie, and how each is drawn, wide or upright."""
