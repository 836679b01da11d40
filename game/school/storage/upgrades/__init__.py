"""Converting what formats 1 and 2 stored. No other code knows how they differed."""
