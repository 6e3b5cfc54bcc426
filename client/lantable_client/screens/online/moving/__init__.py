"""A table that outlives its host: what the host sees, and what the guests are asked."""
