"""Questions, lists and settings that any screen may open. A choice goes to a callback."""
