"""Minesweeper with no screen. The solver and the generator, which are offered, lie beside."""
