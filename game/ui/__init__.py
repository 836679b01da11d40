"""Theme, layout, drawing and widgets. Knows no game."""
