"""The rules of minesweeper, with no screen. The solver and the generator are one folder up."""
