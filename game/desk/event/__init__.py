"""The Event card: what is played, by which divisions, with which words."""
