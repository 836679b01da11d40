"""The main PC: who is let in, moving rows, and the live room."""
