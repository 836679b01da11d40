"""The Pupils card: class lists, and each player with their rounds."""
