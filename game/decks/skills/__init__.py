"""The skills, in the order in which the tutor teaches them. `catalogue.py` lists them all."""
