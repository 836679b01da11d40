"""The duel as plain state and moves: no screen, no real clock and no global random."""
