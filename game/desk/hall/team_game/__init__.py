"""The team game: a deck on the projector, one question at a time, for two to four teams."""
