"""The screens after a round: staged, in numbers, and for two."""
