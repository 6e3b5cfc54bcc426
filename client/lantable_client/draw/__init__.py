"""From a scene to pixels: geometry, type, art and the painter."""
