"""Controls that screens are built from. Each is a function that adds to a canvas."""
