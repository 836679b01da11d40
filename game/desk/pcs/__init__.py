"""The Other PCs card, and what belongs to this PC alone."""
