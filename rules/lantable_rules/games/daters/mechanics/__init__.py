"""What actions do: `apply` hands one of these a `draft` of the next state to change."""
