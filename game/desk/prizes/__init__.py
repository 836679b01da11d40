"""The Prizes card: tries in doubt, the ceremony and diplomas."""
