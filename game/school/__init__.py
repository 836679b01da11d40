"""A school's data: its players, events, decks and rounds. No pygame."""
