"""The tutor: what a player knows (`mastery`), where they start, and what to ask (`choosing`)."""
