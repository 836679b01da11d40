"""The rules of the word game, as plain state and moves. No screen, clock or disk."""
