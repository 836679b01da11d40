"""Questions, the decks that deal them, and the skills. No pygame, and no storage."""
