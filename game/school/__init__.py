"""Players, rounds, rankings and files. Needs no pygame."""
