"""Plays the arcade through real events, as a person would, with no display."""
