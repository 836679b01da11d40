"""Word lists and dictionaries for the word game."""
