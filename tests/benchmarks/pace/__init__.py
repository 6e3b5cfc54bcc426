"""Presses and table time in seven-seat Daters, on the last release and on the working tree."""
