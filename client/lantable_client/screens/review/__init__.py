"""A recorded game and its review: the replay, the curves under it, and the key moments."""
