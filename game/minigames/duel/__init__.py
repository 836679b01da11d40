"""The maths duel."""
