"""The `hard` bot and the hints that it gives."""
