"""A game as a file: checksummed entries (`journal`) that hold a seed and moves (`game_record`)."""
