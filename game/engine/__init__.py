"""The loop, the window, input and sound. Knows no game."""
