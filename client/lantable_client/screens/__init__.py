"""What fills the window, one file to a screen."""
