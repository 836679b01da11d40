"""From choosing a game to its results."""
