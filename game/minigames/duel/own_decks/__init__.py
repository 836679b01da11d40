"""The duel's screens for a teacher's questions and spellings, which are words and not formulas."""
