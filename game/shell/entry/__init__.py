"""The welcome screen and the ways in."""
