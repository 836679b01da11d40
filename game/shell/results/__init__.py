"""The screens after a round: in numbers, in stars, and for two."""
