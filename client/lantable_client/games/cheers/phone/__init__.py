"""The table in portrait: nothing needs hover, and no text or target is too small for a phone."""
