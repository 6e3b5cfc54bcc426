"""The first screen. It looks for tables while in sight, and leaves through `navigation`."""
